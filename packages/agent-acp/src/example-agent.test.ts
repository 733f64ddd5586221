import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { start } from "./testing/harness.ts";

const EXAMPLE = new URL("examples/agent.js", import.meta.resolve("acp-sdk-1"));
/** The example pauses for a second between steps. This makes each pause a twentieth as long. */
const HURRY = `data:text/javascript,const wait = setTimeout;
  globalThis.setTimeout = (work, ms) => wait(work, ms / 20);`;

it("shows the SDK's example agent when it is approved, denied and stopped", async () => {
  const { run } = start({ args: ["--import", HURRY, fileURLToPath(EXAMPLE)] });
  const turn = (conversationId, options) => run("", { request: { conversationId }, ...options });
  const [approved, denied, stoppedAsking, stoppedEarly] = await Promise.all([
    turn("a", { decide: () => true }),
    turn("b", { decide: () => false }),
    turn("c", { decide: (stop) => stop() }),
    turn("d", { onEvent: (event, stop) => event.type === "tool_execution_start" && stop() }),
  ]);

  expect(approved.answer).toMatch(/^I'll help you[^]*\n\n[^]*The changes have been applied\.$/);
  expect(approved.tools).toMatchObject([
    { title: "Reading project files", stage: "reading", status: "success" },
    { title: "Modifying critical configuration file", stage: "writing", status: "success" },
  ]);
  // Its file is outside the project.
  expect(approved.approvals).toMatchObject([
    { toolName: "edit", risk: "high", args: { path: "/home/user/project/config.json" } },
  ]);
  expect(denied.answer).toMatch(/I'll skip the configuration update\.$/);
  expect(denied.tools[1].status).toBe("cancelled");
  expect(stoppedEarly.answer).toMatch(/^I'll help you.*situation\.$/);
  expect([approved, denied, stoppedAsking, stoppedEarly].map(({ end }) => end.outcome)).toEqual([
    "completed",
    "completed",
    "stopped",
    "stopped",
  ]);
});
