import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { createTools } from "../builtins/catalog.ts";
import { MAX_OUTPUT_CHARS } from "./limits.ts";
import { Workspace } from "./workspace.ts";

const top = mkdtempSync(join(tmpdir(), "underway-tools-"));
afterAll(() => rmSync(top, { recursive: true }));

for (const [path, content] of Object.entries({
  "work-other/secret.txt": "SECRET",
  "work/.env": "SECRET",
  "work/src/.ENV.local": "SECRET",
  "work/config.json": "SECRET",
  "work/state/db": "SECRET",
  "work/..notes": "one\r\ntwo\r\nthree\r\n",
  "work/src/a.ts": "const Needle = 1;\n",
  "work/node_modules/x/b.ts": "needle",
  "odd/image.png": Buffer.from([137, 80, 0, 1]),
  "odd/utf16.txt": Buffer.from("\uFEFFnaïve", "utf16le"),
  "odd/huge.log": `${"x".repeat(999)}\n`.repeat(9000),
  "odd/keys.conf": `${"a=1 ".repeat(70)}key hunter2-Zq81xKp0-secret`,
  "odd/one-line.js": `x${"😀".repeat(50_000)}`,
  [`odd/${"a".repeat(60)}`]: `${"a".repeat(60)}!`,
})) {
  mkdirSync(dirname(join(top, path)), { recursive: true });
  writeFileSync(join(top, path), content);
}
for (const [link, target] of Object.entries({
  alias: "work",
  "work/out-file": "../work-other/secret.txt",
  "work/out-dir": "../work-other",
  "work/dangling": "../work-other/missing",
  "work/env-link": ".env",
  "work/config-link": "config.json",
  "work/in-link.ts": "src/a.ts",
  "work/src/up": "..",
  "work/loop": "loop",
})) {
  symlinkSync(target, join(top, link));
}
execFileSync("mkfifo", [join(top, "odd/pipe")]);

function toolsIn(folder) {
  const protectedPaths = [join(top, "alias/config.json"), join(top, "work/state")];
  const workspace = new Workspace(join(top, folder), protectedPaths);
  return (name, input) =>
    createTools([name], workspace)[0].run(input, { signal: new AbortController().signal });
}
const call = toolsIn("alias");
const callOdd = toolsIn("odd");

describe("the workspace", () => {
  it.each([
    "../work-other/secret.txt",
    "../work-other/missing",
    join(top, "work-other/secret.txt"),
    "out-file",
    "out-dir/secret.txt",
    "out-dir/missing",
    "dangling",
    ".env",
    "src/.ENV.local",
    "env-link",
    "config.json",
    "config-link",
    "src/up/state/db",
  ])("blocks %s", async (path) => {
    await expect(call("read_file", { path })).rejects.toMatchObject({ kind: "blocked" });
    await expect(call("grep", { pattern: ".", path })).rejects.toMatchObject({ kind: "blocked" });
  });

  it.each([
    "../*",
    "..",
    "*/../../*",
    "{..,src}/*",
    `${top}/*`,
    `{${top},src}/*`,
    "out-dir/*",
    "state/*",
  ])("blocks the pattern %s", async (pattern) => {
    await expect(call("glob", { pattern })).rejects.toMatchObject({ kind: "blocked" });
  });

  it("lists and searches nothing that it would refuse to read", async () => {
    expect(await call("glob", { pattern: "**/*" })).toBe("..notes\nin-link.ts\nsrc/a.ts");
    expect(await call("grep", { pattern: "SECRET" })).toBe("[No lines match.]");
  });

  it.each(["src/a.ts", "in-link.ts", "src/up/src/a.ts", join(top, "alias/src/a.ts")])(
    "allows %s",
    async (path) => expect(await call("read_file", { path })).toBe("const Needle = 1;"),
  );

  it.each([
    ["nope", /^nope does not exist/],
    ["src", /is a folder/],
    ["loop", /too many links/],
  ])("says what is wrong with %s", async (path, reason) => {
    await expect(call("read_file", { path })).rejects.toThrow(reason);
  });
});

describe("the file tools", () => {
  it("read a part of a file", async () => {
    expect(await call("read_file", { path: "..notes", offset: 2, limit: 1 })).toBe(
      "two\n[Line 2 of 3. Read on with offset 3.]",
    );
  });

  it.each(["./src/*.ts", "src/a.ts", `${top}/work/src/*`])("find %s", async (pattern) => {
    expect(await call("glob", { pattern })).toBe("src/a.ts");
  });

  it("search by folder, file name and case", async () => {
    expect(
      await call("grep", { pattern: "needle", path: "src", glob: "*.ts", ignoreCase: true }),
    ).toBe("src/a.ts:1:const Needle = 1;");
  });

  it("tell text from what is not", async () => {
    expect(await callOdd("read_file", { path: "utf16.txt" })).toBe("naïve");
    await expect(callOdd("read_file", { path: "image.png" })).rejects.toThrow("binary");
    await expect(callOdd("read_file", { path: "pipe" })).rejects.toThrow("not a regular file");
    expect(await callOdd("grep", { pattern: "ïv" })).toMatch(/^utf16.txt:1:naïve\n.*binary.*: 1/);
  });

  it.each([
    ["read_file", { path: "huge.log" }, "first 8 MiB"],
    ["read_file", { path: "one-line.js" }, "😀… [line cut]"],
    ["grep", { pattern: "hunter2" }, "a=1 key … [line cut]"],
    ["grep", { pattern: "x" }, "More lines match"],
  ])("bound the output of %s %j, and say so", async (name, input, note) => {
    const output = await callOdd(name, input);
    expect(output.length).toBeLessThan(MAX_OUTPUT_CHARS + 300);
    expect(output).toContain(note);
  });

  it.concurrent.each([
    ["grep", "^(a+)+$"],
    ["glob", `${"*a".repeat(20)}b`],
  ])("give up on a %s pattern that would never finish", async (name, pattern) => {
    await expect(callOdd(name, { pattern })).rejects.toThrow("too slow");
  });
});
