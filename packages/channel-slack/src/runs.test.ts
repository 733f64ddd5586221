import { numberedWords, texts, tokens, toolCall, words } from "@underway/testkit";
import { describe, expect, it } from "vitest";
import { ANN, BOB, world } from "./testing/world.ts";

const NATIVE = { nativeStreaming: true };

describe("one workspace", () => {
  it.each([false, true])(
    "serves ten runs at once with no 429 (native: %s)",
    async (nativeStreaming) => {
      const { sim, ask, group } = await world({ nativeStreaming });
      const runs = [];
      for (let index = 0; index < 10; index++) {
        const answer = numberedWords(300, `r${index}w`);
        const steps = [toolCall("grep", 5000), tokens(answer, 40, 2000)];
        runs.push({ answer, ...(await ask(index < 5 ? group : sim.group(), steps)) });
      }
      for (const { done } of runs) expect(await done()).toMatchObject({ delivered: true });
      for (const { thread, answer } of runs) expect(words(thread)).toBe(answer);
      expect(sim.refused()).toEqual([]);
    },
  );

  it("closes a method in every channel after a 429", async () => {
    const { sim, clock, ask, group } = await world({ streamMode: "off" });
    sim.inject({ method: "chat.postMessage" }, { type: "rate-limit", retryAfterMs: 30_000 });
    const start = clock.now();
    await ask(group, ["One"]);
    await (await ask(sim.group(), [5000, "Two"])).done();
    const posts = sim.calls.filter((it) => it.method === "chat.postMessage" && !it.injected);
    expect(Math.min(...posts.map((it) => it.at)) - start).toBe(30_000);
  });
});

describe("native streaming", () => {
  it("brings an eight-minute answer whole and once", async () => {
    const { sim, clock, ask, group } = await world(NATIVE);
    const answer = numberedWords(480);
    const { thread, done } = await ask(
      group,
      answer.split(/(?= )/).map((word) => [word, 1000]),
    );
    await clock.advance(200_000);
    expect(thread.streaming()).toHaveLength(1);
    expect(words(thread)).toContain("w150");
    await clock.advance(200_000);
    expect(words(thread)).toContain("w350");
    await done();
    expect(words(thread)).toBe(answer);
    expect(thread.streaming()).toEqual([]);
    expect(sim.refused()).toEqual([]);
  });

  it("goes on by edits when the start is refused", async () => {
    const { sim, clock, ask, group, logs } = await world(NATIVE);
    const description = "channel_type_not_supported";
    sim.inject({ method: "chat.startStream" }, { type: "refuse", code: 200, description });
    const { thread, done } = await ask(group, ["One. ", 5000, "Two. ", 5000, "Three."]);
    await clock.advance(9000);
    expect(texts(thread)).toEqual(["One. Two."]);
    await done();
    expect(texts(thread)).toEqual(["One. Two. Three."]);
    expect(logs.some(({ error }) => String(error?.message ?? error).includes(description))).toBe(
      true,
    );
  });

  it("shows tool calls as task cards", async () => {
    const { sim, ask, group } = await world(NATIVE);
    const steps = [
      "Looking.",
      3000,
      toolCall("grep", 5000),
      3000,
      toolCall("bash", 5000, { error: "No" }),
    ];
    await (await ask(group, [steps, 3000, "Found."])).done();
    const chunks = sim.calls.flatMap(({ params: { chunks = [] } }) =>
      typeof chunks === "string" ? JSON.parse(chunks) : chunks,
    );
    const statuses = chunks.filter((it) => it.type === "task_update").map((it) => it.status);
    expect(statuses).toEqual(["in_progress", "complete", "in_progress", "error"]);
    expect(sim.refused()).toEqual([]);
  });

  it.each([false, true])(
    "obeys Slack's Stop from the asker alone (native: %s)",
    async (nativeStreaming) => {
      const { clock, ask, act, group } = await world({ nativeStreaming });
      const { thread, done } = await ask(group, ["So far.", 10_000, " And more.", Infinity]);
      await clock.advance(5000);
      await act(() => thread.pressNativeStop({ from: BOB }));
      await clock.advance(15_000);
      await act(() => thread.pressNativeStop({ from: ANN }));
      expect(await done()).toMatchObject({ outcome: "stopped", delivered: true });
      expect(texts(thread)).toEqual(["So far. And more."]);
      expect(thread.session().status).toBe("active");
    },
  );
});

describe("the agent session", () => {
  it("is cleared in each of two threads when its own run ends", async () => {
    const { clock, ask, group } = await world();
    const runs = [await ask(group, [5000, "Short"]), await ask(group, [20_000, new Error("No")])];
    const statuses = () => runs.map(({ thread }) => thread.session().status);
    await clock.advance(3000);
    expect(statuses()).toEqual(["processing", "processing"]);
    await clock.advance(7000);
    expect(statuses()).toEqual(["active", "processing"]);
    await clock.advance(20_000);
    expect(statuses()).toEqual(["active", "active"]);
  });

  it("waits during an approval, whose action is shown literally", async () => {
    const { clock, ask, group } = await world();
    const command = "rm *a* _b_ <!here> &amp; `c`";
    const { thread } = await ask(group, async function* (_, { confirm }) {
      await confirm({ toolName: "bash", args: { command }, risk: "low" });
      yield { type: "text_delta", text: "Done" };
    });
    await clock.advance(5000);
    expect(thread.session().status).toBe("suspended");
    const prompt = thread
      .botMessages()
      .find((it) => it.buttons.some(({ label }) => label === "Approve"));
    expect(prompt.text).toContain(command);
    expect(prompt.pings).toEqual([]);
  });

  it.each([0, 3000])("takes a title that comes after %i ms", async (pause) => {
    const { clock, ask, group } = await world();
    const { thread, done } = await ask(group, [
      pause,
      { type: "agent_update", title: "Sales" },
      3000,
      "Up",
    ]);
    await done();
    await clock.advance(5000);
    expect(thread.session().title).toBe("Sales");
  });

  it("is quietly done without in an app that is no agent", async () => {
    const { ask, group, logs, methods } = await world({}, { agent: false });
    const { thread, done } = await ask(group, [5000, "Answer"]);
    await done();
    expect(texts(thread)).toEqual(["Answer"]);
    expect(methods().filter((it) => it.startsWith("agents."))).toHaveLength(1);
    expect(logs.filter(({ level }) => level === "warn" || level === "error")).toEqual([]);
  });
});

describe("a file", () => {
  const file = { type: "file", name: "a.csv", mediaType: "text/csv", data: btoa("1,2") };

  it("arrives in the thread", async () => {
    const { ask, group } = await world();
    const { thread, done } = await ask(group, ["Here", file]);
    await done();
    const files = thread.botMessages().flatMap((it) => it.files);
    expect(files.map(({ name, data }) => [name, String(Buffer.from(data))])).toEqual([
      ["a.csv", "1,2"],
    ]);
  });

  it("names the scope that it lacks", async () => {
    const { sim, ask, group, logs } = await world();
    sim.removeScope("files:write");
    await (await ask(group, ["Here", file])).done();
    expect(JSON.stringify(logs)).toContain("Add the bot scope files:write");
  });
});

describe("an answer", () => {
  it("has a blank line after a list", async () => {
    const { ask, group } = await world();
    const { thread, done } = await ask(group, ["- one\n- two\n\nAfter.\n\nLast."]);
    await done();
    expect(texts(thread)).toEqual(["• one\n• two\n\nAfter.\n\nLast."]);
  });

  it.each(["edit_window_closed", "cant_update_message", "block_mismatch"])(
    "is not doubled when an edit meets %s",
    async (description) => {
      const { sim, ask, group } = await world();
      const refusal = { type: "refuse", code: 200, description };
      sim.inject({ method: "chat.update", times: Infinity }, refusal);
      const { thread, done } = await ask(group, [toolCall("grep", 4000), "One. ", 5000, "Two."]);
      await done();
      expect(texts(thread)).toEqual(["One. Two."]);
    },
  );

  it("gives its blocks new ids in each version", async () => {
    const { sim, ask, group } = await world();
    const steps = ["grep", "bash", "edit"].map((tool) => toolCall(tool, 6000));
    await (await ask(group, [steps, "Done."])).done();
    const ids = sim.calls
      .flatMap((it) => it.params.blocks ?? [])
      .flatMap((it) => it.block_id ?? []);
    expect(ids.length).toBeGreaterThan(2);
    expect(ids).toEqual([...new Set(ids)]);
  });

  it.each(["off", "progress", "partial", "block"])(
    "needs only posts, edits and deletions in %s",
    async (streamMode) => {
      const { sim, ask, group } = await world({ streamMode, ...NATIVE });
      const refusal = { type: "refuse", code: 200, description: "unknown_method" };
      sim.inject({ method: /^agents|Stream$/, times: Infinity }, refusal);
      const title = { type: "agent_update", title: "Work" };
      const { thread, done } = await ask(group, [
        title,
        toolCall("grep", 4000),
        "One. ",
        5000,
        "Two.",
      ]);
      expect(await done()).toMatchObject({ delivered: true });
      expect(words(thread).match(/One|Two/g)).toEqual(["One", "Two"]);
    },
  );
});
