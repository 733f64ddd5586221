// Runs each file of examples/frameworks as the agent of the real command.
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { NODE_22 } from "../install-apart.mjs";
import { ROOT } from "../workspace.mjs";
import { startBot } from "./bot.ts";
import { startModel } from "./model.ts";
import { eventually } from "./reader.ts";

const EXAMPLES = join(ROOT, "examples/frameworks");
const AI_6 = { NODE_OPTIONS: `--import=${JSON.stringify(join(EXAMPLES, "testing/ai-6.mjs"))}` };
const FRAMEWORKS = [
  { name: "OpenAI Agents SDK", file: "openai-agents.ts", clerk: "transfer_to_clerk" },
  { name: "LangGraph", file: "langgraph.ts", clerk: "ask_clerk" },
  { name: "Mastra", file: "mastra.ts", clerk: "agent-clerk" },
  { name: "AI SDK 7", file: "ai-sdk.ts" },
  { name: "AI SDK 6", file: "ai-sdk.ts", env: AI_6 },
];

const refund = (order) => ({ name: "refund_order", args: { order } });

/** Ann asks the example. The model gives these replies in turn, whichever agent calls it. */
async function ask({ file, env = {} }, ...replies) {
  const model = await startModel("openai-chat", () => replies.shift());
  const agent = () => ({ type: "module", path: join(EXAMPLES, file) });
  const variables = { LLM_URL: `${model.url}/v1`, MASTRA_TELEMETRY_DISABLED: "1", ...env };
  const bot = await startBot(
    { agent },
    { platform: "telegram", modelUrl: model.url, project: EXAMPLES, node: NODE_22, variables },
  );
  const chat = bot.ask("Please help");
  const ends = (words) =>
    eventually(() => {
      expect(chat.text).toContain(words);
      expect(chat.buttons).not.toContain("Stop");
      expect(chat.buttons).not.toContain("Approve");
    });
  const refunds = () => bot.log().match(/Refunded order \d+/g) ?? [];
  return { model, bot, chat, ends, refunds };
}

it.for(["tsconfig.json", "testing/tsconfig.ai-6.json"])(
  "the frameworks' own types fit the readers, in %s",
  async (project) => {
    const args = [join(ROOT, "node_modules/typescript/bin/tsc"), "-p", join(EXAMPLES, project)];
    const result = await promisify(execFile)(process.execPath, args).catch((error) => error);
    expect([result.code, result.stdout]).toEqual([undefined, ""]);
  },
);

describe.for(FRAMEWORKS)("$name", (framework) => {
  it("runs the approved call of a step once, passes on a denial, and shows a throw", async () => {
    const { model, bot, chat, ends, refunds } = await ask(
      framework,
      { calls: [refund("1001"), refund("1002")] },
      { calls: [{ name: "find_order", args: { order: "7" } }] },
      { text: "One is refunded." },
    );
    expect(await chat.approval()).toContain("1001");
    await chat.approve();
    expect(await chat.approval()).toContain("1002");
    await chat.replyToApproval("Offer a voucher");
    await ends("One is refunded.");

    expect(refunds()).toEqual(["Refunded order 1001"]);
    expect(model.prompts).toHaveLength(3);
    const { toolResults } = model.prompts[1];
    expect(toolResults.toSorted()).toEqual([
      expect.stringContaining("Order 1001 is refunded."),
      expect.stringContaining("Offer a voucher"),
    ]);
    expect(bot.log().includes("Using AI SDK 6")).toBe(framework.env === AI_6);
    expect(chat.text).toContain("1 failed");
    expect(bot.log()).not.toContain("Skipped an event");
  });

  it("hangs up on the model at Stop, in a run that was resumed", async () => {
    const { model, chat, ends, refunds } = await ask(
      framework,
      { calls: [refund("1001")] },
      { text: "Let me see", hangs: true },
    );
    await chat.approve();
    await eventually(() => expect(model.hanging).toBe(1));
    await chat.press("Stop");
    await ends("Stopped");
    await eventually(() => expect(model.hanging).toBe(0));
    expect([model.prompts.length, refunds().length]).toEqual([2, 1]);
  });

  it("says that the model refused the key", async () => {
    const { ends } = await ask(framework, { error: { status: 401, message: "Wrong key" } });
    await expect(ends("refused this bot's credentials")).resolves.toBeUndefined();
  });
});

it.for(FRAMEWORKS.filter(({ clerk }) => clerk))(
  "$name asks about a call of the agent that it turned to",
  async (framework) => {
    const isHandOff = framework.clerk.startsWith("transfer");
    const { bot, chat, ends, refunds } = await ask(
      framework,
      { calls: [{ name: framework.clerk, args: isHandOff ? {} : { prompt: "Refund it" } }] },
      { calls: [refund("1002")] },
      ...(isHandOff ? [] : [{ text: "A note for the shop." }]),
      { text: "The lamp is refunded." },
    );
    expect(await chat.approval()).toContain("1002");
    await eventually(() => expect(chat.text).toContain("clerk"));
    await chat.approve();
    await ends("The lamp is refunded.");
    expect(refunds()).toEqual(["Refunded order 1002"]);
    expect(chat.text).not.toContain("A note");
    expect(bot.log()).not.toContain("Skipped an event");
  },
);

it("LangGraph does not run a tool again for a second interrupt in its node", async () => {
  const { bot, chat, ends, refunds } = await ask(
    { file: "testing/own-graph.ts" },
    { calls: [refund("1001"), refund("1002")] },
    { text: "Both are refunded." },
  );
  await chat.approve();
  await ends("❌");
  expect(bot.log()).toContain("it would run refund_order again");
  expect(refunds()).toEqual(["Refunded order 1001"]);
});
