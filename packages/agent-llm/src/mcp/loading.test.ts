import { Session } from "node:inspector";
import { silentLogger } from "@underway/core";
import { expect, test } from "vitest";
import { createLlmAgent } from "../index.ts";

/** A debugger that attaches is told of every script that has been loaded. */
function isSdkLoaded() {
  const urls = [];
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => urls.push(params.url));
  session.post("Debugger.enable");
  session.disconnect();
  return urls.some((url) => url.includes("@modelcontextprotocol/client"));
}

test("an agent without servers never loads the protocol's SDK", async () => {
  const options = { baseUrl: "http://127.0.0.1:1/v1", model: "none" };
  await createLlmAgent(options, { logger: silentLogger, protectedPaths: [] }).close();
  expect(isSdkLoaded()).toBe(false);
  await import("./connection.ts");
  expect(isSdkLoaded()).toBe(true);
}, 60_000);
