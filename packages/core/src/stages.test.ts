import { expect, it } from "vitest";
import { stageOf } from "./stages.ts";

it.each([
  ["searching", ["grep", "web_search", "WebSearch", "search_memory", "WEB-SEARCH"]],
  ["reading", ["read_file", "glob", "mcp__fs__read_file", "mcp__search__readFile", "fs.read"]],
  ["writing", ["write_file", "edit", "MultiEdit"]],
  ["executing", ["bash", "run_command"]],
  ["analyzing", ["analyze_data"]],
  [undefined, ["check_credit", "get_thread", "mcp__search__get_thread", "constructor", "", "__"]],
])("gives the stage %s to %j", (stage, names) => {
  expect(names.map(stageOf)).toEqual(names.map(() => stage));
});
