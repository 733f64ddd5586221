import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { allowCommandsSchema, applyPolicy, judgeCommand } from "./index.ts";

const ALLOWED = ["git status", "node test.js", "printf"];
const judged = (line) => judgeCommand(line, "/project", ALLOWED);
const passes = (line) => judged(line).action === "allow";

const UNASKED = [
  "git status",
  "  git \t status --short\n",
  `'git' "status" s\\ rc`,
  "git status && node test.js || git status; node test.js\ngit status | node test.js",
  "git status 'a; other $(other) `other` > out'",
  'git status "a && other \\$(other) \\""',
  "git status src/*.js ~/x HEAD~1 HEAD^ --format=x 茶",
  "node test.js 2>&1",
  "node test.js >/dev/null 2> /dev/null",
];
const ENDINGS = [
  ["$(other)", "`other`", '"$(other)"', '"`other`"', "<(other)", ">(other)", "$x", "${x:=y}"],
  ["$((x))", "$[x]", "$'\\x41'", "{a,b}", "@(a)", "*(e:other:)", "'open", '"open', "\\", ")"],
  ["> out", ">> out", "2> out", "&> out", ">& out", ">| out", "<> out", "< in", ">&2x", "&"],
  ["<<< x", "<<E\n$(other)\nE", ">/dev/null/../x", ">/dev/null$(other)", "{x}>/dev/null"],
].flat();
const ASKED = [
  ["", " ", "git", "git statuses", "git push", "git -c a=b status", "'git status'"],
  ["./git status", "GIT status", "git stat*", "git statu?", "node test.js.bak", "node ./test.js"],
  [";", "&&", "||", "|", "|&", "&", "\n", "\r", " #\n"].map((it) => `git status${it} other`),
  ENDINGS.map((it) => `git status ${it}`),
  ["PATH=. git status", "PATH=.; git status", "> out git status", "cd ..; git status"],
  ["env git status", "sudo git status", "bash -c 'git status'", "eval git status"],
  ["(git status)", "{ git status; }", "git() { other; }; git status", "coproc git status"],
  ["time git status", "! git status", "if git status; then other; fi", "git status &&"],
  ["git\u00a0status", "git status\u202e", "git status\0", "git status\\\nx", "git status }; other"],
  ["printf -v 'a[$(other)]' x", `git status ${"a".repeat(10_000)}`, "(".repeat(5000)],
].flat();

/** What a real Bash does with each line, where no program exists and each attempt is noted. */
function runInBash(lines) {
  const cwd = mkdtempSync(join(tmpdir(), "underway-shell-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const script = `PATH=/nowhere; exec 9>&1 >/dev/null 2>&1
    command_not_found_handle() { echo "$1 $2" >&9; }
    for line; do (eval "$line"); done; true`;
  const ran = execFileSync("bash", ["--norc", "-c", script, "bash", ...lines], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd },
    stdio: ["ignore", "pipe", "ignore"],
    encoding: "utf8",
  });
  return {
    ran: [...new Set(ran.trim().split("\n"))].sort((a, b) => a.localeCompare(b)),
    files: readdirSync(cwd),
  };
}

describe("allowCommands", () => {
  it("lets simple commands that begin with an entry run", () => {
    expect(UNASKED.filter((line) => !passes(line))).toEqual([]);
  });

  it("asks about everything else", () => {
    expect(ASKED.filter(passes)).toEqual([]);
  });

  it("passes no line with which Bash runs or writes anything else", () => {
    const pieces = [
      " \t\n;&|'\"\\#$`(){}<>*?~!=".split(""),
      [" ", " ", "'", '"', " && ", "; ", " 2>&1", " >/dev/null", "$(other)", "\\\n", " > out"],
      ["other", " other", "git status", "; git status ", "| node test.js ", "x"],
    ].flat();
    let seed = 14;
    const below = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
    const tail = () => Array.from({ length: 1 + below(7) }, () => pieces[below(pieces.length)]);
    const lines = Array.from({ length: 4000 }, () => `git status${tail().join("")}`);
    const passed = [...new Set(lines.filter(passes))];
    expect(passed.length).toBeGreaterThan(100);
    expect(runInBash([...UNASKED, ...passed])).toEqual({
      ran: ["git status", "node test.js"],
      files: [],
    });
    expect(runInBash(["git status $(other) > out"])).toEqual({
      ran: ["git status", expect.stringContaining("other")],
      files: ["out"],
    });
  });

  it.for(["", "git *", "a; b", "A=1 make", "echo $HOME"])("refuses the entry %j", (entry) => {
    expect(allowCommandsSchema.safeParse([entry]).error.message).toContain("first words");
  });

  it("gives way only to a rule that blocks", () => {
    const actionWith = (bash) => applyPolicy({ bash }, "bash", judged("git status")).action;
    expect(["confirm", "block"].map(actionWith)).toEqual(["allow", "block"]);
  });
});
