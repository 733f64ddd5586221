import { once } from "node:events";
import { describe, expect, it } from "vitest";
import { EXTENSION } from "./extension-reader.ts";
import { a2aAgentSchema } from "./index.ts";
import { run } from "./testing/run.ts";
import { listen, serve } from "./testing/servers.ts";

const headers = { "X-Key": "open-sesame" };
const hello = (agent) => agent.say("Hello");

const artifact = { artifactId: "a", parts: [{ text: "So far" }] };
const status = (state) => ({ state: `TASK_STATE_${state}` });
const WORKING = { task: { id: "t", status: status("WORKING"), artifacts: [artifact] } };
const DONE = { statusUpdate: { taskId: "t", status: status("COMPLETED") } };

/** A server that sends what no SDK would. Each request gets the next stream, or the last again. */
async function scripted(test, streams, extensions = [], task = null) {
  const server = await listen(test);
  server.app.get("/.well-known/agent-card.json", (_, response) => {
    const supportedInterfaces = [{ url: "/", protocolBinding: "JSONRPC", protocolVersion: "1.0" }];
    response.json({ supportedInterfaces, capabilities: { streaming: true, extensions } });
  });
  server.app.post("/", ({ body: { id, method } }, response) => {
    if (task && method === "GetTask")
      return void response.json({ jsonrpc: "2.0", id, result: task });
    const line = (result) =>
      typeof result === "string" ? result : JSON.stringify({ jsonrpc: "2.0", id, result });
    const stream = streams.length > 1 ? streams.shift() : streams[0];
    response.type("text/event-stream").end(stream.map((it) => `data: ${line(it)}\n\n`).join(""));
  });
  return server;
}

describe("a faulty A2A agent", () => {
  it.for([
    ["broken JSON", "{", "failed protocol"],
    ["an unknown kind", { telepathy: {} }, "failed protocol"],
    ["an unknown state", { statusUpdate: { status: status("DREAMING") } }, "failed protocol"],
    ["no artifact", { artifactUpdate: { taskId: "t" } }, "failed protocol"],
    [
      "an unknown part",
      { artifactUpdate: { artifact: { parts: [{ smell: 1 }] } } },
      "failed protocol",
    ],
    ["too much", "x".repeat(4 * 1024 * 1024 + 1), "failed limit"],
    [
      "an error",
      '{"jsonrpc":"2.0","id":1,"error":{"code":-32603,"message":"Oops"}}',
      "failed provider",
    ],
  ])("fails, with its text kept, when it sends %s", async ([, event, ending], test) => {
    expect(await run(await scripted(test, [[WORKING, event, DONE]]))).toMatchObject({
      answer: "So far",
      ending,
    });
  });

  it("has every one of several bare messages shown", async (test) => {
    const says = (text) => ({ message: { messageId: text, parts: [{ text }] } });
    expect(await run(await scripted(test, [[says("The total"), says("is 4")]]))).toMatchObject({
      answer: "The total\n\nis 4",
      ending: "completed",
    });
  });

  it("is not waited for when it holds its stream open after a bare message", async (test) => {
    let closed = Promise.resolve([]);
    const before = ({ body: { id } }, response) => {
      const result = { message: { messageId: "m", parts: [{ text: "Hello" }] } };
      closed = once(response, "close");
      response.type("text/event-stream");
      response.write(`data: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n`);
    };
    const server = await serve(test, "1.0", hello, { before });
    expect(await run(server, { quiet: Promise.resolve() })).toMatchObject({
      answer: "Hello",
      ending: "completed",
    });
    await closed;
  });

  it("fails when it sends nothing", async (test) => {
    expect((await run(await scripted(test, [[]]))).ending).toBe("failed protocol");
  });

  it("is resubscribed to five times when its streams keep ending early", async (test) => {
    const server = await scripted(test, [[WORKING]]);
    expect(await run(server)).toMatchObject({
      answer: "So far",
      ending: "interrupted unreachable",
    });
    expect(server.requests.filter(({ method }) => method === "SubscribeToTask")).toHaveLength(5);
  });

  it.for([
    [401, "auth"],
    [402, "rate_limit"],
    [408, "timeout"],
    [429, "rate_limit"],
    [503, "provider"],
  ])("is not sent the message again after HTTP %i", async ([code, kind], test) => {
    const before = (_, response) => response.sendStatus(code);
    const server = await serve(test, "1.0", hello, { before });
    expect([(await run(server)).ending, server.requests.length]).toEqual([`failed ${kind}`, 2]);
  });

  it("is unreachable when it hangs up", async (test) => {
    const before = (request) => request.socket.destroy();
    expect((await run(await serve(test, "1.0", hello, { before }))).ending).toBe(
      "failed unreachable",
    );
  });
});

describe.each(["1.0", "0.3"])("an A2A %s agent that has forgotten a context", (version) => {
  const history = [{ role: "user", text: "I take size 42" }];
  const rpcError = (code, message) => (response, id) =>
    response.json({ jsonrpc: "2.0", id, error: { code, message } });
  const streamed = (response, id) => {
    const error = { code: -32_602, message: "No" };
    response
      .type("text/event-stream")
      .end(`data: ${JSON.stringify({ jsonrpc: "2.0", id, error })}\n\n`);
  };

  /** Two turns, of which the first leaves a context that the server then treats with `refuse`. */
  async function afterRestart(test, { refuse, script = hello }) {
    const state = {};
    const isOld = (id) => id !== undefined && id === server.heard[0].contextId;
    const before = ({ body }, response, next) =>
      refuse && isOld(body.params.message?.contextId) ? refuse(response, body.id) : next();
    const answer = (agent) =>
      server.heard.length > 1 && isOld(server.heard.at(-1).contextId)
        ? script(agent)
        : hello(agent);
    const server = await serve(test, version, answer, { before });
    await run(server, { state });
    const result = await run(server, { state, request: { history } });
    return { ...result, heard: server.heard, contexts: Object.values(state) };
  }

  it.for([
    ["invalid params", { refuse: rpcError(-32_602, "No") }],
    ["task not found", { refuse: rpcError(-32_001, "No") }],
    ["an error in a stream", { refuse: streamed }],
    ["an error that says so", { refuse: rpcError(-32_603, "Context 'c1' not found") }],
    ["HTTP 404", { refuse: (response) => response.sendStatus(404) }],
    ["a throw", { script: () => Promise.reject(new Error("Unknown contextId")) }],
    ["a rejection", { script: (it) => [it.start(), it.status("rejected", "Session has expired")] }],
  ])("gets a new one, with the conversation so far, after %s", async ([, how], test) => {
    const { answer, ending, heard, contexts } = await afterRestart(test, how);
    expect([answer, ending]).toEqual(["Hello", "completed"]);
    expect(heard.at(-1).parts[0]).toMatch(/I take size 42.*Hi$/s);
    expect(contexts).toEqual([heard.at(-1).contextId]);
    expect(contexts).not.toContain(heard[0].contextId);
  });

  it.for([
    ["an internal error", { refuse: rpcError(-32_603, "Invalid context length") }],
    ["HTTP 401", { refuse: (response) => response.status(401).send("Invalid session") }],
    [
      "some work",
      {
        script(agent) {
          agent.start();
          agent.status("working", "Paying");
          agent.status("failed", "Unknown session");
        },
      },
    ],
  ])("is not sent the message again after %s", async ([, how], test) => {
    const { ending, heard, contexts } = await afterRestart(test, how);
    expect([ending, contexts]).toEqual([expect.stringMatching(/^failed/), [heard[0].contextId]]);
  });
});

describe("an agent with our extension", () => {
  const declared = [{ uri: EXTENSION }];
  const text = (words) => ({ type: "text_delta", text: words, segment: "s" });
  const carrying = (payload) => ({ metadata: { [EXTENSION]: payload } });
  const snapshot = (...events) => ({ task: { ...WORKING.task, ...carrying({ events }) } });
  const last = (payload) => ({ statusUpdate: { ...DONE.statusUpdate, ...carrying(payload) } });

  it("repeats no event after a dropped stream, and gives its own ending", async (test) => {
    const end = { type: "run_end", outcome: "failed", error: { kind: "rate_limit" } };
    const streams = [
      [snapshot(text("h"), text("a"))],
      [snapshot(text("haha")), last({ events: [text("!")], end })],
    ];
    expect(await run(await scripted(test, streams, declared))).toMatchObject({
      answer: "haha!",
      ending: "failed rate_limit",
    });
  });

  it("asks again after a restart for what is open, and repeats nothing else", async (test) => {
    const file = { type: "file", name: "a.txt", mediaType: "text/plain", data: btoa("private") };
    const asks = (callId) => ({ type: "approval_request", callId, toolName: "pay" });
    const allows = (callId) => ({ type: "approval_resolved", callId, decision: "allow" });
    const events = [text("ha"), file, asks("1"), asks("2")];
    const task = { ...snapshot(...events).task, status: status("INPUT_REQUIRED") };
    const streams = [[{ task }], [last({ events: [text("ha")] })]];
    const server = await scripted(test, streams, declared, task);
    const from = await run(server, {
      isDurable: true,
      onEvent: ({ callId }, { replies$ }) => callId === "1" && replies$.next(allows("1")),
      onCheckpoint: (value, { shutDown }) => value.task.id && shutDown(),
    });
    expect(JSON.stringify(from.saved.value)).not.toContain(file.data);

    const onEvent = ({ callId }, { replies$ }) => callId && replies$.next(allows(callId));
    const { answer, ending, of } = await run(server, { from, onEvent });
    expect([answer, ending, of("file").length]).toEqual(["haha", "completed", 1]);
    expect(of("approval_request").map(({ callId }) => callId)).toEqual(["1", "2", "2"]);
    expect(server.requests.at(-1).params.message.metadata[EXTENSION].replies).toEqual([
      allows("1"),
      allows("2"),
    ]);
  });

  it("fails on a malformed event", async (test) => {
    const streams = [[snapshot(text("ha")), last({ events: [{ type: "text_delta" }] })]];
    expect(await run(await scripted(test, streams, declared))).toMatchObject({
      answer: "ha",
      ending: "failed protocol",
    });
  });
});

describe("headers", () => {
  it("go to the configured origin, and not to the one that the card names", async (test) => {
    const other = await listen(test);
    const server = await serve(test, "0.3", hello, { cardOrigin: other.url });
    expect((await run(server, { headers })).answer).toBe("Hello");
    expect(server.requests.map((it) => it.headers["x-key"])).toEqual([
      "open-sesame",
      "open-sesame",
    ]);
    expect(other.requests).toEqual([]);
  });

  it("are masked in an error that echoes them", async (test) => {
    const before = (request, response) => response.status(401).send(`No ${request.get("x-key")}`);
    const { error } = await run(await serve(test, "1.0", hello, { before }), { headers });
    expect(error).toEqual({ kind: "auth", message: "HTTP 401: No [redacted]" });
  });

  it("are masked in the words of a failed task", async (test) => {
    const message = { messageId: "m", parts: [{ text: "No open-sesame" }] };
    const failed = { statusUpdate: { taskId: "t", status: { ...status("FAILED"), message } } };
    const { error } = await run(await scripted(test, [[WORKING, failed]]), { headers });
    expect(error.message).toBe("TASK_STATE_FAILED: No [redacted]");
  });

  it("follow a redirect only within the origin, and not for ever", async (test) => {
    const other = await listen(test);
    const server = await serve(test, "1.0", hello);
    const moved = (path, to) => {
      server.app.get(path, (_, response) => response.redirect(307, to));
      return run({ url: server.url + path }, { headers });
    };
    expect((await moved("/near.json", "/.well-known/agent-card.json")).answer).toBe("Hello");
    expect((await moved("/far.json", other.url)).ending).toBe("failed protocol");
    expect((await moved("/loop.json", "/loop.json")).ending).toBe("failed protocol");
    expect(other.requests).toEqual([]);
  });
});

describe("the options", () => {
  it("may name the endpoint instead of the origin", async (test) => {
    const { url } = await serve(test, "1.0", hello);
    expect((await run({ url: `${url}/rpc` })).answer).toBe("Hello");
  });

  it.for([
    { url: "localhost:9000" },
    { url: "http://ann:secret@127.0.0.1" },
    { url: "http://127.0.0.1", headers: { "X-Key": "a\nb" } },
  ])("refuse %j", (options) => {
    expect(a2aAgentSchema.safeParse(options).success).toBe(false);
  });
});
