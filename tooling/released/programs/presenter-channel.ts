// A channel that draws runs by itself, as it could be written at the release.
import { answerOf, isOpenPrompt, type RunState } from "@underway/core";
import type { Channel, Intake, PresentedRun, Presenter, Tracker } from "@underway/delivery";
import { z } from "zod";
import { ASKER, CHAT } from "./transport-channel.ts";

/** Allows every call, answers every question with "Blue", and prints each answer. */
export class Printer implements Presenter {
  readonly printed: string[] = [];
  intake: Intake | undefined;
  #ids = 0;

  async present(run: PresentedRun): Promise<void> {
    let answer = "";
    await run.state$.forEach((state) => {
      answer = answerOf(state);
      queueMicrotask(() => reply(run, state));
    });
    this.printed.push(answer);
  }

  async say(): Promise<void> {
    this.printed.push("a notice");
  }

  async type(text: string): Promise<void> {
    const tracker: Tracker = {
      signal: new AbortController().signal,
      onNoRun: (fate) => void this.printed.push(fate),
    };
    const sender = { address: CHAT, user: ASKER, addressed: true };
    await this.intake?.receive({ type: "message", id: `${++this.#ids}`, text, tracker, ...sender });
  }
}

function reply(run: PresentedRun, state: RunState): void {
  for (const [index, entry] of state.entries.entries()) {
    if (!isOpenPrompt(entry)) continue;
    if (entry.kind === "question") run.answer("Blue", ASKER);
    else run.act({ verb: "approve", entry: index }, ASKER);
  }
}

export function printerChannel(printer: Printer): Channel {
  return {
    id: "printer",
    accountSchema: z.strictObject({}),
    connect: async () => ({
      name: "Printer",
      presenter: printer,
      listen: async (intake) => void (printer.intake = intake),
      stopListening: async () => void (printer.intake = undefined),
    }),
  };
}
