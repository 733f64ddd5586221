import { expect, test } from "vitest";
import { answer, toolCalls } from "./loads.ts";
import { play, telegramTransport } from "./stage.ts";

const platform = await telegramTransport();

async function rendersPerUpdate(load) {
  let renders = 0;
  const render = (message, address) => {
    renders++;
    return platform.render(message, address);
  };
  const end = await play({ ...platform, render }, load);
  await end();
  return renders / load.updates.length;
}

test.each([
  ["a long answer", answer("one code block", 40_000)],
  ["many calls", toolCalls(100)],
])("each update of %s is rendered, and what has not changed is not", async (_, load) => {
  const renders = await rendersPerUpdate(load);
  expect(renders).toBeGreaterThan(1);
  expect(renders).toBeLessThan(6);
});
