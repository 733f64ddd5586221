import { startSlack } from "@underway/simulator";
import { recorder } from "@underway/testkit";
import { expect, it, onTestFinished, vi } from "vitest";
import { slack } from "./channel.ts";
import { ANN } from "./testing/world.ts";

const PATIENCE = { timeout: 30_000 };

it("neither takes nor acknowledges anything once its node has lost the account", async () => {
  const sim = await startSlack({ sleep: () => new Promise(() => {}) });
  const isHeld = vi.fn(() => false);
  const connection = await slack.connect(
    slack.accountSchema.parse({
      botToken: sim.token,
      appToken: sim.appToken,
      apiRoot: sim.apiRoot,
    }),
    { logger: recorder().logger, signal: new AbortController().signal, isHeld },
  );
  onTestFinished(async () => {
    await connection.stopListening();
    await sim.close();
  });
  const heard = [];
  await connection.listen({ receive: async (inbound) => void heard.push(inbound), fail() {} });

  const chat = sim.dm(ANN);
  const button = { type: "button", action_id: "go", text: { type: "plain_text", text: "Go" } };
  await fetch(`${sim.apiRoot}/api/chat.postMessage`, {
    method: "POST",
    headers: { authorization: `Bearer ${sim.token}`, "content-type": "application/json" },
    body: JSON.stringify({
      channel: chat.id,
      text: "Ready?",
      blocks: [{ type: "actions", elements: [button] }],
    }),
  });
  chat.say("Too late");
  const late = chat.press("Go");
  await vi.waitFor(() => expect(isHeld.mock.calls.length).toBeGreaterThanOrEqual(2), PATIENCE);

  // The socket keeps its order, so an acknowledgement of the first press would come before this one's.
  isHeld.mockReturnValue(true);
  const timely = chat.press("Go");
  await vi.waitFor(() => expect(timely.acknowledged).toBe(true), PATIENCE);
  expect(late.acknowledged).toBe(false);
  expect(heard.filter(({ type }) => type === "message")).toEqual([]);
});
