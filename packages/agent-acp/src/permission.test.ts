import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { start } from "./testing/harness.ts";

const outside = realpathSync(mkdtempSync(join(tmpdir(), "underway-permission-")));
const cwd = join(outside, "project");
mkdirSync(join(cwd, "src"), { recursive: true });
execFileSync("git", ["init", "-q", cwd]);
symlinkSync(outside, join(cwd, "out"));
symlinkSync("../new.txt", join(cwd, "dangling"));
symlinkSync(".git/config", join(cwd, "settings"));
symlinkSync("../../src/check.sh", join(cwd, ".git/hooks/pre-commit"));
afterAll(() => rmSync(outside, { recursive: true }));

/** Asks about each call, after its `earlier` updates. Gives its approval, or what the agent heard. */
async function outcomes(calls, options = {}) {
  const { answer, approvals } = await start({ cwd, ...options }).run(
    `for (const [at, { earlier = [], kinds, ...call }] of ${JSON.stringify(calls)}.entries()) {
      const toolCallId = String(at);
      for (const fields of earlier) update("tool_call_update", { toolCallId, ...fields });
      say(await ask({ toolCallId, ...call }, kinds) + " ");
    }`,
    { decide: () => true },
  );
  const heard = answer.trim().split(/\s+/);
  return heard.map((it, at) => approvals.find(({ callId }) => callId === `call-${at + 1}`) ?? it);
}

/** What an approval's prompt shows: its action, and the arguments that are not set aside. */
function promptOf({ args, action: { detailsOnly, ...action } }) {
  const shown = Object.entries(args).filter(([name]) => !detailsOnly.includes(name));
  return { ...Object.fromEntries(shown), ...action };
}

const LINE = "git status --short";
const allowCommands = ["git status"];
const execute = (rawInput, more) => ({ kind: "execute", rawInput, ...more });
const gemini = (text, more) => ({
  kind: "execute",
  title: LINE,
  content: [{ type: "content", content: { type: "text", text } }],
  ...more,
});
const codex = (more) =>
  execute({ turn_id: "1", command: ["/bin/bash", "-lc", LINE], cwd, reason: null, ...more });
const openCode = (...inputs) =>
  execute({ command: LINE }, { earlier: [{ cwd }, ...inputs].map((it) => execute(it)) });
const OPENCODE_OPTIONS = [
  { optionId: "once", kind: "allow_once", name: "Allow once" },
  { optionId: "always", kind: "allow_always", name: "Always allow" },
  { optionId: "reject", kind: "reject_once", name: "Reject" },
];
const codexAdapter = (name) =>
  execute(
    { command: LINE, cwd },
    { kinds: [{ optionId: "allow_once", kind: "allow_once", name }] },
  );
const edit = (path) => ({ kind: "edit", content: [{ type: "diff", path, newText: "x" }] });

const PLAIN = [
  execute({ command: LINE, description: "Look", is_background: false, directory: "." }),
  openCode({ command: LINE, cwd }),
  codex(),
  { ...codex(), kind: "read" },
  execute({ command: LINE.split(" ") }),
  gemini(`[current working directory ${cwd}] (Look)`),
  { kind: "execute", title: `${LINE} [current working directory ${cwd}] (Look)` },
];

describe("a shell command", () => {
  it("runs unasked if it is listed, wherever the agent puts it", async () => {
    expect(await outcomes(PLAIN, { allowCommands })).toEqual(PLAIN.map(() => "allow_once"));
  });

  it("can otherwise be granted as that line in that folder", async () => {
    const scope = { command: LINE, folder: cwd };
    expect(await outcomes(PLAIN)).toMatchObject(PLAIN.map(() => ({ risk: "high", scope })));
  });

  it("is asked about in another folder of the project, which is shown", async () => {
    const calls = [openCode({ command: LINE, workdir: "src" }), gemini("[in src]")];
    const asked = { action: { folder: "src" }, scope: { folder: join(cwd, "src") } };
    expect(await outcomes(calls, { allowCommands })).toMatchObject([asked, asked]);
  });

  it.for([
    ["its arguments", `update("tool_call", first); const answer = asks();`],
    ["its announcement", `const answer = asks(); await pause(); update("tool_call", first);`],
  ])("is judged by its folder when OpenCode's request overtakes %s", async ([, opening]) => {
    const script = (folder) => `
      const call = (rawInput) => ({ toolCallId: "1", kind: "execute", rawInput });
      const first = call({ cwd: ${JSON.stringify(cwd)} });
      const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
      const asks = () => ask(call({ command: "${LINE}" }), ${JSON.stringify(OPENCODE_OPTIONS)});
      ${opening}
      await pause();
      update("tool_call_update", call({ command: "${LINE}", workdir: "${folder}" }));
      say(await answer);`;
    const { run } = start({ cwd, allowCommands });
    expect(await run(script("."))).toMatchObject({ answer: "once", approvals: [] });
    expect(await run(script("src"), { decide: () => false })).toMatchObject({
      answer: "reject",
      approvals: [{ action: { folder: "src" } }],
    });
  });

  it("is asked about each time if more than the line may run", async () => {
    const calls = [
      execute({ command: LINE, env: { PATH: "." } }),
      execute({ command: LINE, is_background: true }),
      execute({ command: LINE, directory: "out" }),
      execute({ command: LINE, cwd, workdir: "src" }),
      openCode(),
      codexAdapter("Yes, just this once"),
      codex({ reason: "command failed; retry without sandbox?" }),
      codex({ additional_permissions: { network: true } }),
      { ...codex({ reason: "retry" }), kind: "read" },
      gemini(`[current working directory ${cwd}]`, { kinds: ["allow_once", "reject_once"] }),
      gemini(`[current working directory ${cwd}] [background]`),
      gemini("[in .] (/../..] (Look)"),
      { kind: "execute", title: `git status [in .] (\nother # [in ${cwd}] (Look)` },
      { kind: "execute", title: LINE },
    ];
    const asked = calls.map(() => ({ risk: "high", once: true }));
    expect(await outcomes(calls, { allowCommands })).toMatchObject(asked);
  });

  it("that leaves Codex's sandbox can be granted, but no list or rule covers it", async () => {
    const rules = { allowCommands, policy: { "*": "allow" } };
    expect(await outcomes([codexAdapter("Yes, proceed")], rules)).toMatchObject([
      {
        risk: "high",
        reason: "It may run outside the agent's sandbox",
        scope: { command: LINE, folder: cwd },
        once: undefined,
      },
    ]);
  });

  it("is shown as its line alone, wherever the agent puts it", async () => {
    const prompts = (await outcomes(PLAIN)).map(promptOf);
    expect(prompts).toEqual(PLAIN.map(() => ({ command: LINE })));
  });

  it("is shown with whatever else it asks for, even in an earlier update", async () => {
    const calls = [
      openCode({ command: LINE, cwd, env: { PATH: "." } }),
      execute({ command: LINE, is_background: true, cwd: outside, workdir: "src" }),
      { ...gemini("https access to example.com"), rawInput: { command: LINE } },
    ];
    expect((await outcomes(calls)).map(promptOf)).toEqual([
      { command: LINE, env: { PATH: "." } },
      { command: LINE, folder: `${outside}, src`, is_background: true },
      { command: LINE, details: "https access to example.com" },
    ]);
  });

  it("is not taken for a listed one in another program or tool", async () => {
    const calls = [
      execute({ command: ["./bash", "-c", LINE] }),
      { kind: "other", rawInput: { command: LINE } },
    ];
    const asked = calls.map(() => ({ risk: "high" }));
    expect(await outcomes(calls, { allowCommands })).toMatchObject(asked);
  });
});

describe("an edit", () => {
  it("can be granted for the project's folder", async () => {
    const calls = ["src/cart.js", join(cwd, "new/file.js"), ".gitignore"].map(edit);
    const asked = calls.map(() => ({ risk: "medium", scope: { folder: cwd } }));
    expect(await outcomes(calls)).toMatchObject(asked);
  });

  it("is high risk beyond it, and no grant or rule covers that", async () => {
    const calls = [
      ...["../outside.txt", "out/a", "out/../a", "dangling", "~/a", `${cwd}-2/a`].map(edit),
      ...[".git/hooks/pre-push", ".GIT/config", "settings", "src/check.sh", "a/.git"].map(edit),
      ...["opencode.json", ".gemini/settings.json", ".github/workflows/a.yml", ".envrc"].map(edit),
      { ...edit("a"), rawInput: { file_path: "../a" } },
      { ...edit("a"), rawInput: { changes: { a: { move_path: "../a" } } } },
      { ...edit("a"), rawInput: { turn_id: "1", grant_root: "/" } },
      { kind: "read", locations: [{ path: outside }] },
    ];
    const asked = calls.map(() => ({ risk: "high", once: true }));
    expect(await outcomes(calls, { policy: { "*": "allow" } })).toMatchObject(asked);
  });

  it("is shown as a path and one diff, with only what those do not say", async () => {
    const path = join(cwd, "src/a.js");
    const change = (rawInput, more) => ({
      kind: "edit",
      title: "a.js: x => y",
      content: [{ type: "diff", path, oldText: "  x\n", newText: "  y\n" }],
      locations: [{ path }],
      rawInput,
      ...more,
    });
    const earlier = [{ rawInput: { filePath: path, oldString: "x", newString: "y" } }];
    const repeats = [
      change(),
      change({ file_path: "src/a.js", old_string: "x", new_string: "y", replace_all: false }),
      change({ filepath: path, diff: "--- a\n+++ a\n@@ -1 +1 @@\n-x\n+y\n" }, { earlier }),
    ];
    const more = { file_path: "b", content: "z", diff: "@@\n-x\n+z", replaceAll: true, mode: 7 };
    const moved = change({}, { locations: [{ path: "old.js" }] });
    const changes = [{ path: "src/a.js", diff: "@@ -1,1 +1,1 @@\n-  x\n+  y" }];
    expect((await outcomes([...repeats, change(more), moved])).map(promptOf)).toEqual([
      ...repeats.map(() => ({ changes })),
      { changes, ...more },
      { changes, path: "old.js" },
    ]);
  });

  it("cannot be granted if it names no file", async () => {
    expect(await outcomes([{ kind: "edit" }])).toMatchObject([{ once: true }]);
  });
});

it("a policy goes by a tool's name, and then by its kind", async () => {
  const policy = { "*": "block", edit: "allow", "patch_*": { action: "confirm", risk: "low" } };
  const calls = [edit("a"), { ...edit("a"), name: "write" }, { ...edit("a"), name: "patch_a" }];
  expect(await outcomes([...calls, PLAIN[0]], { policy, allowCommands })).toMatchObject([
    "allow_once",
    "allow_once",
    { risk: "low" },
    "reject_once",
  ]);
});
