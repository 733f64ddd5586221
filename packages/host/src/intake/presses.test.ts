import { describe, expect, it } from "vitest";
import { deployment } from "../testing/restarts.ts";
import { startWorld } from "../testing/world.ts";

const team = { chat: "team" };

function forge(bot, user, { id, address }, data) {
  return bot.intake.receive({
    type: "press",
    id: "p",
    address,
    user: { id: user },
    messageId: id,
    data,
  });
}

describe("button data that a client made up", () => {
  const forged = ["uw:nosuchrun:dismiss", "uw:nosuchrun:stop", "uw:nonsense"];

  it.each(["eve", "bob", "ann"])("changes no open approval, when %s sends it", async (user) => {
    const { bot, say, press, wait } = await startWorld({ main: { approvers: ["boss"] } });
    await say("bob", "hi", { ...team, thread: "own" });
    await say("ann", "deploy", team);
    const approval = bot.messages.find(({ buttons }) => buttons[0]?.label === "Approve");
    const ownRun = approval.buttons[0].data.replace(/approve.*/, "dismiss");
    const before = structuredClone(bot.messages);
    for (const data of [...forged, ownRun])
      await Promise.all([forge(bot, user, approval, data), wait(500)]);
    expect(bot.messages).toEqual(before);
    await press("boss", "Approve");
    expect(bot.read("team").at(-1)).toBe("Deployed.");
  });

  it("lets a stranger delete nothing, and a member dismiss with no stored state", async () => {
    const { bot, start } = deployment();
    const first = await start();
    await first.say("ann", "calls 2", team);
    await first.kill();
    const second = await start();
    const count = bot.messages.length;
    await second.press("eve", "Dismiss");
    expect([bot.messages.length, bot.notes]).toEqual([count, ["That is not yours to decide."]]);
    await second.press("ann", "Dismiss");
    expect(bot.read("team")).toEqual(["Called."]);
  });
});

it.each(["settled", "open"])(
  "keeps the Details of a prompt that was %s at a restart",
  async (when) => {
    const command = `${"make; ".repeat(40)}the end`;
    const agent = () =>
      async function* (_, { confirm }) {
        await confirm({ toolName: "bash", action: { command }, risk: "low" });
        yield { type: "text_delta", text: "Made." };
      };
    const { bot, start } = deployment({}, { agent });
    const first = await start();
    await first.say("ann", "go", team);
    if (when === "settled") await first.press("ann", "Approve");
    await first.kill();
    await (await start()).kill();
    const last = await start();
    expect(bot.read("team").join()).not.toContain("the end");
    const prompt = bot.messages.find(({ buttons }) => /details:\d/.test(buttons[0]?.data));
    const open = (user) =>
      Promise.all([forge(bot, user, prompt, prompt.buttons[0].data), last.wait()]);
    await open("bob");
    expect(bot.notes.at(-1)).toBe("That is not yours to decide.");
    expect(bot.read("team").join()).not.toContain("the end");
    await open("ann");
    expect(bot.read("team").at(-1)).toContain(command);
  },
);

it("keeps Retry working however many other runs succeed", async () => {
  const { bot, say, press, wait } = await startWorld();
  await say("ann", "flaky");
  for (let n = 0; n < 150; n++) await bot.write("bob", "hi", { chat: `chat${n}` });
  await wait();
  await press("ann", "Retry");
  expect(bot.read("ann").at(-1)).toBe("Worked.");
});

describe("Always allow", () => {
  it.each([
    [["boss", "chief"], false],
    [["chief"], true],
    [[], true],
  ])("given by boss, with the approvers then %j, asks again: %s", async (approvers, asks) => {
    const { bot, start, labels } = deployment({ approvers: ["boss"] });
    const first = await start();
    await first.say("ann", "deploy");
    await first.press("boss", "Always allow");
    await first.close();
    await (await start({ approvers })).say("ann", "deploy");
    expect(labels().includes("Approve")).toBe(asks);
    expect(bot.read("ann").filter((text) => text === "Deployed.")).toHaveLength(asks ? 1 : 2);
  });

  it("is for one agent of the config", async () => {
    const { store, start, labels } = deployment();
    const key = "memory/main/ann";
    const alwaysAllowed = [{ user: "ann", tool: "deploy", by: "ann", agent: "other" }];
    const value = { history: [], state: {}, alwaysAllowed };
    await store.write("memory/main", [{ op: "put", table: "conversations", key, value }]);
    await (await start()).say("ann", "deploy");
    expect(labels()).toContain("Approve");
  });

  it("covers neither a sub-agent's tool of the same name, nor the other way round", async () => {
    let starts = 0;
    const agent = () =>
      async function* ({ text: name }, { confirm }) {
        const agentId = name === "main" ? undefined : `id${++starts}`;
        if (agentId) yield { type: "subagent_start", agentId, name };
        const call = { callId: "1", toolName: "deploy" };
        yield { type: "tool_execution_start", ...call, agentId };
        yield { type: "text_delta", text: `${await confirm({ ...call, risk: "low" })}` };
      };
    const { bot, say, press } = await startWorld(undefined, { agent });
    const asked = [];
    for (const name of ["main", "helper", "main", "helper", "other"]) {
      await say("ann", name);
      if (!bot.messages.some(({ buttons }) => buttons[0]?.label === "Approve")) continue;
      asked.push(name);
      await press("ann", "Always allow");
    }
    expect(asked).toEqual(["main", "helper", "other"]);
  });
});

it("completes replies$ at the end of a run, after the reply to what was still open", async () => {
  const heard = [];
  const agent = () =>
    async function* (_request, { confirm, replies$ }) {
      replies$.subscribe({
        next: (it) => heard.push(it.decision),
        complete: () => heard.push("end"),
      });
      yield { type: "text_delta", text: `${await confirm({ toolName: "deploy" })}` };
    };
  const { say } = await startWorld(undefined, { agent });
  await say("ann", "go");
  await say("ann", "/stop");
  expect(heard).toEqual(["deny", "end"]);
});
