import { once } from "node:events";
import { createServer } from "node:http";
import { Api } from "grammy";
import { expect, it, onTestFinished } from "vitest";
import { clientOptions } from "./account.ts";
import { classify } from "./errors.ts";

it.for([
  ["refuses", "HTTP/1.1 403 Forbidden\r\n\r\n", /refused to connect to api.test:443 \(HTTP 403\)/],
  ["gives up", "HTTP/1.1 504 Gateway Timeout\r\n\r\n", /refused to connect .* \(HTTP 504\)/],
  ["wants a password", "HTTP/1.1 407 Who\r\n\r\n", /user name and password .*\(HTTP 407\)/],
  ["hangs up", "", /cannot be reached/],
])("a message is not done, and not in doubt, if the proxy %s", async ([, answer, cause]) => {
  const server = createServer().on("connect", (_, socket) => socket.end(answer));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const proxy = `http://127.0.0.1:${server.address().port}`;

  const api = new Api("1:a", clientOptions({ apiRoot: "https://api.test", proxy }));
  const refusal = await api.sendMessage(1, "Hello").catch(classify);
  expect(refusal).toEqual({ kind: "not-done", advice: expect.stringMatching(cause) });
});
