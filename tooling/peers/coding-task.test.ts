import { describe, expect, it } from "vitest";
import { PLATFORMS, startBot } from "./bot.ts";
import { startModel } from "./model.ts";
import { eventually } from "./reader.ts";
import { ANSWER, BUG, createProject, FIX, fixTheBug, git, REQUEST } from "./task.ts";

const PEERS = Object.values(import.meta.glob("./agents/*.ts", { eager: true, import: "default" }));

async function start(peer, platform, script?) {
  const project = createProject();
  const model = await startModel(peer.api, script ?? fixTheBug(peer, project));
  const bot = await startBot(peer, platform, { project, modelUrl: model.url });
  const changes = () => git(project, "status", "--short");
  /** Waits for the run to end with `words`, and leave no live button and no refused call. */
  async function expectEnding(chat, words) {
    await eventually(() => {
      expect(chat.text).toContain(words);
      expect(chat.buttons.filter((label) => label !== "Dismiss")).toEqual([]);
    });
    expect([bot.simulator.refused(), model.errors]).toEqual([[], []]);
  }
  return { project, model, chat: bot.ask(REQUEST), changes, expectEnding };
}

describe.for(PEERS)("$name", (peer) => {
  describe.for(PLATFORMS)("on %s", (platform) => {
    it("fixes the bug, and each command and edit waits for its approval", async () => {
      const { project, model, chat, changes, expectEnding } = await start(peer, platform);
      const results = () => model.prompts.at(-1).toolResults;

      expect(await chat.approval()).toContain("node test.js");
      expect(model.prompts[0].userText).toContain(REQUEST);
      expect(results()).toEqual([expect.any(String), expect.stringContaining(BUG)]);
      await chat.approve();

      const edit = await chat.approval();
      for (const part of ["src/cart.js", `-${BUG}`, `+${FIX}`]) expect(edit).toContain(part);
      expect(changes()).toBe("");
      await chat.approve();

      for (const command of ["node test.js", "git status --short"]) {
        expect(await chat.approval()).toContain(command);
        await chat.approve();
      }

      await expectEnding(chat, ANSWER);
      expect(chat.text.split(ANSWER)).toHaveLength(2);
      expect(chat.text.match(/✅ Approved by/g)).toHaveLength(4);
      expect(results().slice(2)).toEqual([
        expect.stringContaining("FAIL with a total of 5"),
        expect.any(String),
        expect.stringContaining("PASS with a total of 15"),
        expect.stringContaining("M src/cart.js"),
      ]);
      expect(changes()).toBe(" M src/cart.js\n");
      expect(git(project, "diff").match(/^[-+] .*/gm)).toEqual([`-${BUG}`, `+${FIX}`]);
    });

    it("hangs up on the model at Stop, and answers the next message", async () => {
      const { model, chat, expectEnding } = await start(peer, platform, ({ userText }) =>
        userText.includes("Never mind")
          ? { text: "I have left it alone." }
          : { text: "Let me think about the cart.\n\n", hangs: true },
      );
      await eventually(() => expect(chat.text).toContain("Let me think about the cart."));
      expect(model.hanging).toBe(1);

      await chat.press("Stop");
      await expectEnding(chat, "⏹️ Stopped");
      await eventually(() => expect(model.hanging).toBe(0));
      expect(chat.text).toContain("Let me think about the cart.");
      expect(model.prompts).toHaveLength(1);

      chat.say("Never mind.");
      await expectEnding(chat, "I have left it alone.");
      expect(model.prompts.at(-1).userText).toContain(REQUEST);
    });
  });

  it.for([
    ["Deny", "🚫 Denied by"],
    ["Stop", "⏹️ Withdrawn"],
  ])("leaves the file alone after %s on its edit", async ([label, record]) => {
    const { chat, changes, expectEnding } = await start(peer, "telegram");
    await chat.approve();
    expect(await chat.approval()).toContain(FIX);

    await chat.press(label);
    await expectEnding(chat, record);
    expect(changes()).toBe("");
  });
});
