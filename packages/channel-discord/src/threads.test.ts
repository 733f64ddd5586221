import { texts, toolCall } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { callsTo, world } from "./testing/world.ts";

const title = (text) => ({ type: "agent_update", title: text });

describe("a mention in a channel", () => {
  it("is answered in a thread named after the question", async () => {
    const { sim, run } = await world();
    const group = sim.group();
    const { thread } = await run(group, ["Tomorrow."], { text: "When is\nthe release?" });
    expect(thread().name()).toBe("When is the release?");
    expect([texts(thread()), texts(group), sim.refused()]).toEqual([["Tomorrow."], [], []]);
  });

  it("gives the thread the run's last title, within the limit on renames", async () => {
    const { sim, run, clock } = await world();
    const steps = ["One", "Two", "Three", "Four"].map((it) => [title(it), 2000]);
    const { thread } = await run(sim.group(), [steps, "Done."]);
    await clock.advance(10_000);
    expect([thread().name(), sim.refused()]).toEqual(["Four", []]);
  });

  it("uses the thread whose opening was never confirmed", async () => {
    const { sim, run } = await world();
    sim.inject({ method: "startThread" }, { type: "reset-after" });
    const { thread } = await run(sim.group(), ["Here."]);
    expect(texts(thread())).toEqual(["Here."]);
  });

  it("is answered in place, quoted, with threads off", async () => {
    const { sim, run } = await world({ threads: false });
    const group = sim.group();
    const { question } = await run(group, ["Here."]);
    expect(group.botMessages()).toMatchObject([{ text: "Here.", replyTo: question.id }]);
  });

  it.each(["CreatePublicThreads", "SendMessagesInThreads"])(
    "is answered in place without %s",
    async (permission) => {
      const { sim, run } = await world();
      const group = sim.group();
      group.setPermissions({ [permission]: false });
      await run(group, ["Here."]);
      expect([texts(group), callsTo(sim, "startThread")]).toEqual([["Here."], []]);
    },
  );

  it("is answered in place when the thread is refused, and the log says why", async () => {
    const { sim, run, logs } = await world();
    const group = sim.group();
    sim.inject({ method: "startThread" }, { type: "forbidden" });
    await run(group, ["Here."]);
    expect(texts(group)).toEqual(["Here."]);
    expect(logs.map((it) => it.message).join()).toContain("Create Public Threads");
  });
});

describe("a run in a thread", () => {
  it("leaves the name of a person's thread alone", async () => {
    const { sim, run } = await world();
    const thread = sim.group().thread();
    await run(thread, [title("Mine"), toolCall("grep", 3000), "Done."]);
    expect([thread.name(), texts(thread)]).toEqual(["Thread", ["Done."]]);
  });

  it("arrives whole and once although the thread is archived meanwhile", async () => {
    const { sim, ask, clock } = await world();
    const { thread, done } = await ask(sim.group(), ["First half, ", 5000, "second half."]);
    await clock.advance(3000);
    thread().archive();
    await done();
    expect(texts(thread())).toEqual(["First half, second half."]);
  });
});
