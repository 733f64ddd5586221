import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { resolveSettings } from "@underway/core";
import { view } from "@underway/core/view";
import { describe, expect, it } from "vitest";
import { MAX_SAVED_FILES } from "./limits.ts";
import { saveFile } from "./saved-files.ts";
import { usableAuthMethod } from "./sign-in.ts";
import { start, tempFolder } from "./testing/harness.ts";

const like = (LIKE, env = {}, options = {}) => start({ env: { LIKE, ...env }, ...options });
const KEY = { OPENAI_API_KEY: "key" };
const METHODS = "say(received.map(({ method }) => method).join(' '))";
const ending = (run, locale = "en") =>
  view(run, { settings: resolveSettings({ locale }), now: 0 })
    .find(({ kind }) => kind === "ending")
    ?.lines.map(({ text }) => text)
    .join("\n");
const deny = { decide: () => false };

describe("signing in", () => {
  it("uses the configured key, and then keeps the saved session", async () => {
    const state = { acpSessionId: "old" };
    const { answer } = await like("codex", KEY).run(METHODS, { state });
    expect(answer).toBe("initialize session/load authenticate session/load session/prompt");
    expect(state.acpSessionId).toBe("old");
  });

  it("fails as auth without a key, and forgets nothing", async () => {
    const state = { acpSessionId: "old" };
    expect((await like("codex").run("", { state })).end.error.kind).toBe("auth");
    expect(state).toEqual({ acpSessionId: "old" });
  });

  it.each([
    [{ id: "openai-api-key" }, true],
    [{ id: "key", vars: [{ name: "OPENAI_API_KEY" }, { name: "ORG", optional: true }] }, true],
    [{ id: "openai", description: "Needs the `OPENAI_API_KEY` variable" }, true],
    [{ id: "openai-api-key", type: "terminal" }, false],
    [{ id: "codex-api-key" }, false],
    [{ id: "oauth-personal" }, false],
  ])("with %j is possible: %s", (method, isUsable) => {
    expect(usableAuthMethod([method], KEY) !== undefined).toBe(isUsable);
  });
});

describe("a file that is no text or image", () => {
  const zip = { name: "../$(x) logs.zip", mediaType: "application/zip", data: btoa("PK\0\0") };

  it("is saved in the project and linked, unseen by git", async () => {
    const cwd = tempFolder();
    execFileSync("git", ["init", "-q"], { cwd });
    const { answer } = await like("opencode", {}, { cwd }).run("say(JSON.stringify(heard[0]))", {
      request: { attachments: [zip] },
    });
    const [, note, link] = JSON.parse(answer);
    const path = fileURLToPath(link.uri);
    expect(link).toEqual({
      type: "resource_link",
      uri: link.uri,
      name: expect.stringMatching(/^[\w.-]+logs\.zip$/),
    });
    expect(note.text).toContain(path);
    expect(dirname(path)).toBe(join(cwd, ".underway-files"));
    expect(readFileSync(path, "latin1")).toBe("PK\0\0");
    expect(String(execFileSync("git", ["status", "--short"], { cwd }))).toBe("");
  });

  it("replaces the oldest when there are too many", async () => {
    const cwd = tempFolder();
    for (let count = 0; count <= MAX_SAVED_FILES; count++) await saveFile(cwd, zip);
    const names = readdirSync(join(cwd, ".underway-files"));
    expect(names.filter((name) => name.endsWith(".zip"))).toHaveLength(MAX_SAVED_FILES);
  });

  it("is never written through a link, and both sides are told", async () => {
    const [cwd, outside] = [tempFolder(), tempFolder()];
    symlinkSync(outside, join(cwd, ".underway-files"));
    const { answer, end } = await start({ cwd }).run("say(heard[0][1].text)", {
      request: { attachments: [zip] },
    });
    expect(answer).toMatch(/could not be saved for you: .* is a link/);
    expect(end).toMatchObject({ outcome: "completed", hint: "unsupported_file" });
    expect(readdirSync(outside)).toEqual([]);
  });
});

describe("a session", () => {
  it("is stored before its first turn, and resumed after a kill", async () => {
    const state = {};
    let saved;
    const saveState = async () => void (saved = structuredClone(state));
    await like("qwen").run('process.kill(process.pid, "SIGKILL")', { state, saveState });
    const { answer } = await like("qwen").run(METHODS, { state: saved });
    expect(answer).toBe("initialize session/resume session/prompt");
  });

  it("points to /new when it fails twice in a row", async () => {
    const { run } = start();
    const state = {};
    const endings = [];
    for (const script of ["throw Error()", "", "throw Error()", "throw Error()"]) {
      endings.push(ending(await run(script, { state })).includes("/new"));
    }
    expect(endings).toEqual([false, false, false, true]);
  });
});

describe("a denial", () => {
  const ASK = 'say("Testing."); await ask({ toolCallId: "1", kind: "execute" });';

  it.each([
    ["codex", 'return { stopReason: "cancelled" }'],
    ["opencode", 'update("tool_call_update", { toolCallId: "1", status: "failed" })'],
  ])("that ends the turn of %s says so", async (name, then) => {
    const run = await like(name, KEY).run(ASK + then, deny);
    expect(ending(run)).toBe(
      "🚫 The call was denied, so the agent stopped. Tell it what to do instead.",
    );
    expect(ending(run, "de")).toContain("abgelehnt");
  });

  it.each([
    ["Codex", 'return { stopReason: "cancelled" }'],
    ["OpenCode", ""],
    [
      "one that tries another call",
      `const both = [cancelled(), ask({ toolCallId: "2" })];
      if ((await Promise.all(both))[1] === "cancelled") return { stopReason: "cancelled" }`,
    ],
    [
      "one that begins a call unasked",
      'update("tool_call", { toolCallId: "2" }); await cancelled(); throw Error("Aborted")',
    ],
  ])("gives its words to %s as the run's next prompt", async (_, then) => {
    const { run } = start({ env: { ON_PLAIN_PROMPT: 'say(heard[1][0].text, "next")' } });
    const decide = (__, { onFeedback }) => onFeedback("/tmp is better");
    const shown = await run(ASK + then, { decide });
    expect(shown.answer).toBe('Testing.\n\nThe user denied "execute", and wrote:\n/tmp is better');
    expect([shown.approvals.length, ending(shown)]).toEqual([1, undefined]);
  });

  it("adds nothing to the agent's own reply", async () => {
    expect(ending(await start().run(`${ASK} say("I will leave it.")`, deny))).toBeUndefined();
  });
});

describe("Qwen Code's question", () => {
  const question = (changes = {}, name = "Submit") =>
    `say(JSON.stringify(await request("session/request_permission", ${JSON.stringify({
      options: [
        { optionId: "proceed_once", name, kind: "allow_once" },
        { optionId: "cancel", name: "Cancel", kind: "reject_once" },
      ],
      toolCall: {
        toolCallId: "1",
        title: "Ask user 1 question",
        kind: "think",
        rawInput: {
          questions: [
            {
              question: "Round?",
              options: [{ label: "Up", description: "Always" }, { label: "Down" }],
            },
          ],
        },
        ...changes,
      },
    })})))`;

  it("is asked with buttons, and cancelled if nobody answers", async () => {
    const { run } = like("qwen");
    const state = {};
    const { questions, approvals, answer } = await run(question(), { state, answers: ["Up"] });
    expect(questions).toEqual([{ text: "Round?\n• Up: Always", options: ["Up", "Down"] }]);
    expect(approvals).toEqual([]);
    expect(JSON.parse(answer)).toMatchObject({
      outcome: { optionId: "proceed_once" },
      answers: { 0: "Up" },
    });
    expect((await run(question(), { state })).answer).toContain('"cancel"');
  });

  it("is not taken for another call that has questions", async () => {
    const script = `${question({ kind: "execute" })}; ${question({}, "Allow")}`;
    const { questions, approvals } = await like("qwen").run(script, deny);
    expect([questions.length, approvals.length]).toEqual([0, 2]);
  });
});

describe("a to-do call", () => {
  const todo = (changes) =>
    `say(await ask(${JSON.stringify({ toolCallId: JSON.stringify(changes), title: "Set 2 todo(s)", kind: "other", content: [], locations: [], ...changes })}));`;

  it("of OpenCode is the plan", async () => {
    const { plan, tools } = await like("opencode").run(`
      const call = { toolCallId: "1", title: "todowrite", kind: "other", locations: [] };
      update("tool_call", { ...call, rawInput: {} });
      update("tool_call_update", { ...call, rawInput: { todos: [{ content: "Fix", status: "in_progress" }] } });
      update("tool_call_update", { toolCallId: "1", title: "1 todos", status: "completed" });`);
    expect(plan).toEqual([{ text: "Fix", status: "in_progress" }]);
    expect(tools).toEqual([]);
  });

  it("of Gemini CLI takes no press, unlike any other call with its title", async () => {
    const others = [
      { kind: "execute" },
      { rawInput: { command: "make" } },
      { locations: [{ path: "/a" }] },
      { content: [{ type: "diff", path: "/a", newText: "" }] },
      { _meta: { "gemini-cli": { mcp: { server_name: "files" } } } },
      { title: "Set 2 todo(s); make" },
    ];
    const { answer, approvals } = await like("gemini").run(
      [{}, ...others].map(todo).join(""),
      deny,
    );
    expect(answer).toMatch(/^allow_once\s*reject_once/);
    expect(approvals).toHaveLength(others.length);
    expect((await start().run(todo({}), deny)).approvals).toHaveLength(1);
  });
});

it("skips malformed items and optional fields", async () => {
  const { end, tools, plan } = await start().run(`
    update("tool_call", { toolCallId: "1", title: "Read", kind: 7, content: [{ type: "diff" }, null],
      locations: [{ path: null }, { path: "/a" }] });
    update("plan", { entries: [{ content: null }, { content: "Fix", status: "pending" }] });`);
  expect(end.outcome).toBe("completed");
  expect(tools[0].args).toEqual({ path: "/a" });
  expect(plan).toEqual([{ text: "Fix", status: "pending" }]);
});

it("says what each agent's calls ran and changed", async () => {
  const cwd = tempFolder();
  const path = join(cwd, "src/a.js");
  const diff = (fields) => [{ type: "diff", path, oldText: "x", newText: "y", ...fields }];
  const edit = { kind: "edit", locations: [{ path }] };
  const done = { status: "completed" };
  const output = { terminal_output_delta: { data: "FAIL" } };
  const calls = [
    [{ kind: "execute", rawInput: { command: "make" } }, { _meta: output }, { status: "failed" }],
    [{ kind: "execute", title: "ls" }, done],
    [edit, { ...done, content: diff({ path: "a.js" }) }],
    [
      { ...edit, asks: true, content: diff({ oldText: "w\nx\n", newText: "w\ny\n" }) },
      { ...done, content: diff() },
    ],
    [{ ...edit, kind: "delete" }, done],
    [{ ...edit, content: diff() }, { status: "failed" }],
    [{ ...edit, kind: "read" }, done],
  ];
  const ends = [];
  await start({ cwd }).run(
    `for (const [at, updates] of ${JSON.stringify(calls)}.entries())
      for (const { asks, ...fields } of updates) {
        const call = { toolCallId: String(at), ...fields };
        await (asks ? ask(call) : update("tool_call_update", call));
      }`,
    { decide: () => true, onEvent: (it) => it.type === "tool_execution_end" && ends.push(it) },
  );
  expect(ends.map(({ command, changes }) => command ?? changes)).toEqual([
    "make",
    "ls",
    [{ path: "src/a.js", diff: "@@ -1,1 +1,1 @@\n-x\n+y" }],
    [{ path: "src/a.js", diff: "@@ -1,2 +1,2 @@\n w\n-x\n+y" }],
    [{ path: "src/a.js" }],
    undefined,
    undefined,
  ]);
  expect(ends[0].error).toBe("FAIL");
});

describe("tokens", () => {
  const STEP =
    'update("agent_message_chunk", { content: { type: "text", text: "" }, _meta: { usage: { inputTokens: 10, outputTokens: 1 } } });';
  const CALL = 'update("tool_call", { toolCallId: "1", title: "Read" });';
  const TOTAL = 'return { stopReason: "end_turn", usage: { inputTokens: 7, outputTokens: 3 } }';

  it.each([
    ["qwen", 20, STEP + CALL + STEP],
    ["opencode", 0, CALL + TOTAL],
    ["opencode", 7, TOTAL],
    ["gemini", 7, CALL + TOTAL],
  ])("of %s are the whole run's or none: %i", async (name, tokens, script) => {
    expect((await like(name).run(script)).usage.inputTokens).toBe(tokens);
  });
});
