import { silentLogger } from "@underway/core";
import { expect, it } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { webhookRoutes } from "./routes.ts";

const REPLY = { body: '{"statusCode":200}', contentType: "application/json" };
const ACCEPT = { type: "accept", id: "1", payload: {}, mayRepeat: true, ...REPLY };

function post(verdict, store = createMemoryStore()) {
  const webhook = { url: "http://127.0.0.1/hook", verify: () => verdict };
  const [route] = webhookRoutes([{ id: "a", enabled: true, webhook }], store, silentLogger);
  return route.handle({ headers: new Headers(), body: new Uint8Array() });
}

it.each([ACCEPT, { type: "answer", ...REPLY }])("sends the body of an $type", async (verdict) => {
  const headers = { "content-type": "application/json" };
  expect(await post(verdict)).toEqual({ status: 200, body: REPLY.body, headers });
});

it("sends no body for a request that could not be stored", async () => {
  const store = { ...createMemoryStore(), write: () => Promise.reject(new Error("Down")) };
  expect(await post(ACCEPT, store)).toEqual({ status: 503 });
});
