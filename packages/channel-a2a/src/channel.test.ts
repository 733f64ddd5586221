import { ListTasksRequest } from "@a2a-js/sdk";
import { createMemoryStore } from "@underway/host";
import { ClientFactory } from "a2a-sdk-0.3/client";
import { describe, expect, it } from "vitest";
import { answerIn, call, read, say, serve, statuses, stopped, wordsOf } from "./testing/served.ts";

const progress = {
  toolMessages: {
    text_vector_search: ['Searching for "{query}"...', "Searching for products..."],
    add_to_cart: "Adding item to cart...",
  },
};
const SHOPPING = [
  "working: Processing your request...",
  'working: Searching for "running shoes"...',
  "working: Adding item to cart...",
  "working: ⚙️ Calling: frobnicate",
  "completed",
];
const ANSWER = "One moment.\n\nThe **Pegasus** 👟 is in your cart.";

async function* shop() {
  yield say("One moment.");
  yield* call("1", "text_vector_search", { query: "running shoes" });
  yield* call("2", "text_vector_search", { query: "running shoes" });
  yield* call("3", "add_to_cart");
  yield* call("4", "frobnicate");
  yield* call("5", "frobnicate");
  for (const word of ["The ", "**Pegasus** ", "👟 is in ", "your cart."]) yield say(word);
}

async function* echo({ text, history }, context) {
  yield say(`${text} after ${history.length}`);
  if (text === "wait") await stopped(context);
}

const hasText = (update) => update.artifactUpdate !== undefined;
const later = { returnImmediately: true };

describe("a shopping run", () => {
  it("reaches the 1.x client as one status for each change, and the answer exactly", async () => {
    const { talk, log } = await serve(shop, { progress });
    const updates = await talk("Buy shoes");

    expect(statuses(updates)).toEqual(SHOPPING);
    expect(answerIn(updates)).toBe(ANSWER);
    expect(updates.at(-2).artifactUpdate.lastChunk).toBe(true);
    const ids = { taskId: updates[0].task.id, contextId: updates[0].task.contextId };
    for (const { statusUpdate } of updates.filter((it) => it.statusUpdate?.status.message)) {
      expect(statusUpdate).toMatchObject({
        ...ids,
        status: { message: { ...ids, role: "ROLE_AGENT" } },
      });
    }
    expect(log.filter((line) => line.toolName).map((line) => line.toolName)).toEqual([
      "frobnicate",
    ]);
  });

  it("reaches the 0.3 client in the same way", async () => {
    const { url } = await serve(shop, { progress });
    const client = await new ClientFactory().createFromUrl(url);
    const message = {
      kind: "message",
      messageId: "1",
      role: "user",
      parts: [{ kind: "text", text: "Buy" }],
    };
    const updates = [];
    for await (const update of client.sendMessageStream({ message })) updates.push(update);

    const [{ id: taskId, contextId }] = updates;
    const sent = updates.filter((it) => it.kind === "status-update");
    expect(sent.map(wordsOf)).toEqual(SHOPPING);
    expect(sent.map((it) => it.final)).toEqual([false, false, false, false, true]);
    for (const update of sent.slice(0, -1)) {
      expect(update).toMatchObject({
        taskId,
        contextId,
        status: { message: { taskId, contextId, role: "agent" } },
      });
    }
    expect(updates.map((it) => it.artifact?.parts[0].text ?? "").join("")).toBe(ANSWER);
    expect((await client.resubscribeTask({ id: taskId }).next()).value.status.state).toBe(
      "completed",
    );
  });

  it("sends only the answer in mode off", async () => {
    const { talk } = await serve(shop, {
      streamMode: "off",
      progress: { initialMessage: "On it" },
    });
    const updates = await talk("Buy shoes");
    expect(statuses(updates)).toEqual(["working: On it", "completed"]);
    expect(updates.filter(hasText)).toHaveLength(1);
  });
});

describe("a task", () => {
  it("remembers its own context and no other", async () => {
    const { send, get, client } = await serve(echo);
    const { id, contextId } = await send("a");
    expect(answerIn([{ task: await send("b", { contextId }) }])).toBe("b after 2");
    expect(answerIn([{ task: await send("c") }])).toBe("c after 0");
    expect(answerIn([{ task: await get(id) }])).toBe("a after 0");
    const list = (filter) => client.listTasks(ListTasksRequest.fromJSON(filter));
    expect(await list({ contextId })).toMatchObject({ totalSize: 2 });
    expect(await list({ status: "TASK_STATE_WORKING" })).toMatchObject({ totalSize: 0 });
    await expect(list({ status: "done" })).rejects.toThrow(/not the name of a task state/);
    await expect(get("nope")).rejects.toThrow(/no such task/);
    await expect(send("again", { taskId: id })).rejects.toThrow(/has ended/);
    await expect(client.cancelTask({ id })).rejects.toThrow(/already ended/);
  });

  it("outlives its stream, and repeats nothing to a client that resubscribes", async () => {
    let resume;
    const { stream, client } = await serve(async function* () {
      yield say("First");
      await new Promise((resolve) => (resume = resolve));
      yield say(" and last");
      yield { type: "file", name: "a.txt", mediaType: "text/plain", data: "aGk=" };
    });
    const first = stream("Go");
    const [{ task }] = await read(first, hasText);
    await first.return();
    const second = client.resubscribeTask({ id: task.id });
    const updates = await read(second, () => true);
    resume();
    updates.push(...(await read(second)));
    expect(answerIn(updates)).toBe("First and last");
    expect(updates.flatMap((it) => it.artifactUpdate?.artifact.parts ?? [])).toContainEqual({
      raw: "aGk=",
      filename: "a.txt",
      mediaType: "text/plain",
    });
  });

  it("replaces an answer that the agent rewrites", async () => {
    const { talk } = await serve(async function* () {
      yield say("Draft");
      yield { type: "text_replace", text: "Final" };
    });
    expect(answerIn(await talk("Go"))).toBe("Final");
  });

  it("fails in the chat's words, never the agent's", async () => {
    const { talk } = await serve(async function* () {
      yield say("So far");
      throw new Error("db at 10.0.0.7 is down");
    });
    const updates = await talk("Go");
    expect(statuses(updates).at(-1)).toMatch(
      /^failed: ❌ Something went wrong in the agent\. \(log/,
    );
    expect(answerIn(updates)).toBe("So far");
    expect(JSON.stringify(updates)).not.toContain("10.0.0.7");
  });

  it("is cancelled alone, whether it runs or waits", async () => {
    const { stream, send, get, client, log } = await serve(echo);
    const [{ task: running }] = await read(stream("wait", { contextId: "c" }), hasText);
    const unwanted = await send("unwanted", { contextId: "c" }, later);
    const wanted = stream("wanted", { contextId: "c" });
    expect(statuses(await read(wanted, (it) => it.statusUpdate))).toEqual([
      "submitted: 📥 Queued: number 2 in line.",
    ]);

    await client.cancelTask({ id: unwanted.id });
    expect(wordsOf(await get(unwanted.id))).toBe("canceled");
    expect(wordsOf(await get(running.id))).toMatch(/^working/);
    await client.cancelTask({ id: running.id });
    expect(wordsOf(await get(running.id))).toBe("canceled: ⏹️ Stopped");
    expect(answerIn(await read(wanted))).toBe("wanted after 2");
    expect(log.filter((line) => line.message === "Run started")).toHaveLength(2);
  });

  it("can be cancelled while the agent is busy elsewhere", async () => {
    const { stream, client } = await serve(echo, {}, { maxConcurrentRuns: 1 });
    await read(stream("wait"), hasText);
    const waiting = stream("next");
    const [{ task }] = await read(waiting, (it) => it.statusUpdate);
    await client.cancelTask({ id: task.id });
    expect(statuses(await read(waiting))).toEqual(["canceled"]);
  });

  it("ends when its text is a command, and so do those that the command drops", async () => {
    const { stream, send, talk, get } = await serve(echo);
    const inContext = { contextId: "c" };
    const help = await talk("/help");
    expect([statuses(help).at(-1), answerIn(help)]).toEqual([
      "completed",
      expect.stringContaining("/stop"),
    ]);

    await read(stream("wait", inContext), hasText);
    const queued = await send("queued", inContext, later);
    expect(answerIn(await talk("/new hello", inContext))).toBe("hello after 0");
    expect(wordsOf(await get(queued.id))).toBe("canceled");
  });

  it("fails when the queue is full or the conversation cannot be loaded", async () => {
    const { stream, send } = await serve(echo);
    await read(stream("wait", { contextId: "c" }), hasText);
    for (let n = 0; n < 10; n++) await send("more", { contextId: "c" }, later);
    expect(wordsOf(await send("more", { contextId: "c" }))).toMatch(/^failed: ⚠️ Not accepted/);

    const store = { ...createMemoryStore(), read: () => Promise.reject(new Error("disk")) };
    const broken = await serve(echo, {}, { store });
    expect(wordsOf(await broken.send("a"))).toMatch(/^failed: ❌ Your message was not run/);
  });

  it("ends at shutdown, whether it runs or waits", async () => {
    const { stream, host } = await serve(echo);
    const streams = ["wait", "second", "third"].map((text) => stream(text, { contextId: "c" }));
    for (const each of streams) await read(each, (it) => it.statusUpdate);
    await host.close();
    const ends = await Promise.all(streams.map(async (each) => statuses(await read(each)).at(-1)));
    const unrun =
      "failed: ⚠️ The bot is shutting down. Messages not run: 2. Send them again later.";
    expect(ends).toEqual(["failed: ⚠️ Interrupted", unrun, unrun]);
  });
});
