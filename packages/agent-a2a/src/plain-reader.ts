import { createHash } from "node:crypto";
import { type Artifact, type Message, type Part, TaskState, type TaskStatus } from "@a2a-js/sdk";
import type { AgentContext, AgentEvent } from "@underway/core";
import { fileOf, textOf } from "./parts.ts";
import {
  type Content,
  isUnderWay,
  needsInput,
  type Reader,
  type Update,
  wordsOf,
} from "./update.ts";

const WORDLESS_QUESTION = "The agent needs more input to continue.";

interface Told {
  readonly passages: readonly [segment: string, text: string][];
  readonly fileHashes: readonly string[];
}

/** Reads any agent: `working` messages are the status line, and each artifact is one passage. */
export class PlainReader implements Reader {
  readonly #ask: AgentContext["ask"];
  readonly #passages: Map<string, string>;
  readonly #fileHashes: Set<string>;
  #statusLine = "";

  constructor({ ask }: AgentContext, told: unknown) {
    const earlier = told as Told | undefined;
    this.#ask = ask;
    this.#passages = new Map(earlier?.passages);
    this.#fileHashes = new Set(earlier?.fileHashes);
  }

  get told(): Told {
    return { passages: [...this.#passages], fileHashes: [...this.#fileHashes] };
  }

  *read(update: Update): Generator<AgentEvent> {
    switch (update.$case) {
      case "task":
        for (const artifact of update.value.artifacts) yield* this.#artifact(artifact, false);
        return yield* this.#status(update.value.status);
      case "statusUpdate":
        return yield* this.#status(update.value.status);
      case "artifactUpdate":
        if (update.value.artifact)
          yield* this.#artifact(update.value.artifact, update.value.append);
        return;
      case "message":
        return yield* this.#answer(update.value);
    }
  }

  async reply({ message }: TaskStatus): Promise<Content | undefined> {
    const text = await this.#ask(wordsOf(message).trim() || WORDLESS_QUESTION);
    return text === undefined ? undefined : { parts: [{ text }] };
  }

  *#artifact({ artifactId, name, parts }: Artifact, append: boolean): Generator<AgentEvent> {
    yield* this.#write(`artifact:${artifactId}`, textOf(parts), append);
    yield* this.#files(parts, name);
  }

  *#status(status: TaskStatus | undefined): Generator<AgentEvent> {
    if (!status?.message) return;
    const { message } = status;
    if (status.state === TaskState.TASK_STATE_COMPLETED) return yield* this.#answer(message);
    if (isUnderWay(status) || needsInput(status)) yield* this.#files(message.parts);
    if (!isUnderWay(status)) return;
    const words = message.parts.filter(({ content }) => content?.$case === "text");
    const line = wordsOf({ ...message, parts: words }).trim();
    if (line === "" || line === this.#statusLine) return;
    this.#statusLine = line;
    yield { type: "agent_update", message: line };
  }

  /** Many agents close with a copy of their artifacts, for clients that read only messages. */
  *#answer(message: Message): Generator<AgentEvent> {
    const text = wordsOf(message);
    const passages = [...this.#passages.values()];
    const isCopy = [...passages, passages.join("")].some((it) => bare(it) === bare(text));
    if (!isCopy) yield* this.#write(`message:${message.messageId}`, text, false);
    yield* this.#files(message.parts);
  }

  *#write(segment: string, text: string, append: boolean): Generator<AgentEvent> {
    const before = this.#passages.get(segment) ?? "";
    if (text === (append ? "" : before)) return;
    this.#passages.set(segment, append ? before + text : text);
    yield { type: append || before === "" ? "text_delta" : "text_replace", text, segment };
  }

  *#files(parts: readonly Part[], fallbackName?: string): Generator<AgentEvent> {
    for (const part of parts) {
      const file = fileOf(part, fallbackName);
      if (!file) continue;
      // Parts have no ids, and only some updates carry their artifact's name.
      const identity = JSON.stringify([part.filename, file.url, file.data]);
      const hash = createHash("sha256").update(identity).digest("base64");
      if (!this.#fileHashes.has(hash)) yield file;
      this.#fileHashes.add(hash);
    }
  }
}

function bare(text: string): string {
  return text.replaceAll(/\s/g, "");
}
