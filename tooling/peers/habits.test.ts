// What only one of the agents does.
import { expect, it } from "vitest";
import codex from "./agents/codex.ts";
import qwen from "./agents/qwen-code.ts";
import { startTrial } from "./trial.ts";

const platform = "telegram";

it("signs Codex in to its own provider with the key in env", async () => {
  const homeFiles = (places) => ({
    ".codex/config.toml": codex
      .homeFiles(places)
      [".codex/config.toml"].replace(
        'model_provider = "loopback"',
        `openai_base_url = "${places.modelUrl}/v1"`,
      ),
  });
  const script = () => ({ text: "I am signed in." });
  const { expectEnding } = await startTrial({ ...codex, homeFiles }, { platform, script });
  await expectEnding("I am signed in.");
});

it("lets a command leave Codex's sandbox only by a press or its grant", async () => {
  const args = { cmd: "git status", sandbox_permissions: "require_escalated", justification: "?" };
  const script = ({ toolResults: { length } }) =>
    length < 2
      ? { calls: [{ id: `call_${length}`, name: "exec_command", args }] }
      : { text: "Twice." };
  const rules = { allowCommands: ["git status"] };
  const { chat, model, expectEnding } = await startTrial(codex, { platform, script, rules });

  expect(await chat.approval()).toContain("It may run outside the agent's sandbox");
  await chat.approve("Always allow");
  await expectEnding("Twice.");
  const ran = expect.stringContaining("On branch main");
  expect(model.prompts.at(-1).toolResults).toEqual([ran, ran]);
});

it("shows Qwen Code's question with buttons, and gives its model the answer", async () => {
  const options = ["Up", "Down"].map((label) => ({ label, description: "To a whole cent" }));
  const questions = [
    { question: "Which way do I round?", header: "Rounding", options, multiSelect: false },
  ];
  const script = ({ toolResults }) =>
    toolResults.length === 0
      ? { calls: [{ id: "call_0", name: "ask_user_question", args: { questions } }] }
      : { text: "I will round that way." };
  const { chat, model, expectEnding } = await startTrial(qwen, { platform, script });

  await chat.press("Down");
  await expectEnding("I will round that way.");
  expect(chat.text).toContain("Which way do I round?");
  expect(model.prompts.at(-1).toolResults).toEqual([expect.stringContaining("Down")]);
});
