import { expect, it } from "vitest";
import { start } from "./testing/harness.ts";

const { signal } = new AbortController();

it.each([
  [{ audio: true }, true],
  [{ embeddedContext: true }, undefined],
  [{}, false],
])("takes audio as its capabilities %j say, before any run", async (promptCapabilities, takes) => {
  const { agent } = start({ env: { CAPABILITIES: JSON.stringify({ promptCapabilities }) } });
  expect(await agent.takesAudio("audio/ogg", signal)).toBe(takes);
});
