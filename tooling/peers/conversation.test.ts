// What a conversation must outlast. One agent is enough, since Underway does the remembering.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it } from "vitest";
import opencode from "./agents/opencode.ts";
import { eventually } from "./reader.ts";
import { BUG, REQUEST } from "./task.ts";
import { startTrial } from "./trial.ts";

const platform = "telegram";
/** How long a Telegram chat's burst of three writes takes to refill. */
const REFILL_MS = 3000;
/** A zip archive with nothing in it. */
const ZIP = Buffer.from("504b0506".padEnd(44, "0"), "hex");

/** Says which of the requests "Turn 2", "Turn 3" and so on it heard last, and which model it is. */
function echo({ userText, model }) {
  return { text: `${userText.match(/Turn \d/g)?.at(-1) ?? "Turn 1"} was answered by ${model}.` };
}

it("asks for the model that was chosen in the chat, also after a restart", async () => {
  const { bot, chat, expectEnding } = await startTrial(opencode, { platform, script: echo });
  await expectEnding("Turn 1 was answered by scripted.");

  chat.say("/model");
  // OpenCode's own models fill the first page.
  await chat.press("▶");
  const choice = () => chat.buttons.find((label) => label.includes("thorough"));
  await eventually(() => expect(choice()).toBeDefined());
  const menu = chat.text;
  await chat.press(choice());
  await eventually(() => expect(chat.text).not.toBe(menu));
  chat.say("Turn 2");
  await expectEnding("Turn 2 was answered by thorough.");

  // With no run to take over, the next process cannot know that the chat was just written to.
  await sleep(REFILL_MS);
  await bot.restart("SIGTERM");
  chat.say("Turn 3");
  await expectEnding("Turn 3 was answered by thorough.");
});

it("keeps the session when the bot is killed in the first turn", async () => {
  function script(prompt) {
    if (prompt.userText.includes("Turn 2")) return echo(prompt);
    if (prompt.toolResults.length > 0) return { text: "I see the bug.\n\n", hangs: true };
    return { calls: [{ ...opencode.tools.read("src/cart.js"), id: "call_0" }] };
  }
  const { bot, chat, model } = await startTrial(opencode, { platform, script });
  await eventually(() => expect(model.hanging).toBe(1));

  await bot.restart("SIGKILL");
  chat.say("Turn 2");
  await eventually(() => expect(chat.text).toContain("Turn 2 was answered"));
  // Only the agent's own session holds a tool's result. The chat's history does not.
  expect(model.prompts.at(-1)).toMatchObject({
    userText: expect.stringContaining(REQUEST),
    toolResults: [expect.stringContaining(BUG)],
  });
});

it("goes on in its session when Continue is pressed after a kill", async () => {
  function script({ userText, toolResults }) {
    if (userText.includes("cut off")) return { text: "I went on from there." };
    if (toolResults.length > 0) return { text: "I see the bug.\n\n", hangs: true };
    return { calls: [{ ...opencode.tools.read("src/cart.js"), id: "call_0" }] };
  }
  const { bot, chat, model, expectEnding } = await startTrial(opencode, { platform, script });
  await eventually(() => expect(model.hanging).toBe(1));

  await bot.restart("SIGKILL");
  await eventually(() => expect(chat.text).toContain("Interrupted"));
  const asked = model.prompts.length;
  await chat.press("Continue");
  await expectEnding("I went on from there.");
  expect(model.prompts.slice(asked)).toMatchObject([
    { toolResults: [expect.stringContaining(BUG)] },
  ]);
});

it("goes on after a file that the model cannot read, and explains one that it refuses", async () => {
  const script = (prompt) =>
    prompt.userText.includes("Turn 4")
      ? { error: { status: 400, message: "Could not process image" } }
      : echo(prompt);
  const { chat, model, expectEnding } = await startTrial(opencode, { platform, script });
  await expectEnding("Turn 1 was answered");

  chat.say("Turn 2", [{ name: "logs.zip", mimeType: "application/zip", data: ZIP }]);
  await expectEnding("Turn 2 was answered");
  const [saved] = model.prompts.at(-1).userText.match(/\/[^\s"]*logs\.zip/) ?? [];
  expect(readFileSync(saved)).toEqual(ZIP);

  chat.say("Turn 3");
  await expectEnding("Turn 3 was answered");

  chat.say("Turn 4");
  await eventually(() => expect(chat.text).toContain("The agent cannot take a file"));
});
