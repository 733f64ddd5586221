import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, it } from "vitest";
import { MAX_BODY_BYTES } from "./limits.ts";
import { configure, say, serve } from "./testing/served.ts";

const bearerToken = "a-token-for-tests";
const sending = (...parts) =>
  JSON.stringify({
    jsonrpc: "2.0",
    id: 1,
    method: "SendMessage",
    params: { message: { messageId: "1", role: "ROLE_USER", parts } },
  });

async function guardedServer(account = {}) {
  const asked = [];
  const agent = async function* ({ text }) {
    asked.push(text);
    yield say("Hello");
  };
  const { url } = await serve(agent, { bearerToken, ...account });
  async function post(changes = {}, body = sending({ text: "Hi" })) {
    const usual = {
      authorization: `Bearer ${bearerToken}`,
      "content-type": "application/json",
      "a2a-version": "1.0",
    };
    const headers = Object.fromEntries(
      Object.entries({ ...usual, ...changes }).filter(([, value]) => value),
    );
    const [response] = await once(request(url, { method: "POST", headers }).end(body), "response");
    return { status: response.statusCode, ...(await json(response)) };
  }
  return { url, asked, post };
}

describe("the server", () => {
  it.each([
    [{ authorization: "" }, 401],
    [{ authorization: "Bearer wrong" }, 401],
    [{ origin: "https://page.example" }, 403],
    [{ origin: "null" }, 403],
    [{ host: "page.example" }, 403],
    [{ host: "page.example@localhost" }, 403],
    [{ "content-type": "text/plain" }, 415],
    [{ "content-type": "" }, 415],
  ])("refuses %j with %i", async (headers, status) => {
    const { post, asked } = await guardedServer();
    expect(await post(headers)).toMatchObject({ status });
    expect(asked).toEqual([]);
  });

  it("says what is wrong with a body, and takes a large one", async () => {
    const { post, asked } = await guardedServer();
    expect(await post({}, sending({ text: "a".repeat(MAX_BODY_BYTES) }))).toMatchObject({
      status: 413,
    });
    expect((await post({}, "{")).error.code).toBe(-32_700);
    expect((await post({}, sending({ text: " " }))).error).toMatchObject({
      code: -32_602,
      message: "The message has no text.",
    });
    expect(await post({}, sending(null))).toMatchObject({ id: 1, error: { code: -32_602 } });
    expect((await post({}, sending({ raw: "aGk=" }))).error.code).toBe(-32_005);
    await post({}, sending({ text: "a".repeat(500_000) }));
    expect(asked.map((text) => text.length)).toEqual([500_000]);
  });

  it("gives each bad request the protocol's own error, and runs none", async () => {
    const { post, asked } = await guardedServer();
    const message = { messageId: "1", role: "ROLE_USER", parts: [{ text: "Hi" }] };
    const send = (changes, configuration?) => ({
      method: "SendMessage",
      params: { message: { ...message, ...changes }, configuration },
    });
    const old = { kind: "message", messageId: "1", parts: [{ kind: "text", text: "Hi" }] };
    const cases = [
      [{ jsonrpc: "1.0", method: "GetTask" }, -32_600],
      [{}, -32_600],
      [{ method: "Dance" }, -32_601],
      [send({ role: undefined }), -32_602],
      [{ ...send({ role: "ROLE_KING" }), method: "SendStreamingMessage" }, -32_602],
      [{ method: "message/send", params: { message: old } }, -32_602, ""],
      [send({ messageId: undefined }), -32_602],
      [send({ contextId: {} }), -32_602],
      [send({ parts: [] }), -32_602],
      [send({ parts: [{}] }), -32_602],
      [send({ parts: [{ text: {} }] }), -32_602],
      [send({ parts: [{ text: "Hi", url: "https://a.example" }] }), -32_602],
      [send({}, { historyLength: -1 }), -32_602],
      [send({}, { returnImmediately: "false" }), -32_602],
      [send({ taskId: "gone" }), -32_001],
      [send({}), -32_009, "2.0"],
      [{ method: "GetTask" }, -32_602],
      [{ method: "GetTask", params: { id: "gone" } }, -32_001, "1.0.1"],
      [{ method: "GetTask", params: { id: "gone", historyLength: -1 } }, -32_602],
      [{ method: "SubscribeToTask", params: { id: "gone" } }, -32_001],
      [{ method: "CancelTask", params: { id: "gone" } }, -32_001],
      [{ method: "ListTasks", params: { historyLength: -1 } }, -32_602],
      [{ method: "ListTasks", params: { pageSize: 1.5 } }, -32_602],
      [{ method: "ListTasks", params: { pageToken: "50" } }, -32_602],
      [{ method: "ListTasks", params: { statusTimestampAfter: "May 1" } }, -32_602],
      [{ method: "ListTaskPushNotificationConfigs", params: { taskId: "t" } }, -32_003],
      [{ method: "GetExtendedAgentCard" }, -32_004],
    ];
    for (const [request, code, version = "1.0"] of cases) {
      const body = JSON.stringify({ jsonrpc: "2.0", id: 7, ...request });
      const reply = await post({ "a2a-version": version }, body);
      expect.soft(reply, body).toMatchObject({ id: 7, error: { code } });
    }
    expect(asked).toEqual([]);
  });

  it("lists tasks by a cursor, and their artifacts only when asked", async () => {
    const { post } = await guardedServer();
    const add = async () => (await post()).result.task.id;
    const list = async (params?) =>
      (await post({}, JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ListTasks", params })))
        .result;
    const ids = [await add(), await add(), await add()];
    const first = await list({ pageSize: 2, includeArtifacts: true });
    await add();
    const second = await list({ pageSize: 2, pageToken: first.nextPageToken });

    expect([...first.tasks, ...second.tasks].map(({ id }) => id)).toEqual(ids.toReversed());
    expect(first.tasks[0].artifacts).toHaveLength(1);
    expect(second.tasks[0]).not.toHaveProperty("artifacts");
    expect(second).toMatchObject({ nextPageToken: "", totalSize: 4 });
    expect((await list()).tasks).toHaveLength(4);
  });

  it("describes itself in its card, and answers to its public name", async () => {
    const skills = [{ id: "shop", name: "Shop", description: "Finds shoes" }];
    const { url, post } = await guardedServer({
      name: "Shoes",
      url: "https://agent.example/",
      skills,
    });
    const headers = { "A2A-Version": "1.0" };
    const card = await (await fetch(`${url}/.well-known/agent-card.json`, { headers })).json();
    expect(card).toMatchObject({
      name: "Shoes",
      skills,
      supportedInterfaces: ["1.0", "0.3"].map((protocolVersion) => ({
        url: "https://agent.example/",
        protocolVersion,
      })),
      capabilities: { streaming: true, extensions: [{ uri: "urn:underway:events:1" }] },
      securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
    });
    expect((await post({ host: "agent.example" })).result.task.status.state).toBe(
      "TASK_STATE_COMPLETED",
    );
  });
});

describe("the config", () => {
  it.each([{ host: "0.0.0.0" }, { host: "127.0.0.1.example" }, { url: "https://agent.example" }])(
    "takes %j only with a token",
    async (account) => {
      await expect(configure(account)).rejects.toThrow('Add a "bearerToken"');
      expect((await configure({ ...account, bearerToken })).accounts).toHaveLength(1);
    },
  );
});
