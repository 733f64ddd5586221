import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, describe, expect, it } from "vitest";
import { callTool } from "../testing/call-tool.ts";
import { editTool } from "./edit.ts";
import { Workspace } from "./workspace.ts";
import { writeFileTool } from "./write-file.ts";

let top, write, edit;
const at = (path) => join(top, "work", path);
const read = (path) => fs.readFileSync(at(path), "utf8");
const everything = () => fs.readdirSync(top, { recursive: true }).map(String).toSorted();
const change = (old_string, new_string) => ({ path: "a", old_string, new_string });

beforeEach(() => {
  top = fs.mkdtempSync(join(tmpdir(), "underway-writing-"));
  for (const folder of ["src", "../outside"]) fs.mkdirSync(at(folder), { recursive: true });
  for (const file of ["a", "config.json", "../outside/a"]) fs.writeFileSync(at(file), "old");
  for (const [link, target] of Object.entries({
    "out-file": "../outside/a",
    "out-dir": "../outside",
    dangling: "../outside/missing",
    "env-link": ".env",
    "in-link": "a",
  })) {
    fs.symlinkSync(target, at(link));
  }
  const workspace = new Workspace(at("."), [at("config.json"), at("state")]);
  write = writeFileTool(workspace);
  edit = editTool(workspace);
  return () => fs.rmSync(top, { recursive: true });
});

describe("both writing tools", () => {
  const input = (path) => ({ ...change("old", "new"), content: "new", path });

  it("describe a call by its path and one diff of all its text", () => {
    expect(edit.action(change("same\nold", "same\nnew\n"))).toEqual({
      changes: [{ path: "a", diff: " same\n-old\n+new\n+\n" }],
      detailsOnly: ["path", "old_string", "new_string"],
    });
    expect(write.action({ path: "a", content: "1\n2\n" }).changes[0].diff).toBe("+1\n+2\n");
    expect(write.action({ path: "a", content: "" }).detailsOnly).toEqual(["path"]);
  });

  it("ask at medium risk, and change nothing by asking", async () => {
    for (const tool of [write, edit]) {
      expect(await tool.policy(input("a"))).toMatchObject({ action: "confirm", risk: "medium" });
    }
    expect(read("a")).toBe("old");
  });

  it.each([
    "../outside/a",
    "out-file",
    "out-dir/new/deep",
    "dangling",
    "dangling/child",
    ".env",
    "src/.ENV.local",
    "env-link",
    "config.json",
    "state/db",
  ])("block %s", async (path) => {
    const before = everything();
    for (const tool of [write, edit]) {
      await expect(tool.policy(input(path))).rejects.toMatchObject({ kind: "blocked" });
      await expect(callTool(tool, input(path))).rejects.toMatchObject({ kind: "blocked" });
    }
    expect(everything()).toEqual(before);
    expect([read("../outside/a"), read("config.json")]).toEqual(["old", "old"]);
  });

  it("block a folder that became a link while the approval was open", async () => {
    fs.writeFileSync(at("src/a"), "old");
    for (const tool of [write, edit]) await tool.policy(input("src/a"));
    fs.rmSync(at("src"), { recursive: true });
    fs.symlinkSync("../outside", at("src"));
    for (const tool of [write, edit]) {
      await expect(callTool(tool, input("src/a"))).rejects.toMatchObject({ kind: "blocked" });
    }
    expect(read("../outside/a")).toBe("old");
  });

  it.each([
    ["src", "src is a folder."],
    ["pipe", "pipe is not a regular file."],
    ["a/b", "a/b cannot be written: part of its path is a file."],
  ])("say what is wrong with %s before asking", async (path, message) => {
    execFileSync("mkfifo", [at("pipe")]);
    for (const tool of [write, edit])
      await expect(tool.policy(input(path))).rejects.toThrow(message);
  });

  it("do nothing after Stop", async () => {
    for (const tool of [write, edit]) {
      await expect(tool.run(input("a"), { signal: AbortSignal.abort() })).rejects.toThrow("abort");
    }
    expect(read("a")).toBe("old");
  });
});

describe("write_file", () => {
  it("creates folders", async () => {
    expect(await callTool(write, { path: "x/y/é", content: "é" })).toBe("Wrote 2 bytes to x/y/é.");
    expect(read("x/y/é")).toBe("é");
  });

  it("swaps the file whole, keeping its mode and the links to it", async () => {
    fs.chmodSync(at("a"), 0o775);
    const before = everything();
    const reader = fs.openSync(at("a"), "r");
    await callTool(write, { path: "in-link", content: "new" });
    expect([fs.readFileSync(reader, "utf8"), read("a")]).toEqual(["old", "new"]);
    fs.closeSync(reader);
    expect(fs.statSync(at("a")).mode & 0o777).toBe(0o775);
    expect(fs.readlinkSync(at("in-link"))).toBe("a");
    expect(everything()).toEqual(before);
  });

  it.skipIf(process.getuid?.() === 0)("leaves a read-only file alone", async () => {
    fs.chmodSync(at("a"), 0o444);
    await expect(callTool(write, { path: "a", content: "" })).rejects.toThrow("EACCES");
  });

  it("refuses too much", async () => {
    const content = "x".repeat(9 * 1024 * 1024);
    await expect(callTool(write, { path: "a", content })).rejects.toThrow("over 8 MiB");
  });
});

describe("edit", () => {
  it.each([
    ["one two", "two", "$& $1 $$ $`", "one $& $1 $$ $`"],
    ["a\r\nb\r\nc\r\n", "b\nc", "1\n2\n3", "a\r\n1\r\n2\r\n3\r\n"],
    ["a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
    ["a\r\nb\r\n", "\nb", "", "a\r\n"],
    ["a\r\nb\nc\r\n", "b", "1\r\n2", "a\r\n1\n2\nc\r\n"],
    ["\uFEFF😀 a", "a", "b", "\uFEFF😀 b"],
  ])("in %j replaces %j with %j", async (before, from, to, after) => {
    fs.writeFileSync(at("a"), before);
    await callTool(edit, change(from, to));
    expect(read("a")).toBe(after);
  });

  it.each([
    ["UTF-8 with a mark", (text) => Buffer.from(text)],
    ["UTF-16LE", (text) => Buffer.from(text, "utf16le")],
    ["UTF-16BE", (text) => Buffer.from(text, "utf16le").swap16()],
  ])("keeps %s", async (_, encode) => {
    fs.writeFileSync(at("a"), encode("\uFEFFnaïve"));
    await callTool(edit, change("ï", "i"));
    expect(fs.readFileSync(at("a"))).toEqual(encode("\uFEFFnaive"));
  });

  it.each([
    ["b", "is not in a"],
    ["aa aa", "more than once"],
    ["aaa", "more than once"],
    ["aa caf\u00E9", "would damage it"],
  ])("refuses to replace aa in %j", async (content, reason) => {
    fs.writeFileSync(at("a"), content, "latin1");
    await expect(edit.policy(change("aa", "x"))).rejects.toThrow(reason);
    await expect(callTool(edit, change("aa", "x"))).rejects.toThrow(reason);
    expect(fs.readFileSync(at("a"), "latin1")).toBe(content);
  });

  it("loses none of several edits made at once", async () => {
    await Promise.all(["o", "l", "d"].map((it) => callTool(edit, change(it, it.toUpperCase()))));
    expect(read("a")).toBe("OLD");
  });
});
