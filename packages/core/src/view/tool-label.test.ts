import { expect, it } from "vitest";
import { resolveSettings } from "../settings-schema.ts";
import { shorten } from "./format.ts";
import { labelTool } from "./tool-label.ts";

const label = (call, progress = {}) => labelTool(call, resolveSettings({ progress }));

it.each([
  ["think", "🤔 Thinking…"],
  ["grep", "🔍 Searching…"],
  ["glob", "📖 Reading…"],
  ["edit", "✍️ Writing…"],
  ["bash", "⚙️ Executing…"],
  ["analyze_data", "📊 Analyzing…"],
  ["constructor", "⚙️ Calling: constructor"],
])("words %s as %s", (toolName, text) => {
  expect(label({ toolName }).text).toBe(text);
});

it("takes the first rule that applies", () => {
  const call = { toolName: "search_memory", args: { query: "tea" }, title: "Remembering" };
  const toolMessages = {
    search_memory: ['Searching for "{query}"...', "Searching for products..."],
  };
  expect(label(call, { labels: "tool", toolMessages }).text).toBe("⚙️ Calling: search_memory");
  expect(label(call, { toolMessages }).text).toBe('Searching for "tea"...');
  expect(label({ ...call, args: {} }, { toolMessages }).text).toBe("Searching for products...");
  expect(label(call).text).toBe("Remembering");
  expect(label({ ...call, title: " " })).toMatchObject({
    text: "🔍 Searching…",
    detail: 'Searching: "tea"',
  });
  expect(label({ toolName: "zap" }, { fallbackMessage: "Using {toolName}" })).toMatchObject({
    text: "Using zap",
    source: "fallback",
  });
});

it("takes the stage from the settings, then the event, then the name", () => {
  const call = { toolName: "grep", stage: "reading" };
  expect(label(call, { toolStages: { grep: "writing" } }).stage).toBe("writing");
  expect(label(call).stage).toBe("reading");
});

it("does not show a shell command", () => {
  expect(JSON.stringify(label({ toolName: "bash", args: { command: "whoami" } }))).not.toContain(
    "whoami",
  );
});

it.each([
  ["{value} $&", "{value} $&"],
  ["two\nlines\u202E", "two lines"],
  ["שלום", "\u2068שלום\u2069"],
  ["torn \uD83D", "torn"],
  [{ id: 1n }, '{"id":"1"}'],
])("keeps query %# within its line", (query, shown) => {
  expect(label({ toolName: "grep", args: { query } }).detail).toBe(`Searching: "${shown}"`);
});

it("shortens between whole characters", () => {
  const family = "👩‍👩‍👧";
  for (let max = 1; max < 3 * family.length; max++) {
    expect(shorten(family.repeat(3), max)).toBe(
      `${family.repeat(Math.floor((max - 1) / family.length))}…`,
    );
  }
});
