import { AccountError } from "@underway/delivery";
import { describe, expect, it } from "vitest";
import { MemoryBot } from "../testing/memory-channel.ts";
import { SLOW_MS, startWorld } from "../testing/world.ts";

describe("a reload", () => {
  it("restarts only the changed account, starts the added and stops the removed", async () => {
    const { bots, reload, wait } = await startWorld({ same: {}, changed: {}, removed: {} });
    const added = new MemoryBot();
    await bots.same.write("ann", "slow job");
    await wait();
    await reload({ same: {}, changed: { streamMode: "off" }, added: { bot: added } });
    await added.write("ann", "Hi");
    await wait(SLOW_MS);
    expect(bots.same.read("ann")).toEqual(["Began slow job. Finished."]);
    expect([bots.same, bots.changed, bots.removed].map((it) => it.closed)).toEqual([0, 1, 1]);
    expect(bots.changed.intake).toBeDefined();
    expect(bots.removed.intake).toBeUndefined();
    expect(added.read("ann")).toEqual(["Echo: Hi"]);
  });

  it("stops a removed person's run and waiting message, and nobody else's", async () => {
    const { bot, say, reload, wait, requests } = await startWorld();
    await say("ann", "slow one");
    await say("bob", "slow two");
    await say("bob", "Waiting");
    await reload({ main: { allowFrom: ["ann"] } });
    expect(bot.read("bob").join()).toContain("Stopped");
    await say("bob", "Again");
    await wait(SLOW_MS);
    expect(requests.map(({ text }) => text)).toEqual(["slow one", "slow two"]);
    expect(bot.read("ann")).toEqual(["Began slow one. Finished."]);
    expect(bot.closed).toBe(0);
  });

  it("takes an open approval from a removed approver, and gives it to a new one", async () => {
    const { bot, say, press, reload } = await startWorld({ main: { approvers: ["bob"] } });
    await say("ann", "deploy", { chat: "team" });
    await reload({ main: { approvers: ["cat"] } });
    await press("bob", "Approve");
    expect(bot.read("team").join()).not.toContain("Deployed.");
    await press("cat", "Approve");
    expect(bot.read("team").join()).toContain("Deployed.");
  });

  it("puts a person out at once, while an earlier reload waits for their run", async () => {
    const { bot, say, reload } = await startWorld(undefined, { shutdownGraceMs: 600_000 });
    await say("bob", "hang");
    await reload({ main: { streamMode: "off" } });
    expect(bot.closed).toBe(0);
    await reload({ main: { streamMode: "block", allowFrom: ["ann"] } });
    expect(bot.read("bob").join()).toContain("Stopped");
    await say("ann", "Hi");
    expect(bot.read("ann")).toEqual(["Echo: Hi"]);
    expect(bot.attempts).toBe(2);
  });

  it("keeps an account whose new token is refused, but not its removed people", async () => {
    const { bot, say, reload, log, requests } = await startWorld();
    bot.connectErrors.push(new AccountError("The token was refused"));
    await reload({ main: { options: { token: "wrong" }, allowFrom: ["ann"] } });
    await say("ann", "Hi");
    await say("bob", "Hello");
    expect(requests.map(({ text }) => text)).toEqual(["Hi"]);
    expect(bot.closed).toBe(0);
    expect(log.map(({ message }) => message).join()).toMatch(/is not restarted.*was refused/);
  });

  it("masks a new secret in a run that is under way", async () => {
    const { bot, say, reload, wait } = await startWorld({ main: { whenBusy: "steer" } });
    await say("ann", "steerable");
    await reload({ main: { whenBusy: "steer" } }, { KEY: "a-brand-new-secret" });
    await say("ann", "a-brand-new-secret");
    await wait(SLOW_MS);
    expect(bot.read("ann")).toContain("Heard: [KEY]");
  });
});
