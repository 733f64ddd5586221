// `doctor --chat`: tries each kind of write in a real chat, and reports what the platform said.
import { randomUUID } from "node:crypto";
import type { Finding } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { type Block, createSplitter, parse } from "@underway/markdown";
import type { SchedulerLike } from "rxjs";
import { type Attempt, backoffMs, type Failed, isTransient } from "../budget/attempt.ts";
import { Budget, type Write } from "../budget/budget.ts";
import type { Address } from "../contract/address.ts";
import type { Operation } from "../contract/limits.ts";
import { BUTTON_PREFIX, type OutboundMessage } from "../contract/message.ts";
import type { Call, SendCall, Transport } from "../contract/transport.ts";

const MAX_ATTEMPTS = 3;
/** If the platform asks for a longer wait than this, the check ends. */
const MAX_WAIT_MS = 30_000;
/** A channel that takes this much in one message is not asked to split. */
const MAX_PARAGRAPHS = 1000;
const NONCE_CHARS = 24;

const FORMATTED = `## Formatting

**Bold**, _italic_, ~~struck~~, \`code\` and [a link](https://example.com/a_b?c=1&d=2).
Plain signs: 1 < 2 & 3 > 2, snake_case, 日本語 👍

- A list
  1. with steps

> A quotation

\`\`\`js
const tag = "<b>";
\`\`\`

| Step | Result |
| ---- | ------ |
| Table | Shown |`;

const FILLER =
  "This is part of a long message, which checks that the platform takes as much as Underway puts in one.";

const FILE = {
  name: "underway-check.txt",
  mediaType: "text/plain",
  bytes: new TextEncoder().encode("Underway checks that it can upload a file here.\n"),
};

export interface ChatCheckOptions {
  readonly scheduler: SchedulerLike;
  /** Skips the steps that have not begun. What was posted is still deleted. */
  readonly signal: AbortSignal;
}

/** Posts, edits, formats, splits, uploads and deletes in one chat, within the channel's limits. */
export function checkChat(
  transport: Transport,
  address: Address,
  { scheduler, signal }: ChatCheckOptions,
): Promise<Finding[]> {
  return new ChatCheck(transport, address, new Budget(transport, scheduler)).run(signal);
}

class ChatCheck {
  readonly #transport: Transport;
  readonly #address: Address;
  readonly #budget: Budget;
  readonly #findings: Finding[] = [];
  /** The ids of the messages that have been posted. */
  readonly #posted: string[] = [];
  /** The platform has asked for a wait that is too long to sit out. */
  #isClosed = false;

  constructor(transport: Transport, address: Address, budget: Budget) {
    this.#transport = transport;
    this.#address = address;
    this.#budget = budget;
  }

  async run(signal: AbortSignal): Promise<Finding[]> {
    const steps: (() => Promise<void>)[] = [
      () => this.#post(),
      () => this.#edit(),
      () => this.#format(),
      () => this.#split(),
      () => this.#upload(),
    ];
    try {
      for (const step of steps) {
        if (signal.aborted) {
          this.#add(
            "failure",
            "Stopped before every step was tried",
            "If it is slow, raise --timeout",
          );
          break;
        }
        await step();
        if (this.#posted.length === 0 || this.#isClosed) break;
      }
    } catch (error) {
      this.#add("failure", `The channel could not prepare a message: ${toFailure(error).message}`);
    }
    await this.#delete();
    return this.#findings;
  }

  async #post(): Promise<void> {
    const { buttons } = this.#transport.capabilities(this.#address);
    const sent = await this.#send("Posting", {
      ...messageOf(parse("Underway is checking this chat.")),
      card: { tone: "running", blocks: parse("Checking…") },
      buttons: buttons ? [{ label: "Test", data: `${BUTTON_PREFIX}check`, style: "default" }] : [],
    });
    if (sent) this.#add("ok", `Posted a message with a status${buttons ? " and a button" : ""}`);
  }

  async #edit(): Promise<void> {
    const edit = this.#transport.edit?.bind(this.#transport);
    const [id = ""] = this.#posted;
    if (!edit) return this.#add("warning", "This channel cannot edit, so it shows only answers");
    const payload = this.#render(messageOf(parse("Underway is checking this chat, and can edit.")));
    const { ok } = await this.#call("Editing", "edit", (call) => edit(id, payload, call));
    if (ok) this.#add("ok", "Edited it");
  }

  async #format(): Promise<void> {
    if (await this.#sendAll("Formatting", this.#pieces(parse(FORMATTED))))
      this.#add("ok", "Formatted a heading, styles, a link, a list, a quotation, code and a table");
  }

  async #split(): Promise<void> {
    const pieces = this.#pieces(parse(`${FILLER}\n\n`.repeat(MAX_PARAGRAPHS)));
    if (pieces.length === 1) return this.#add("ok", "A long answer needs no splitting here");
    // The first piece is as long as a message can be. A short second one spares the chat.
    if (await this.#sendAll("Splitting", [pieces[0] ?? [], parse("This is its second part.")]))
      this.#add("ok", "Split a long answer into two messages");
  }

  async #upload(): Promise<void> {
    const upload = this.#transport.upload?.bind(this.#transport);
    if (!upload) return this.#add("warning", "This channel cannot upload files");
    if (await this.#create("Uploading", "upload", (call) => upload(FILE, call)))
      this.#add("ok", `Uploaded ${FILE.name}`);
  }

  async #delete(): Promise<void> {
    const remove = this.#transport.remove?.bind(this.#transport);
    const { length } = this.#posted;
    let left = length;
    for (const id of this.#posted) {
      if (!remove || this.#isClosed) break;
      if ((await this.#call("Deleting", "remove", (call) => remove(id, call))).ok) left -= 1;
    }
    if (left > 0) {
      const why = remove ? "" : ", since this channel cannot delete";
      const message = `Messages left in the chat: ${left} of ${length}${why}`;
      this.#add("warning", message, "Delete them by hand");
    } else if (length > 0) this.#add("ok", `Deleted what it had posted: ${length} in all`);
  }

  #pieces(blocks: readonly Block[]): readonly (readonly Block[])[] {
    return createSplitter((body) => this.#transport.fits(this.#render(messageOf(body))))(blocks);
  }

  #render(message: OutboundMessage): unknown {
    return this.#transport.render(message, this.#address);
  }

  async #sendAll(step: string, pieces: readonly (readonly Block[])[]): Promise<boolean> {
    for (const body of pieces) if (!(await this.#send(step, messageOf(body)))) return false;
    return true;
  }

  #send(step: string, message: OutboundMessage): Promise<boolean> {
    const payload = this.#render(message);
    return this.#create(step, "send", (call) => this.#transport.send(payload, call));
  }

  /** Makes a call that posts a message, and notes the message for deletion. */
  async #create(
    step: string,
    operation: Operation,
    create: (call: SendCall) => Promise<string>,
  ): Promise<boolean> {
    const nonce = randomUUID().replaceAll("-", "").slice(0, NONCE_CHARS);
    const result = await this.#call(step, operation, async (call) => {
      this.#posted.push(await create({ ...call, nonce, alert: false }));
    });
    if (!result.ok && result.refusal.kind === "unknown")
      this.#add(
        "warning",
        "That message may be in the chat all the same",
        "If so, delete it by hand",
      );
    return result.ok;
  }

  /** Makes a call, and reports each refusal. It is repeated only where that cannot post twice. */
  async #call(step: string, operation: Operation, call: Write["call"]): Promise<Attempt<unknown>> {
    for (let attempts = 1, waitMs = 0; ; attempts += 1) {
      const result = await this.#attempt(operation, call, waitMs);
      if (result.ok) return result;
      const { refusal } = result;
      const isLimited = refusal.kind === "rate-limited";
      waitMs = isLimited ? refusal.retryAfterMs : backoffMs(attempts);
      this.#isClosed = waitMs > MAX_WAIT_MS;
      const mayRepeat = isLimited || (operation === "remove" && isTransient(refusal));
      const isLast = !mayRepeat || this.#isClosed || attempts === MAX_ATTEMPTS;
      this.#report(isLast ? `${step} failed` : `${step} had to be repeated`, isLast, result);
      if (isLast) return result;
    }
  }

  #attempt(
    operation: Operation,
    call: (call: Call) => Promise<string | void>,
    waitMs: number,
  ): Promise<Attempt<unknown>> {
    return new Promise((resolve) => {
      const since = this.#budget.now();
      let writes: Write[] = [
        {
          operation,
          priority: "answer",
          since,
          notBefore: since + waitMs,
          reserve: 0,
          call(context) {
            writes = [];
            return call(context);
          },
          settle(result) {
            leave();
            resolve(result);
          },
        },
      ];
      const leave = this.#budget.join({ address: this.#address, writes: () => writes });
    });
  }

  #report(what: string, isFailure: boolean, { refusal, error }: Failed): void {
    const advice = "advice" in refusal ? refusal.advice : undefined;
    const usual =
      refusal.kind === "forbidden" || refusal.kind === "gone"
        ? "Check the chat's id, that the bot is in it, and what it may do there"
        : undefined;
    const message = `${what} (${refusal.kind}): ${toFailure(error).message}`;
    this.#add(isFailure ? "failure" : "warning", message, advice ?? usual);
  }

  #add(level: Finding["level"], message: string, fix?: string): void {
    this.#findings.push({ level, message, fix });
  }
}

function messageOf(body: readonly Block[]): OutboundMessage {
  return { body, buttons: [], plain: false };
}
