import { join } from "node:path";
import { parse } from "jsonc-parser";
import { expect, it, vi } from "vitest";
import { CHANNELS } from "../../apps/cli/src/channels.ts";
import { agentEventSchema } from "../../packages/core/src/index.ts";
import { readConfig } from "../../packages/runtime/src/index.ts";
import { samplesIn } from "./pages.ts";
import { scratch } from "./scratch.ts";

const TOKENS = ["TELEGRAM_BOT_TOKEN", "DISCORD_BOT_TOKEN", "SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"];
const ACCOUNT = { channels: { telegram: {} } };
/** The channel that docs/writing-a-channel.md has its reader make. */
const MATRIX = {
  "packages/channel-matrix/dist/index.js": `
    import { z } from "zod";
    export default { id: "matrix", accountSchema: z.object({ apiRoot: z.url() }), connect() {} };`,
};

const samples = samplesIn("json", "jsonc").map((sample) => {
  const errors = [];
  const value = parse(sample.text, errors, { allowTrailingComma: true });
  return { ...sample, value, errors };
});
/** What a command agent reads is neither a config nor an event. */
const configs = samples.filter(({ value }) => value?.type !== "request");

/** A sample may be a whole config, one agent, or the wording of an account. */
function wholeConfig(value) {
  if ("type" in value) return { ...ACCOUNT, agents: { default: value } };
  if ("strings" in value || "locale" in value) return { ...ACCOUNT, defaults: value };
  return { ...ACCOUNT, ...value };
}

function valueFor(variable, index) {
  if (variable.includes("SLACK"))
    return `${variable.includes("APP") ? "xapp" : "xoxb"}-${index}-sample`;
  if (variable.includes("DISCORD")) return `sample.value.${index}`;
  if (variable.includes("WEBHOOK")) return `sample-webhook-secret-${index}`;
  return `${index + 1}:sample-value`;
}

it.for(samples)("$at is well formed", ({ language, text, errors }) => {
  expect(errors).toEqual([]);
  expect(() => language === "json" && JSON.parse(text)).not.toThrow();
});

it.for(configs)("$at passes the config loader", async ({ text, value }) => {
  const named = [...text.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => name);
  for (const [index, name] of [...TOKENS, ...named].entries()) {
    vi.stubEnv(name, valueFor(name, index));
  }
  const dir = scratch({ ...MATRIX, "config.json": JSON.stringify(wholeConfig(value)) });
  const { accounts } = await readConfig(join(dir, "config.json"), CHANNELS);
  expect(accounts).not.toEqual([]);
});

it.for(samplesIn("jsonl"))("$at holds events, with no key that would be dropped", ({ text }) => {
  for (const line of text.trim().split("\n")) {
    expect(agentEventSchema.parse(JSON.parse(line))).toMatchObject(JSON.parse(line));
  }
});
