import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { callTool, isRunning } from "../testing/call-tool.ts";
import { node, setUp } from "../testing/mcp.ts";

const require = createRequire(import.meta.url);
const EVERYTHING = require.resolve("@modelcontextprotocol/server-everything/dist/index.js");
const FILESYSTEM = require.resolve("@modelcontextprotocol/server-filesystem/dist/index.js");
const AWKWARD = fileURLToPath(new URL("../../fixtures/awkward-server.mjs", import.meta.url));
const HTTP = fileURLToPath(new URL("../../fixtures/everything-on-loopback.mjs", import.meta.url));
const LONG = "trigger-long-running-operation";

async function serveHttp(port = 0) {
  const child = spawn(process.execPath, [HTTP, String(port)]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const [line] = await once(child.stdout, "data");
  return { child, port: Number(String(line)) };
}

async function expectProgressBar(tools) {
  const bar = [];
  const result = await callTool(tools[LONG], { duration: 0.06, steps: 3 }, ({ progress, total }) =>
    bar.push(`${progress}/${total}`),
  );
  expect(result).toContain("completed");
  expect(bar).toEqual(["1/3", "2/3", "3/3"]);
}

describe("the reference servers", { timeout: 20_000 }, () => {
  it("server-everything works over stdio, and gets none of our secrets", async () => {
    vi.stubEnv("BOT_TOKEN", "hidden");
    onTestFinished(() => void vi.unstubAllEnvs());
    const tools = await setUp({ s: { ...node(EVERYTHING), env: { OWN: "given" } } }).begin();

    await expectProgressBar(tools);
    expect(tools.echo.input.jsonSchema.required).toEqual(["message"]);
    expect(await callTool(tools["get-tiny-image"])).toContain("[An image.]");
    // It calls itself read-only.
    expect(tools["get-env"].policy({})).toMatchObject({ action: "confirm", risk: "medium" });
    const environment = JSON.parse(await callTool(tools["get-env"]));
    expect(environment.OWN).toBe("given");
    expect(environment).not.toHaveProperty("BOT_TOKEN");
  });

  it("server-filesystem writes at high risk, and its refusal fails the call", async () => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), "underway-mcp-")));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const tools = await setUp({ s: { ...node(FILESYSTEM, "."), cwd: folder } }).begin();

    expect(tools.write_file.policy({})).toMatchObject({ action: "confirm", risk: "high" });
    await callTool(tools.write_file, { path: join(folder, "a"), content: "hello" });
    expect(readFileSync(join(folder, "a"), "utf8")).toBe("hello");
    const missing = { path: join(folder, "b") };
    await expect(callTool(tools.read_text_file, missing)).rejects.toThrow("ENOENT");
  });

  it("server-everything works over HTTP, dies in a call, and is reached again", async () => {
    const { child, port } = await serveHttp();
    const url = `http://127.0.0.1:${port}/mcp`;
    const { begin, log } = setUp({
      s: { url, headers: { Authorization: "Bearer letmein" } },
      keyless: { url },
    });
    const tools = await begin();
    expect(log).toContainEqual(
      expect.objectContaining({ server: "keyless", reason: expect.stringContaining("HTTP 401") }),
    );
    await expectProgressBar(tools);

    const call = callTool(tools[LONG], { duration: 60, steps: 3000 }, () => child.kill("SIGKILL"));
    await expect(call).rejects.toThrow('The MCP server "s" has stopped');
    await serveHttp(port);
    expect(await callTool((await begin()).echo, { message: "back" })).toBe("Echo: back");
  });
});

describe("a server", { timeout: 20_000 }, () => {
  it("is started once for all runs, and ended with its children", async () => {
    const { mcp, begin, logged } = setUp({ s: node(AWKWARD) });
    const [first] = await Promise.all([begin(), begin()]);
    const pids = [await callTool(first.pid), await callTool(first.helper)];
    expect(await callTool((await begin()).pid)).toBe(pids[0]);
    expect(logged("started")).toBe(1);
    expect(pids.map(isRunning)).toEqual([true, true]);

    await mcp.close();
    expect(pids.map(isRunning)).toEqual([false, false]);
    expect(await begin()).toEqual({});
  });

  it("that cannot start is logged and left out", async () => {
    const { begin, log } = setUp({
      missing: { command: "underway-no-such-program" },
      crashing: node("-e", "process.exit(7)"),
      s: node(AWKWARD),
    });
    expect(await callTool((await begin()).structured)).toBe('{"n":1}');
    expect(log.filter(({ reason }) => reason)).toMatchObject([
      { server: "missing", reason: expect.stringContaining("no such program") },
      { server: "crashing", reason: "it exited with status 7" },
    ]);
  });

  it("that never answers holds up neither Stop nor, for ever, a run", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const { mcp, begin, log } = setUp({ s: { command: "sleep", args: ["60"] } });
    const stopper = new AbortController();
    const [stopped, patient] = [mcp.tools(stopper), begin()];
    stopper.abort(new Error("Stopped"));
    await expect(stopped).rejects.toThrow("Stopped");

    await vi.advanceTimersByTimeAsync(30_000);
    expect(await patient).toEqual({});
    expect(log).toMatchObject([{ reason: "it did not answer in 30 s" }]);
  });

  it.each([
    ["die", "it exited with status 3"],
    ["huge", "it sent a message of over 10 MiB"],
  ])("lost to %s fails its calls, and is started for the next run", async (name, reason) => {
    const { begin } = setUp({ s: node(AWKWARD) });
    const tools = await begin();
    const pid = await callTool(tools.pid);
    await expect(callTool(tools[name])).rejects.toThrow(`has stopped: ${reason}.`);
    await expect(callTool(tools.pid)).rejects.toThrow("has stopped");
    const next = await callTool((await begin()).pid);
    expect(next).not.toBe(pid);
    expect(await callTool(tools.pid)).toBe(next);
  });

  it("is told of Stop, and serves on", async () => {
    const { begin, logged } = setUp({ s: node(AWKWARD) });
    const tools = await begin();
    const stopper = new AbortController();
    const call = tools.hang.run({}, { signal: stopper.signal, update() {} });
    await expect.poll(() => logged("hanging")).toBe(1);
    stopper.abort(new Error("Stopped"));
    await expect(call).rejects.toThrow(/^Stopped$/);
    await expect.poll(() => logged("cancelled")).toBe(1);
    expect(isRunning(await callTool(tools.pid))).toBe(true);
  });

  it("has its tools named within the providers' rules, each once", async () => {
    const tools = await setUp({ s: node(AWKWARD) }).mcp.tools(new AbortController());
    const names = tools.map(({ name }) => name);
    for (const name of names) expect(name).toMatch(/^mcp__s__[\w-]{1,56}$/);
    expect(new Set(names).size).toBe(names.length);
    const results = await Promise.all(tools.slice(-3).map((tool) => callTool(tool)));
    expect(results).toEqual(["dot", "slash", "long name"]);
  });

  it("has only the images passed on that models take, and the others named", async () => {
    const { pictures } = await setUp({ s: node(AWKWARD) }).begin();
    const types = [];
    const addImage = ({ mediaType }) => types.push(mediaType.replace("image/", ""));
    const text = await pictures.run({}, { signal: new AbortController().signal, addImage });
    expect(types).toEqual(["gif", "png", "png", "png", "png"]);
    expect(text.match(/Left out: image \S+/g)).toHaveLength(3);
  });

  it("floods neither the model nor the log", async () => {
    const { begin, log } = setUp({ s: node(AWKWARD) });
    const tools = await begin();
    await callTool(tools.chatter);
    expect((await callTool(tools.long)).length).toBeLessThan(40_100);
    await expect.poll(() => log.at(-1).message).toContain("is not logged");
    expect(log).toHaveLength(101);
  });
});
