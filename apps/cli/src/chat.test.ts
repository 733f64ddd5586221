import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { folder, underway } from "./testing/cli.ts";
import { inTerminal } from "./testing/pty.ts";

const path = fileURLToPath(new URL("../fixtures/asking-agent.mjs", import.meta.url));
const agent = { type: "module", path };
const project = (context, config = {}) =>
  folder(context, { "config.json": { agents: { default: agent }, ...config }, "done.txt": "" });
const done = (dir) => readFile(join(dir, "done.txt"), "utf8");

async function open(context) {
  const dir = await project(context);
  const terminal = inTerminal(context, dir);
  await terminal.sees("ctrl+c Exit");
  return { dir, ...terminal };
}

function pipe(context, dir, input, args = [], env = {}) {
  const { child, exited } = underway(context, dir, ["chat", ...args], env);
  child.stdin.end(input);
  return exited;
}

describe.concurrent("in a terminal", () => {
  test("approves one call, denies another, and leaves the terminal as it was", async (context) => {
    const { dir, type, sees, raw } = await open(context);
    type("write first\r");
    await sees("[y] Approve");
    type("y");
    await sees("Did first.");
    type("write second\r");
    await sees("[n] Deny");
    type("n");
    await sees("Skipped second.");
    await sees("· denied by you");
    expect(await done(dir)).toBe("first\n");

    type("hang\r");
    await sees("Still going.");
    type("\x03");
    await sees("Stopped");
    type("\x03");
    await sees("status 0\nmodes restored");
    expect(raw().lastIndexOf("\x1b[?25h")).toBeGreaterThan(raw().lastIndexOf("\x1b[?25l"));
    expect(raw().lastIndexOf("\x1b[?2004l")).toBeGreaterThan(raw().lastIndexOf("\x1b[?2004h"));
  });

  test("shows a tall, risky action whole, and runs it only on a second key", async (context) => {
    const { dir, type, sees, text, raw } = await open(context);
    type("shell tall\r");
    await sees("[y] Approve");
    const command = Array.from({ length: 80 }, (_, line) => `│ echo **${line}** <think>`);
    expect(text()).toContain(command.join("\n"));
    type("yryy");
    await sees("[r] Yes, run it");
    expect(await done(dir)).toBe("");
    type("r");
    await sees("Did tall.");
    expect(await done(dir)).toBe("tall\n");
    expect(raw()).not.toContain("\x1b[2J");
  });

  test("keys typed ahead or pasted approve nothing, and are not lost", async (context) => {
    const { dir, type, sees } = await open(context);
    type("write early\ryay");
    await sees("Approval needed");
    type("y\x1b[200~y\x1b[201~");
    await sees("❯ yayyy");
    type("\t");
    await sees("[n] Deny");
    type("n");
    await sees("Skipped early.");
    expect(await done(dir)).toBe("");
  });

  test("a success fades, and a failure stays until it is dismissed", async (context) => {
    const { type, sees, loses, text } = await open(context);
    type("tools\r");
    await sees("fine_tool");
    await loses("fine_tool");
    expect(text()).toMatch(/bad_tool id: 7.*\n {2}No such row/);
    type("\x0f");
    await sees("id:\n│ 7\n│ No such row");
    type("\x18");
    await loses("bad_tool");
  });

  test("edits a line, takes a paste as one request, and answers a question", async (context) => {
    const { type, sees, text } = await open(context);
    type("oops\x17bc👩‍🚀\x7f\x01a\x05 \x1b[200~one\rtwo\x1b[201~\r");
    await sees('Heard "abc one\\ntwo"');
    type("ask\r");
    await sees("[2] blue");
    type("2\r");
    await sees("Chose blue.");
    expect(text().match(/Heard/g)).toHaveLength(1);
  });

  test("escape sequences stay text, in the answer, the cards and the log", async (context) => {
    const { type, sees, raw } = await open(context);
    type("nasty\r");
    await sees("Before \\u001b[2J\\u001b]0;owned\\u0007 after");
    await sees("log reference");
    await sees("ERROR: ");
    for (const sequence of ["\x1b[2J", "\x1b]", "\x07"]) expect(raw()).not.toContain(sequence);
  });
});

describe("through a pipe", () => {
  test("answers each line in turn, and denies what it cannot ask", async (context) => {
    const dir = await project(context);
    const { status, stdout } = await pipe(context, dir, "write a\n\n/new again\nask\nlast");
    expect(stdout).toMatch(
      /denied, as no approver.*Skipped a\..*New conversation.*"again".*Chose undefined.*"last"/s,
    );
    expect(await done(dir)).toBe("");
    expect(status).toBe(0);
  });

  test("prints no escape sequence, and fails at the end if a run did", async (context) => {
    const dir = await project(context);
    const result = await pipe(context, dir, "nasty\nnext\n", [], { FORCE_COLOR: "1" });
    expect(result.stdout).toContain("Before \\u001b[2J\\u001b]0;owned\\u0007 after");
    expect(result.stdout).toContain('Heard "next"');
    expect(result.stdout + result.stderr).not.toMatch(/[^\P{Cc}\n]/u);
    expect(result.status).toBe(1);
  });

  test("needs none of the config's tokens or ports, and takes an agent by name", async (context) => {
    const host = createServer().listen(0, "127.0.0.1");
    await once(host, "listening");
    context.onTestFinished(() => void host.close());
    const accounts = { default: {}, other: { botToken: "${NOT_SET}" } };
    const dir = await project(context, {
      agents: { mine: agent },
      http: { port: host.address().port },
      channels: { telegram: { accounts } },
    });
    const result = await pipe(context, dir, "hello\n", ["--agent", "mine"]);
    expect(result).toEqual({ status: 0, stdout: 'Heard "hello"\n', stderr: "" });
  });

  test("names the agents that there are", async (context) => {
    const { status, stderr } = await pipe(context, await folder(context), "", ["--agent", "x"]);
    expect(stderr).toBe('There is no agent called "x". Use one of default.\n');
    expect(status).toBe(2);
  });
});
