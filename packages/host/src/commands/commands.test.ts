import { describe, expect, it } from "vitest";
import { MemoryBot } from "../testing/memory-channel.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

const team = { chat: "team" };
const STOPPED = expect.stringContaining("⏹️ Stopped");

describe("/stop", () => {
  it("stops a hung tool, drops the queue, says so, and leaves the chat working", async () => {
    const { bot, say, requests } = await startWorld();
    await say("ann", "hang");
    await say("ann", "never");
    await say("ann", "/stop");
    expect(bot.read("ann")).toContainEqual(STOPPED);
    expect(bot.read("ann")).toContain("🗑️ Waiting messages dropped: 1.");
    await say("ann", "again");
    expect(bot.read("ann").at(-1)).toBe("Echo: again");
    expect(requests.map((request) => request.text)).toEqual(["hang", "again"]);
  });

  it("is refused to a bystander, and spares other people's messages", async () => {
    const { bot, say } = await startWorld({ main: { approvers: ["boss"] } });
    await say("ann", "hang", team);
    await say("bob", "/stop", team);
    expect(bot.read("team").at(-1)).toMatch(/^Only the person who asked/);
    await say("bob", "mine", team);
    expect(bot.read("team")).not.toContainEqual(STOPPED);
    await say("boss", "/stop", team);
    expect(bot.read("team")).toEqual(
      expect.arrayContaining([STOPPED, "▶️ Waiting messages that run next: 1.", "Echo: mine"]),
    );
  });

  it("stops a message that is still waiting for its agent", async () => {
    const { bot, say, wait, requests } = await startWorld(undefined, { maxConcurrentRuns: 1 });
    await say("ann", "slow");
    await say("bob", "never");
    await say("bob", "/stop");
    await wait(SLOW_MS);
    expect(bot.read("bob")).toEqual([expect.stringContaining("busy"), "⏹️ Stopped"]);
    await say("bob", "later");
    expect(requests.map((request) => request.text)).toEqual(["slow", "later"]);
  });

  it("finds a message that arrived in the same instant", async () => {
    const { bot, wait } = await startWorld();
    await Promise.all([bot.write("ann", "slow"), bot.write("ann", "/stop")]);
    await wait(2 * SLOW_MS);
    expect(bot.read("ann")).toEqual([STOPPED]);
  });

  it("says when nothing is running", async () => {
    const { bot, say } = await startWorld();
    await say("ann", "/STOP");
    expect(bot.read("ann")).toEqual(["Nothing is running."]);
  });
});

describe("/new", () => {
  it("forgets history and state, including those of the run that it stops", async () => {
    const { bot, say, requests } = await startWorld();
    await say("ann", "count");
    await say("ann", "slow");
    await say("ann", "/new");
    await say("ann", "count");
    expect(bot.read("ann").at(-1)).toBe("Count 1");
    expect(requests.at(-1).history).toEqual([]);
  });

  it("is for the latest asker in a group", async () => {
    const { bot, say } = await startWorld();
    await say("ann", "count", team);
    await say("bob", "/new", team);
    await say("ann", "count", team);
    expect(bot.read("team")).toEqual(["Count 1", expect.stringMatching(/^Only the/), "Count 2"]);
  });
});

describe("other commands", () => {
  it.each(["/help", "/start", "/start campaign", ""])("answers %j with help", async (text) => {
    const { bot, say } = await startWorld();
    await say("ann", text);
    expect(bot.read("ann")).toEqual([
      expect.stringMatching(/\/stop.*\/new.*\/status.*\/history.*\/help/s),
    ]);
  });

  it("takes its wording from the account's strings", async () => {
    const { bot, say } = await startWorld({ main: { strings: { nothingToStop: "Rien." } } });
    await say("ann", "/stop");
    expect(bot.read("ann")).toEqual(["Rien."]);
  });

  it.each(["/weather", "/stopwatch", "/new/file.txt", "Stop the nightly job", "stop"])(
    "gives %j to the agent",
    async (text) => {
      const { bot, say } = await startWorld();
      await say("ann", text);
      expect(bot.read("ann")).toEqual([`Echo: ${text}`]);
    },
  );

  it("takes a lone word as a command where the platform keeps the slash", async () => {
    const { bot, say } = await startWorld({ main: { bot: new MemoryBot({ bareCommands: true }) } });
    for (const text of ["Stop", "Stop the job", "approve everything"]) await say("ann", text);
    expect(bot.read("ann")).toEqual([
      "Nothing is running.",
      "Echo: Stop the job",
      "Echo: approve everything",
    ]);
  });

  it.each([
    ["approve", "Deployed."],
    ["deny", "Left alone."],
  ])("lets only the decider /%s by code", async (verb, answer) => {
    const { bot, say } = await startWorld({ main: { bot: new MemoryBot({ buttons: false }) } });
    await say("ann", "deploy", team);
    const [, code] = /\/approve (\S+)/.exec(bot.read("team").join("\n"));
    await say("bob", `/${verb} ${code}`, team);
    await say("ann", `/${verb} wrong`, team);
    await say("ann", `/${verb}`, team);
    expect(bot.read("team").slice(-3)).toEqual([
      "That is not yours to decide.",
      "This is no longer open.",
      `Add the code from the request, as in /${verb} CODE.`,
    ]);
    await say("ann", `/${verb} ${code}`, team);
    expect(bot.read("team")).toContain(answer);
  });
});
