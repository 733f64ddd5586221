import { expect } from "vitest";
import { type Bot, startBot } from "./bot.ts";
import { type Model, type Reply, type Script, startModel } from "./model.ts";
import type { Peer, Platform } from "./peer.ts";
import { eventually, type Reader } from "./reader.ts";
import { createProject, fixTheBug, REQUEST } from "./task.ts";

/** The buttons that may stay once a run has ended. */
const LASTING_BUTTONS = ["Details", "Dismiss"];

interface TrialOptions {
  readonly platform: Platform;
  /** The model, by default one that fixes the bug. */
  readonly script?: (prompt: Parameters<Script>[0], project: string) => Reply;
  /** More keys for the agent's entry in the config. */
  readonly rules?: object;
}

interface Trial {
  readonly project: string;
  readonly model: Model;
  readonly bot: Bot;
  readonly chat: Reader;
  /** Waits for the run to end with `words`, and leave no live button and no refused call. */
  readonly expectEnding: (words: string) => Promise<void>;
}

/** Starts a project, a model and a bot, and has Ann ask for the fix. */
export async function startTrial(peer: Peer, options: TrialOptions): Promise<Trial> {
  const project = createProject();
  const { platform, script = fixTheBug(peer, project), rules } = options;
  const model = await startModel(peer.api, (prompt) => script(prompt, project));
  const bot = await startBot(peer, { platform, rules, project, modelUrl: model.url });
  const chat = bot.ask(REQUEST);

  async function expectEnding(words: string): Promise<void> {
    await eventually(() => {
      expect(chat.text).toContain(words);
      expect(chat.buttons.filter((label) => !LASTING_BUTTONS.includes(label))).toEqual([]);
    });
    expect([bot.simulator.refused(), model.refused]).toEqual([[], []]);
  }

  return { project, model, bot, chat, expectEnding };
}
