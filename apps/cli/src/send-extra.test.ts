import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { createProgram } from "./program.ts";

const AGENT = 'export default async function* () { yield { type: "text_delta", text: "Hi" }; }';
/** A channel that writes down the address of what it sends. */
const CHANNEL = `
import { writeFileSync } from "node:fs";
import zod from "${pathToFileURL(createRequire(import.meta.url).resolve("zod")).href}";
const transport = {
  render: (message) => message,
  fits: () => true,
  capabilities: () => ({ buttons: false }),
  limits: () => [],
  classify: () => ({ kind: "forbidden" }),
  async send(_, { address }) {
    writeFileSync(new URL("address.json", import.meta.url), JSON.stringify(address));
    return "1";
  },
};
export default {
  id: "notes",
  accountSchema: zod.strictObject({}),
  connect: async () => ({ name: "bot", transport, listen() {}, async stopListening() {} }),
};`;

it("gives each --extra of send to the channel, as a part of the address", async () => {
  const dir = mkdtempSync(join(tmpdir(), "underway-extra-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const config = JSON.stringify({
    agents: { default: { type: "module", path: "agent.mjs" } },
    channels: { notes: { package: "./channel.mjs" } },
  });
  const files = { "config.json": config, "agent.mjs": AGENT, "channel.mjs": CHANNEL };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);

  const options = ["--config", join(dir, "config.json"), "--log-level", "silent"];
  const send = "send notes --chat 7 --extra region=emea --extra query=a=b Report".split(" ");
  const program = createProgram(new AbortController().signal);
  await program.parseAsync([...options, ...send], { from: "user" });
  expect(JSON.parse(readFileSync(join(dir, "address.json"), "utf8"))).toMatchObject({
    chat: "7",
    extra: { region: "emea", query: "a=b" },
  });
});
