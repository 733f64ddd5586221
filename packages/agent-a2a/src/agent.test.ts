import { EventEmitter, once } from "node:events";
import { describe, expect, it, vi } from "vitest";
import { run } from "./testing/run.ts";
import { serve } from "./testing/servers.ts";

const RECEIPT = { raw: btoa("paid"), filename: "receipt.txt", mediaType: "text/plain" };
const PHOTO = { url: "https://example.com/shoe.png", filename: "shoe.png", mediaType: "image/png" };

describe.each([
  ["1.0", "streaming", {}],
  ["1.0", "streaming over REST", { binding: "HTTP+JSON" }],
  ["1.0", "not streaming", { streaming: false }],
  ["0.3", "streaming", {}],
  ["0.3", "not streaming", { streaming: false }],
])("an A2A %s agent, %s", (version, _, options) => {
  const start = (test, script) => serve(test, version, script, options);

  it("answers with its artifacts, appended and replaced, with files and data", async (test) => {
    const server = await start(test, (agent) => {
      agent.start();
      agent.artifact("a", ["Draft"]);
      agent.artifact("a", ["ha"]);
      agent.artifact("a", ["ha"], true);
      agent.artifact("b", [{ data: { total: 4 } }, RECEIPT, PHOTO]);
      agent.status("completed", "Saved.");
    });
    const { answer, ending, of } = await run(server);
    expect(answer).toMatch(/^haha\n+```json\n{\n {2}"total": 4\n}\n```\n+Saved\.$/);
    expect(of("file")).toEqual([
      { type: "file", name: "receipt.txt", mediaType: "text/plain", data: RECEIPT.raw },
      { type: "file", name: "shoe.png", mediaType: "image/png", url: PHOTO.url },
    ]);
    expect([ending, server.cancelled]).toEqual(["completed", []]);
  });

  it.for([
    ["a bare message", (agent) => agent.say("Hello")],
    ["its last status", (agent) => [agent.start(), agent.status("completed", "Hello")]],
    [
      "both an artifact and its last status",
      (agent) => [
        agent.start(),
        agent.artifact("a", ["Hello"]),
        agent.status("completed", "Hello"),
      ],
    ],
  ])("answers once in %s", async ([, script], test) => {
    expect(await run(await start(test, script))).toMatchObject({
      answer: "Hello",
      ending: "completed",
    });
  });

  it("asks each question once, and goes on with the same task", async (test) => {
    const statuses = [
      ["input-required", "Which size?"],
      ["input-required", "Buy them?"],
      ["completed", "Bought."],
    ];
    const server = await start(test, (agent) => {
      if (!agent.isResumed) agent.start();
      agent.status(...statuses.shift());
    });
    expect(await run(server, { answers: ["42", "Yes"] })).toMatchObject({
      asked: ["Which size?", "Buy them?"],
      answer: "Bought.",
      ending: "completed",
    });
    expect(server.heard.map(({ parts }) => parts)).toEqual([["Hi"], ["42"], ["Yes"]]);
    expect(new Set(server.heard.map(({ taskId }) => taskId)).size).toBe(1);
  });

  it("has its task cancelled when nobody answers", async (test) => {
    const server = await start(test, (agent) => [
      agent.start(),
      agent.status("input-required", "?"),
    ]);
    expect((await run(server)).ending).toBe("stopped");
    await vi.waitFor(() => expect(server.requests.at(-1).method).toMatch(/cancel/i));
  });

  it("keeps one context per conversation, and gets quotes and attachments", async (test) => {
    const server = await start(test, (agent) => [agent.start(), agent.status("completed")]);
    const state = {};
    const attachments = [{ name: "a.txt", mediaType: "text/plain", data: btoa("note") }];
    await run(server, { state });
    await run(server, { state, request: { replyTo: { text: "a\nb" }, attachments } });
    await run(server);
    const [first, second, other] = server.heard;
    expect(second).toMatchObject({
      contextId: first.contextId,
      parts: [expect.stringMatching(/\n> a\n> b\n\n.*:\nHi$/), "note"],
    });
    expect(second.taskId).not.toBe(first.taskId);
    expect(other.contextId).not.toBe(first.contextId);
  });

  it("shows its status, and has its task cancelled by Stop", async (test) => {
    const server = await start(test, (agent) => {
      agent.start();
      agent.artifact("a", ["So far"]);
      agent.status("working", "Searching...");
      return agent.stopped;
    });
    const onEvent = ({ message }, { stopper }) => message === "Searching..." && stopper.abort();
    expect(await run(server, { onEvent })).toMatchObject({ answer: "So far", ending: "stopped" });
    await vi.waitFor(() => expect(server.cancelled).toEqual([server.heard[0].taskId]));
  });

  it("has its task cancelled by a Stop that comes before its id", async (test) => {
    const stopper = new AbortController();
    const server = await start(test, (agent) => {
      stopper.abort();
      agent.start();
      return agent.stopped;
    });
    expect((await run(server, { stopper })).ending).toBe("stopped");
    await vi.waitFor(() => expect(server.cancelled).toHaveLength(1));
  });

  it.for([
    ["failed", "failed provider"],
    ["rejected", "failed provider"],
    ["auth-required", "failed auth"],
  ])("keeps the words of %s out of the answer", async ([state, ending], test) => {
    const server = await start(test, (agent) => {
      agent.start();
      agent.artifact("a", ["The refund is 4"]);
      agent.status(state, "at db.js:7");
    });
    const result = await run(server);
    expect(result).toMatchObject({ answer: "The refund is 4", ending });
    expect(result.error.message).toContain("db.js");
    expect(result.of("agent_update")).toEqual([]);
  });
});

describe.each(["1.0", "0.3"])("a dropped A2A %s stream", (version) => {
  it.for(["goes on", "has ended"])("repeats nothing of a task that %s", async (fate, test) => {
    const seen = new EventEmitter();
    const server = await serve(test, version, async (agent) => {
      agent.start();
      agent.artifact("a", ["One", RECEIPT]);
      await once(seen, "One");
      server.cut();
      agent.artifact("a", [" two"], true);
      if (fate === "goes on") await once(seen, "One two");
      agent.artifact("a", [" three"], true);
      agent.status("completed");
    });
    const { answer, ending, of } = await run(server, { onEvent: ({ text }) => seen.emit(text) });
    expect([answer, ending, of("file").length]).toEqual(["One two three", "completed", 1]);
    expect(server.heard).toHaveLength(1);
  });

  it("is interrupted, with its text kept, when the server is gone", async (test) => {
    const server = await serve(test, version, (agent) => {
      agent.start();
      agent.artifact("a", ["The refund is 4"]);
      return agent.stopped;
    });
    expect(await run(server, { onEvent: server.close })).toMatchObject({
      answer: "The refund is 4",
      ending: "interrupted unreachable",
    });
  });
});
