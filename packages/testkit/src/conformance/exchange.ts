import assert from "node:assert/strict";
import type { InboundMessage, RunResult, ShownRun } from "@underway/delivery";
import type { VirtualClock } from "../clock.ts";
import type { SeenMessage, TestChat } from "./driver.ts";

/** What a renderer may slip in to keep text from being read as markup or as a mention. */
const INVISIBLE = /[\u200B\u2060]/g;

interface Parts {
  readonly run: ShownRun;
  readonly inbound: InboundMessage;
  readonly clock: VirtualClock;
  /** Called only when the chat is read, since a thread may not exist before then. */
  answerIn(): TestChat;
  /** The ids of the messages that earlier runs left in the chat. */
  readonly earlier: ReadonlySet<string>;
}

/** One question, and what a reader sees of its run. */
export class Exchange {
  readonly run: ShownRun;
  readonly inbound: InboundMessage;
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.run = parts.run;
    this.inbound = parts.inbound;
    this.#parts = parts;
  }

  get chat(): TestChat {
    return this.#parts.answerIn();
  }

  done(): Promise<RunResult> {
    return this.#parts.clock.until(this.run.result);
  }

  messages(): SeenMessage[] {
    return this.chat.botMessages().filter(({ id }) => !this.#parts.earlier.has(id));
  }

  /** The text on screen, cards included. */
  shown(): string {
    return textOf(this.messages());
  }

  everShown(): string {
    return textOf(this.chat.history());
  }

  labels(): string[] {
    return this.messages().flatMap(({ buttons }) => buttons.map(({ label }) => label));
  }

  /** Waits for the end, and asserts that the chat has these `numberedWords` once and in order. */
  async assertWhole(answer: string): Promise<void> {
    const { delivered } = await this.done();
    const wanted = answer.split(" ");
    const seen = this.shown().match(new RegExp(`\\b${answer.charAt(0)}\\d+\\b`, "g")) ?? [];
    const at = [...wanted, undefined].findIndex((word, index) => word !== seen[index]);
    assert.ok(
      at < 0,
      `The chat has ${seen[at] ?? "nothing"} where the answer has ${wanted[at] ?? "ended"}`,
    );
    assert.ok(delivered, "The answer is in the chat, but was reported as not delivered");
  }

  assertNobodyPinged(): void {
    const pings = new Set(this.chat.history().flatMap((it) => it.pings));
    assert.ok(pings.size === 0, `The agent's text alerted ${[...pings].join(", ")}`);
  }
}

export function textOf(messages: readonly SeenMessage[]): string {
  return messages
    .flatMap(({ text, cards }) => [text, ...cards.map((card) => card.text)])
    .join("\n")
    .replaceAll(INVISIBLE, "");
}
