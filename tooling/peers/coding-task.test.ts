import { describe, expect, it } from "vitest";
import { eventually } from "./reader.ts";
import { ANSWER, BUG, FIX, git, REQUEST } from "./task.ts";
import { startTrial } from "./trial.ts";

const PEERS = Object.values(import.meta.glob("./agents/*.ts", { eager: true, import: "default" }));
const RULES = { allowCommands: ["node test.js", "git status"] };

const changesIn = (project) => git(project, "status", "--short");

/** Waits for the edit's approval, which must show the change before it is made. */
async function expectEditAsked({ chat, project }) {
  const approval = await chat.approval();
  for (const part of ["src/cart.js", `-${BUG}`, `+${FIX}`]) expect(approval).toContain(part);
  expect(changesIn(project)).toBe("");
}

async function expectFixed({ chat, model, project, expectEnding }) {
  await expectEnding(ANSWER);
  expect(chat.text.split(ANSWER)).toHaveLength(2);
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
  describe.for(peer.platforms)("on %s", (platform) => {
    it("fixes the bug in at most 5 presses with no rules", async ({ annotate }) => {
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
      await annotate(`Pressed: ${chat.presses.join(" · ")}`);
    });

    it("hangs up on the model at Stop, and answers the next message", async () => {
      const script = ({ userText }) =>
        userText.includes("Never mind")
          ? { text: "I have left it alone." }
          : { text: "Let me think about the cart.\n\n", hangs: true };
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

  const [platform] = peer.platforms;

  it("fixes the bug in one press with allowCommands", async () => {
    const trial = await startTrial(peer, { platform, rules: RULES });
    await expectEditAsked(trial);
    await trial.chat.approve();

    await expectFixed(trial);
    expect(trial.chat.presses).toEqual(["Approve"]);
  });

  it.for([
    ["Deny", "· denied by"],
    ["Stop", "· withdrawn"],
  ])("leaves the file alone after %s on its edit, and says so", async ([label, record]) => {
    const trial = await startTrial(peer, { platform, rules: RULES });
    await expectEditAsked(trial);

    await trial.chat.press(label);
    await trial.expectEnding(record);
    expect(trial.chat.text).not.toContain("⚠️");
    expect(changesIn(trial.project)).toBe("");
  });
});
