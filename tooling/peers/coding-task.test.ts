import { describe, expect, it } from "vitest";
import { eventually } from "./reader.ts";
import { ANSWER, BUG, FIX, git, NARRATION, REQUEST } from "./task.ts";
import { startTrial } from "./trial.ts";

const PEERS = Object.values(import.meta.glob("./agents/*.ts", { eager: true, import: "default" }));
const RULES = { allowCommands: ["node test.js", "git status"] };
const MAX_LINES = 20;
/** A shorter text could be narration, and is held back. */
const LONG_ENOUGH_TO_STREAM = `${[...Array(120).keys()].join(", ")}.\n\n`;

const changesIn = (project) => git(project, "status", "--short");

/** Waits for the edit's approval, which must show the change before it is made. */
async function expectEditAsked({ chat, project }) {
  const approval = await chat.approval();
  for (const part of ["cart.js", `-${BUG}`, `+${FIX}`, BUG.trim(), FIX.trim()]) {
    expect(approval.split(part), `"${part}" once in:\n${approval}`).toHaveLength(2);
  }
  expect(changesIn(project)).toBe("");
}

async function expectFixed({ chat, model, project, expectEnding }) {
  await expectEnding(ANSWER);
  expect(chat.text.split(ANSWER)).toHaveLength(2);
  await eventually(() => {
    expect(chat.messages.at(-1)).toContain("1 file changed (+1 −1) · 3 commands");
    expect(chat.text).not.toContain(NARRATION);
  });
  expect(chat.text.split("\n").length).toBeLessThanOrEqual(MAX_LINES);
  expect(model.prompts[0].userText).toContain(REQUEST);
  expect(model.prompts.at(-1).toolResults).toEqual([
    expect.any(String),
    expect.stringContaining(BUG),
    expect.stringContaining("FAIL with a total of 5"),
    expect.any(String),
    expect.stringContaining("PASS with a total of 15"),
    expect.stringContaining("M src/cart.js"),
  ]);
  expect(changesIn(project)).toBe(" M src/cart.js\n");
  expect(git(project, "diff").match(/^[-+] .*/gm)).toEqual([`-${BUG}`, `+${FIX}`]);
}

describe.for(PEERS)("$name", (peer) => {
  it.for(peer.platforms)(
    "fixes the bug in at most 5 presses with no rules, on %s",
    async (platform, { annotate }) => {
      const trial = await startTrial(peer, { platform });
      const { chat, model } = trial;
      async function allow(command, label, stepsBefore) {
        if (peer.runsUnasked.includes(command)) return;
        expect(await chat.approval()).toContain(command);
        expect(model.prompts.at(-1).toolResults).toHaveLength(stepsBefore);
        await chat.approve(label);
      }

      await allow("node test.js", "Always allow", 2);
      await expectEditAsked(trial);
      await chat.approve();
      await allow("git status --short", "Approve", 5);

      await expectFixed(trial);
      expect(chat.presses.length).toBeLessThanOrEqual(5);
      await annotate(`Pressed: ${chat.presses.join(" · ")}\n\n${chat.messages.join("\n───\n")}`);
    },
  );

  const [platform] = peer.platforms;

  it("fixes the bug in one press with allowCommands", async () => {
    const trial = await startTrial(peer, { platform, rules: RULES });
    await expectEditAsked(trial);
    await trial.chat.approve();

    await expectFixed(trial);
    expect(trial.chat.presses).toEqual(["Approve"]);
  });

  it("leaves the file alone after a denial with words, Deny and Stop", async () => {
    const words = "Add a test first.";
    let edits = Infinity;
    let calls = 0;
    const script = ({ userText, toolResults }, project) => {
      const cart = `${project}/src/cart.js`;
      const id = `call_${calls++}`;
      if (toolResults.length === 0) return { calls: [{ ...peer.tools.read(cart), id }] };
      if (edits === Infinity && userText.includes(words)) edits = 0;
      if (edits-- > 0) return { calls: [{ ...peer.tools.edit(cart, BUG, FIX), id }] };
      return { text: "I will do as you say." };
    };
    // Slack has no replies to a message.
    const trial = await startTrial(peer, { platform: "telegram", script });
    const { chat, model, project, expectEnding } = trial;

    // Until it hears the words, the model tries the edit again and again.
    await expectEditAsked(trial);
    await chat.replyToApproval(words);
    await expectEnding("I will do as you say.");
    expect(model.prompts.at(-1).userText).toContain(REQUEST);

    for (const [label, record, count] of [
      ["Deny", "· denied by Ann", 2],
      ["Stop", "· withdrawn", 1],
    ]) {
      edits = 1;
      chat.say("Try again.");
      await expectEditAsked(trial);
      await chat.press(label);
      await eventually(() => expect(chat.text.split(record)).toHaveLength(count + 1));
      await expectEnding(record);
      await eventually(() => expect(chat.messages.at(-1)).toMatch(/Done|Stopped/));
    }
    expect(chat.text).not.toContain("⚠️");
    expect(changesIn(project)).toBe("");
  });

  it("hangs up on the model at Stop, and answers the next message", async () => {
    const script = ({ userText }) => {
      if (userText.includes("Never mind")) return { text: "I have left it alone." };
      return { text: `Let me think about the cart. ${LONG_ENOUGH_TO_STREAM}`, hangs: true };
    };
    const { model, chat, expectEnding } = await startTrial(peer, { platform, script });
    await eventually(() => expect(chat.text).toContain("Let me think about the cart."));
    expect(model.hanging).toBe(1);

    await chat.press("Stop");
    await expectEnding("⏹️ Stopped");
    await eventually(() => expect(model.hanging).toBe(0));
    expect(chat.text).toContain("Let me think about the cart.");
    expect(model.prompts).toHaveLength(1);

    chat.say("Never mind.");
    await expectEnding("I have left it alone.");
    expect(model.prompts.at(-1).userText.includes(REQUEST)).toBe(!peer.forgetsStoppedRequest);
  });
});
