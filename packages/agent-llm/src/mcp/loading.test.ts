import { silentLogger } from "@underway/core";
import { expect, test, vi } from "vitest";

const loaded = vi.hoisted(() => vi.fn(() => ({})));
vi.mock("@modelcontextprotocol/client", () => loaded());

test("an agent without servers never loads the protocol's SDK", async () => {
  const { createLlmAgent } = await import("../index.ts");
  const options = { baseUrl: "http://127.0.0.1:1/v1", model: "none" };
  await createLlmAgent(options, { logger: silentLogger, protectedPaths: [] }).close();
  expect(loaded).not.toHaveBeenCalled();
});
