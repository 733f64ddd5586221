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

test("a run whose first words wait for the budget is not rendered meanwhile", async () => {
  let renders = 0;
  const transport = {
    ...platform,
    limits: () => [{ key: "slow", count: 1, perMs: 60_000, burst: 1 }],
    render(message, address) {
      renders++;
      return platform.render(message, address);
    },
  };
  const updates = Array.from({ length: 100 }, () => [{ type: "text_delta", text: "word " }]);
  const end = await play(transport, { runs: 3, updates, pauseMs: 100 });
  expect(renders).toBeLessThan(30);
  await end();
});
