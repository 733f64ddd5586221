import { recorder } from "@underway/testkit";
import { describe, expect, it, onTestFinished } from "vitest";
import { startHttp } from "./server.ts";

async function serve(handle, method = "POST") {
  const { logs, logger } = recorder();
  const routes = [{ method, path: "/a", handle }];
  const server = await startHttp({ host: "127.0.0.1", port: 0 }, routes, logger);
  onTestFinished(() => server.close());
  const call = (path, init = { method }) => fetch(server.url + path, init);
  return { server, logs, call };
}

describe("the HTTP server", () => {
  it("finds a route by its method and exact path", async () => {
    const { call } = await serve(() => ({ status: 200, body: "Here" }), "GET");
    expect(await (await call("/a?b=c")).text()).toBe("Here");
    expect((await call("/a", { method: "HEAD" })).status).toBe(200);
    expect((await call("/a/")).status).toBe(404);
    const posted = await call("/a", { method: "POST" });
    expect([posted.status, posted.headers.get("allow")]).toEqual([405, "GET"]);
  });

  it("logs what a route throws, and tells the caller nothing of it", async () => {
    const { call, logs } = await serve(() => Promise.reject(new Error("Private")));
    const response = await call("/a");
    expect([response.status, await response.text()]).toEqual([500, ""]);
    expect(logs).toHaveLength(1);
  });

  it("answers a request that is at work when it closes", async () => {
    const { server, call } = await serve(async () => {
      void server.close();
      return { status: 200 };
    });
    expect((await call("/a")).status).toBe(200);
    await server.close();
    await expect(call("/a")).rejects.toThrow("fetch failed");
  });
});
