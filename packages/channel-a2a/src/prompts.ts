import { UnsupportedOperationError } from "@a2a-js/sdk/errors";
import type { RunState } from "@underway/core";
import { isGrantable } from "@underway/core/internal";
import { isOpenPrompt, isRisky, mark } from "@underway/core/state";
import type { Action } from "@underway/core/view";
import type { PresentedRun } from "@underway/delivery/channel";
import { USER } from "./caller.ts";
import type { Reply } from "./extension.ts";
import { promptOf } from "./render.ts";

type Verb = "approve" | "always" | "deny" | "confirm";

/** Turns a client's replies into presses on one run. Prompts are named by their entry's index. */
export class Prompts {
  readonly #run: PresentedRun;
  /** States arrive debounced, so for a moment they show as open what has been settled. */
  readonly #settled = new Set<number>();
  /** Risky calls that have had the first of their two replies, and what it was. */
  readonly #armed = new Map<number, "approve" | "always">();
  /** A run takes typed answers oldest question first, so one to a later question waits here. */
  readonly #answers = new Map<number, string>();

  constructor(run: PresentedRun) {
    this.#run = run;
  }

  /** The prompts that wait for the client, oldest first. */
  open(state: RunState): number[] {
    return this.#unsettled(state).filter((entry) => !this.#answers.has(entry));
  }

  textOf(state: RunState, entry: number): string {
    return this.#render(state, entry).text;
  }

  /** Takes text as the reply to one prompt. Text that is none of an approval's choices does nothing. */
  type(state: RunState, entry: number, text: string): void {
    const prompt = state.entries[entry];
    if (prompt?.kind === "question") this.#answers.set(entry, text);
    if (prompt?.kind !== "approval") return;
    const says = (label: string): boolean => normalized(label) === normalized(text);
    const verb: Action["verb"] | undefined = says(this.#run.settings.strings.deny)
      ? "deny"
      : this.#render(state, entry).choices.find(({ label }) => says(label))?.action.verb;

    if (verb === "cancel") this.#armed.delete(entry);
    else if ((verb === "approve" || verb === "always") && isRisky(prompt))
      this.#armed.set(entry, verb);
    else if (verb === "confirm")
      this.#press(entry, [this.#armed.get(entry) ?? "approve", "confirm"]);
    else if (verb === "approve" || verb === "always" || verb === "deny") this.#press(entry, [verb]);
  }

  /** Takes a reply from a client of the extension. One to a prompt that has closed does nothing. */
  take(state: RunState, reply: Reply): void {
    for (const entry of this.open(state)) {
      const prompt = state.entries[entry];
      if (reply.type === "question_answered") {
        if (prompt?.kind === "question" && prompt.questionId === reply.questionId) {
          this.#answers.set(entry, reply.answer);
        }
      } else if (prompt?.kind === "approval" && prompt.callId === reply.callId) {
        const { decision, feedback } = reply;
        const verb = decision === "allow_always" && isGrantable(prompt) ? "always" : "approve";
        if (decision === "deny" || decision === "expired") this.#press(entry, ["deny"], feedback);
        else if (isRisky(prompt)) this.#press(entry, [verb, "confirm"]);
        else this.#press(entry, [verb]);
      }
    }
  }

  /** Hands on the answers whose turn has come. An empty one leaves its question to expire. */
  flush(state: RunState): void {
    for (const entry of this.#unsettled(state)) {
      if (state.entries[entry]?.kind !== "question") continue;
      if (!this.#run.answer(this.#answers.get(entry) ?? "", USER)) return;
      this.#settled.add(entry);
    }
  }

  #unsettled({ entries }: RunState): number[] {
    return [...entries.keys()].filter((at) => isOpenPrompt(entries[at]) && !this.#settled.has(at));
  }

  #press(entry: number, verbs: readonly Verb[], feedback?: string): void {
    for (const verb of verbs) {
      if (this.#run.act({ verb, entry }, USER, feedback) === "not-yours") {
        throw new UnsupportedOperationError(this.#run.settings.strings.notYours);
      }
    }
    this.#settled.add(entry);
  }

  #render(state: RunState, entry: number): ReturnType<typeof promptOf> {
    const first = this.#armed.get(entry);
    const shown = mark(state, entry, { armed: first !== undefined, always: first === "always" });
    return promptOf(shown, entry, this.#run.settings);
  }
}

function normalized(text: string): string {
  return text.toLowerCase().replace(/[\s,.!]/g, "");
}
