import { expect, test, vi } from "vitest";
import shop from "./agent.ts";
import config from "./config.json" with { type: "json" };
import { TOOLS } from "./tools/all.ts";

vi.mock("node:timers/promises", () => ({ setTimeout: async () => undefined }));

async function run(text, { approve = true, state = {} } = {}) {
  const events = [];
  for await (const event of shop({ text }, { state, confirm: async () => approve })) {
    events.push(event);
  }
  return { events, answer: events.at(-1).text };
}

test("each tool is called by its example, and has a status of its own that it can fill", async () => {
  const { events } = await run(TOOLS.map(({ example }) => example).join(" then "));
  const calls = events.filter(({ type }) => type === "tool_execution_start");
  const messages = config.defaults.progress.toolMessages;
  expect(calls.map(({ toolName }) => toolName)).toEqual(Object.keys(messages));
  expect(events.filter(({ error }) => error)).toEqual([]);
  expect(new Set(Object.values(messages)).size).toBe(TOOLS.length);
  for (const { toolName, args } of calls) {
    for (const [, name] of messages[toolName].matchAll(/\{(\w+)\}/g)) {
      expect(args[name]).toMatch(/\S/);
    }
  }
});

test.for([
  ["Find waterproof jacket.", "- **Drizzle Shell**, $99.00: A waterproof jacket that packs small"],
  ["add 2 socks then use coupon trail10 then check out", "Order **1** is placed, for $31.10."],
  ["add 2 day pack to my cart then shipping", "Shipping is free."],
  ["add socks then remove socks then check out", "Your cart is empty."],
  ["add 3 city glide then add city glide then check out", "We have only 3 of City Glide."],
  ["add running shoes", "Which one: Ridge Runner, City Glide?"],
  ["add flask then checkout then cancel order 1 then track order 1", "That order is cancelled."],
  ["track order 0", "You have no order with that number."],
  ["add socks then dance", expect.stringContaining("Say any of these")],
])("answers %j", async ([text, answer]) => {
  expect((await run(text)).answer).toEqual(answer);
});

test("a denied checkout orders nothing, and the cart is there for the next request", async () => {
  const state = {};
  await run("add flask then check out", { approve: false, state });
  expect((await run("check out", { state })).answer).toBe("Order **1** is placed, for $27.00.");
});
