import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import {
  createMcpHandler,
  UrlElicitationRequiredError,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { shop } from "../../fixtures/shop-server.mjs";
import { callTool } from "../testing/call-tool.ts";
import { listen, node, setUp } from "../testing/mcp.ts";

const SHOP = fileURLToPath(new URL("../../fixtures/shop-server.mjs", import.meta.url));
const SKIP = "⏭️";

const modern = (legacy, onPay?) => listen(createMcpHandler(() => shop(onPay), { legacy }).fetch);

/** A server of 2025, with sessions. `before` may answer a request in its place. */
async function withSessions({ create = shop, refusal = [404, ""], before = () => {} } = {}) {
  const sessions = new Map();
  const options = await listen(async (request, method) => {
    const early = before(method, sessions);
    if (early) return early;
    if (method !== "initialize") {
      const known = sessions.get(request.headers.get("mcp-session-id"));
      return known?.handleRequest(request) ?? new Response(refusal[1], { status: refusal[0] });
    }
    const id = randomUUID();
    sessions.set(
      id,
      new WebStandardStreamableHTTPServerTransport({ sessionIdGenerator: () => id }),
    );
    await create().connect(sessions.get(id));
    return sessions.get(id).handleRequest(request);
  });
  return { options, sessions };
}

function person(...answers) {
  const asked = [];
  return { asked, ask: async ({ text }) => answers[asked.push(text) - 1] };
}

describe.each([
  ["only 2026-07-28, over stdio", () => node(SHOP)],
  ["only 2026-07-28, over HTTP", () => modern("reject")],
  ["both, over HTTP", () => modern("stateless")],
  ["only 2025, over HTTP", async () => (await withSessions()).options],
])("a server that speaks %s", { timeout: 60_000 }, (_, start) => {
  it("puts each question to the run whose call raised it", async () => {
    const { begin } = setUp({ s: await start() });
    const [ann, bob, away] = [person("38", "red"), person("large", "44", SKIP), person()];
    const runs = await Promise.all([ann, bob, away].map(({ ask }) => begin(ask)));
    const orders = ["shoes", "boots", "hats"].map((item, at) => callTool(runs[at].order, { item }));
    expect(await Promise.all(orders)).toEqual(["shoes, 38, red", "boots, 44, black", "cancel"]);
    expect(ann.asked).toEqual(["s: Which shoes?\nsize", "colour"]);
    expect(bob.asked[0]).toBe("s: Which boots?\nsize");
  });
});

describe("a question", { timeout: 60_000 }, () => {
  it("from a program of 2025 is asked, unless it could be for another chat", async () => {
    const { begin, log } = setUp({ s: node(SHOP, "serve") });
    const [ann, bob] = [person("38", "red"), person()];
    const runs = [await begin(ann.ask), await begin(bob.ask)];
    expect(await callTool(runs[0].order, { item: "shoes" })).toBe("shoes, 38, red");
    const both = await Promise.all(runs.map(({ order }) => callTool(order, { item: "hats" })));
    expect(both).toEqual(["cancel", "cancel"]);
    expect([ann.asked.length, bob.asked.length]).toEqual([2, 0]);
    expect(log.at(-1).message).toContain("could not be matched to one run");
  });

  it("may take longer than a server may be silent", async () => {
    const paying = vi.fn(() => new Promise(() => {}));
    const wait = () => vi.advanceTimersByTime(6 * 60_000);
    const tools = await setUp({ s: await modern("reject", paying) }).begin(async () => {
      wait();
      return "40";
    });
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    expect(await callTool(tools.order, { item: "shoes" })).toBe("shoes, 40, 40");
    const call = callTool(tools.pay, { item: "shoes" });
    wait();
    await expect(call).rejects.toThrow("it was silent for 5 minutes");
  });

  it("shows the web page that a call needs, and leaves the next call to the model", async () => {
    const page = { mode: "url", elicitationId: "1", message: "Sign in", url: "https://a.example/" };
    const signIn = vi.fn(() => Promise.reject(new UrlElicitationRequiredError([page])));
    const { options } = await withSessions({ create: () => shop(signIn) });
    const ann = person("✅", "❌");
    const { pay } = await setUp({ s: options }).begin(ann.ask);
    await expect(callTool(pay, { item: "a" })).rejects.toThrow("Call it again once they are done");
    await expect(callTool(pay, { item: "a" })).rejects.toThrow("did not agree");
    expect(ann.asked[0]).toBe("s: Sign in\nhttps://a.example/");
    expect(signIn).toHaveBeenCalledTimes(2);
  });
});

describe("an HTTP server", { timeout: 60_000 }, () => {
  it.each([500, 202, 403])("that answers the new greeting with %i gets the old", async (status) => {
    const before = (method) => method === "server/discover" && new Response(null, { status });
    const { pay } = await setUp({ s: (await withSessions({ before })).options }).begin();
    expect(await callTool(pay, { item: "a" })).toBe("Paid for a");
  });

  it("of 2026-07-28 outlives the check that follows a failed call", async () => {
    const handler = createMcpHandler(() => shop(), { legacy: "reject" });
    const methods = [];
    const options = await listen((request, method) =>
      methods.push(method) === 3 ? new Response("", { status: 503 }) : handler.fetch(request),
    );
    const { begin, log } = setUp({ s: options });
    const { pay } = await begin();
    await expect(callTool(pay, { item: "a" })).rejects.toThrow("HTTP 503");
    await expect.poll(() => methods[3]).toBe("server/discover");
    expect(await callTool(pay, { item: "b" })).toBe("Paid for b");
    expect(log.map(({ message }) => message)).not.toContain("An MCP server stopped");
  });

  it.each([
    [404, ""],
    [400, "Bad Request: No valid session ID provided"],
  ])("that forgets its session (%i) gets one new one, and each call once", async (...refusal) => {
    const paid = [];
    const create = () => shop((item) => paid.push(item));
    const { options, sessions } = await withSessions({ create, refusal });
    const { pay } = await setUp({ s: options }).begin();
    await callTool(pay, { item: "a" });
    sessions.clear();
    await Promise.all(["b", "c", "d"].map((item) => callTool(pay, { item })));
    expect([new Set(paid).size, paid.length, sessions.size]).toEqual([4, 4, 1]);
  });

  it("that forgets its session in the middle of a call is not sent that call again", async () => {
    const paid = [];
    const create = () =>
      shop(async (item) => {
        if (paid.push(item) > 1) return;
        sessions.clear();
        await callTool(pay, { item: "b" });
        await new Promise(() => {});
      });
    const { options, sessions } = await withSessions({ create });
    const { pay } = await setUp({ s: options }).begin();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const call = callTool(pay, { item: "a" }).catch(({ message }) => message);
    await vi.waitFor(() => expect(paid).toHaveLength(2), { timeout: 30_000 });
    vi.advanceTimersByTime(5000);
    expect(await call).toContain("has stopped: its session expired");
    expect(paid).toEqual(["a", "b"]);
  });

  it("that forgets every session fails the call", async () => {
    const before = (method, sessions) => (method === "tools/call" ? sessions.clear() : undefined);
    const { pay } = await setUp({ s: (await withSessions({ before })).options }).begin();
    await expect(callTool(pay, { item: "a" })).rejects.toThrow("forgets each session");
  });
});
