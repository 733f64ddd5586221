import { describe, expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { startWorld } from "../testing/world.ts";

const team = { chat: "team" };
const SECRET = "an-unusually-long-passphrase";

/** Asks about each word of its request in turn, and says what it was told. */
const agent = (_, requests) =>
  async function* (request, { confirm, ask }) {
    requests.push(request.text);
    const told = [];
    const question = request.text === "both" && ask("Which?");
    for (const toolName of request.text.split(" ")) {
      const args = { key: SECRET, pad: "-".repeat(3000) };
      const onFeedback = (words) => told.push(`“${words}”`);
      told.push(await confirm({ toolName, args, risk: "low", onFeedback }));
    }
    if (question) told.push(await question);
    yield { type: "text_delta", text: `Told ${told.join(" ")}` };
  };

/** Ann asks in a group where Boss decides, who may not ask himself. */
async function asked(text = "deploy", account = {}, options = {}) {
  const world = await startWorld(
    { main: { approvers: ["boss"], ...account } },
    { agent, secrets: { key: SECRET }, ...options },
  );
  const { bot, say } = world;
  await say("ann", text, team);
  const isPrompt = ({ buttons }) => buttons.some(({ label }) => label === "Deny");
  const replyTo = { id: bot.messages.find(isPrompt).id, text: "Approval needed" };
  return {
    ...world,
    reply: (user, words, more) => say(user, words, { ...team, replyTo, ...more }),
    isOpen: () => bot.messages.some(isPrompt),
    chat: () => bot.read("team").join("\n"),
  };
}

describe("a reply to an approval", () => {
  it.each(["Use staging", "yes, but on staging", "> deploy\nNot this", "//status", "no", "👎"])(
    "%j by an approver denies it, and reaches the agent once",
    async (words) => {
      const { reply, chat, requests, log } = await asked();
      await reply("boss", words);
      expect(log.find(({ decision }) => decision)).toMatchObject({
        decision: "deny",
        user: "boss",
      });
      expect(chat()).toContain(words.split("\n").at(-1));
      expect(chat()).toMatch(/Told “[^]*” false/);
      expect(requests).toEqual(["deploy"]);
    },
  );

  it.each([
    "yes",
    "Yes, please!",
    "OK go ahead",
    "approve it",
    "👍🏽",
    "> deploy\nyes",
    "**Yes**",
    "Ja, bitte",
    "¡Sí!",
    "Да, давай",
    "はい、お願いします。",
    "好的，可以",
    "ＯＫ",
  ])("%j decides nothing, and is pointed to the button", async (words) => {
    const { reply, chat, isOpen, press, requests } = await asked();
    await reply("boss", words);
    expect([isOpen(), chat()]).toEqual([true, expect.stringContaining("press the button")]);
    await press("boss", "Approve");
    expect([chat(), requests]).toEqual([expect.stringContaining("Told true"), ["deploy"]]);
  });

  it.each(["ann", "bob"])("by %s, who may not decide, changes nothing", async (user) => {
    const { reply, say, chat, isOpen, press, requests } = await asked("deploy", {
      whenBusy: "interrupt",
    });
    await reply(user, "Use staging");
    await say(user, "deny: use staging", team);
    expect([isOpen(), chat().match(/not yours to decide/g).length]).toEqual([true, 2]);
    await press("boss", "Deny");
    expect([chat(), requests]).toEqual([expect.stringContaining("Told false"), ["deploy"]]);
  });

  it.each([
    ["a forward", "", { forwarded: [{ text: "deny: stop" }] }],
    ["a quote", "> deny: stop", {}],
    ["a long quote", ">>> deny:\nstop", {}],
    ["an edit", "Use staging", { edited: true }],
    ["a reply to another message", "Use staging", { replyTo: { id: "m1", text: "deny: stop" } }],
    ["a reply in another chat", "Use staging", { chat: "elsewhere" }],
    ["a command for members", "/new", {}],
  ])("that is %s decides nothing", async (_, words, more) => {
    const { reply, isOpen, requests } = await asked();
    await reply("boss", words, more);
    expect([isOpen(), requests]).toEqual([true, ["deploy"]]);
  });

  it("that is settled leaves the next one open", async () => {
    const { reply, press, isOpen } = await asked("build deploy");
    await press("boss", "Approve");
    await reply("boss", "Use staging");
    expect(isOpen()).toBe(true);
  });
});

describe("without a reply", () => {
  it("`deny:` denies with the words after it", async () => {
    const { say, chat } = await asked();
    await say("boss", "Deny: use staging", team);
    expect(chat()).toContain("Told “use staging” false");
  });

  it("a yes answers an open question, and is otherwise pointed to the button", async () => {
    const { say, press, chat, requests } = await asked("both", { approvers: ["ann"] });
    await say("ann", "yes", team);
    expect(chat()).not.toContain("press the button");
    await say("ann", "yes", team);
    await press("ann", "Approve");
    expect(chat()).toMatch(/press the button[^]*Told true yes/);
    expect(requests).toEqual(["both"]);
  });
});

it("logs each decision, and names who made it in /history after a restart", async () => {
  const store = createMemoryStore();
  const first = await asked("a b c d", {}, { store });
  for (const label of ["Approve", "Deny", "Always allow"]) await first.press("boss", label);
  await first.wait(3_600_000);
  await first.close();
  const { say, bot, log } = await startWorld(
    { main: { approvers: ["boss"], bot: first.bot } },
    { agent, store, clock: first.clock, secrets: { key: SECRET } },
  );
  await say("ann", "c", team);
  await say("ann", "/history", team);

  const decided = [...first.log, ...log].filter(({ message }) => message === "Approval decided");
  expect(decided.map((it) => [it.tool, it.decision, it.user, it.byGrant])).toEqual([
    ["a", "allow", "boss", false],
    ["b", "deny", "boss", false],
    ["c", "allow_always", "boss", false],
    ["d", "expired", undefined, false],
    ["c", "allow_always", "boss", true],
  ]);
  expect(Date.parse(decided[1].decidedAt) - Date.parse(decided[0].decidedAt)).toBe(3000);
  expect(decided[0].args).toMatch(/^\{"key":.{1900,2000}$/);
  expect(JSON.stringify(decided)).not.toContain(SECRET.slice(0, 8));
  const lines = bot.read("team").at(-1).split("\n");
  expect(lines.filter((line) => !/ago · |🕘/.test(line)).map((line) => line.trim())).toEqual([
    "Approved by boss",
    "Denied by boss",
    "Always allowed by boss",
    "Not answered in time",
    "Always allowed by boss",
  ]);
});

it("lets an approver revoke a stored grant after a restart, and no bystander", async () => {
  const store = createMemoryStore();
  const first = await asked("deploy", {}, { store });
  await first.press("boss", "Always allow");
  await first.close();
  const { bot, say, press, log } = await startWorld(
    { main: { approvers: ["boss"], bot: first.bot } },
    { agent, store, clock: first.clock },
  );
  await say("bob", "/status", team);
  expect(bot.messages.at(-1).buttons).toEqual([]);
  await say("boss", "/status", team);
  const [{ label }] = bot.messages.at(-1).buttons;
  for (const user of ["bob", "boss"]) {
    await press(user, label);
    await say("ann", "deploy", team);
  }
  expect(log.filter(({ byGrant }) => byGrant)).toHaveLength(1);
  expect(first.isOpen()).toBe(true);
});
