import { createInterface, type Interface } from "node:readline";
import { setImmediate } from "node:timers/promises";
import { printable } from "@underway/core/internal";
import { isActive, toolsOf } from "@underway/core/state";
import type { Line } from "@underway/core/view";
import type { PresentedRun } from "@underway/delivery/channel";
import { Chalk } from "chalk";
import { lineRows, type Row } from "./rows.ts";
import { cardLines, viewOf } from "./run-view.ts";
import { type Session, type Submit, USER } from "./session.ts";
import { Transcript } from "./transcript.ts";

const PLAIN = new Chalk({ level: 0 });

/** Reads one request a line and prints plain lines. Nobody can be asked, so approvals are denied. */
export class PipedSession implements Session {
  #input: Interface | undefined;
  #stopped = false;
  #running: Promise<void> = Promise.resolve();
  #onReply = (): void => {};
  #hasPrinted = false;

  present(run: PresentedRun): Promise<void> {
    const { strings } = run.settings;
    const settings = { ...run.settings, strings: { ...strings, deniedBy: strings.deniedUnasked } };
    const transcript = new Transcript(PLAIN, strings);
    const listed = new Set<string>();

    this.#running = run.state$.forEach((state) => {
      const ended = toolsOf(state).filter((tool) => !isActive(tool) && !listed.has(tool.callId));
      for (const { callId } of ended) listed.add(callId);
      const { settled, prompt } = transcript.advance(viewOf(state, settings));
      const cards = ended.flatMap((tool) => cardLines(tool, strings));
      this.#print([...settled, ...lineRows(cards, PLAIN)]);

      const deny = prompt?.choices.find(({ action }) => action.verb === "deny");
      // Not from within the emission, whose other listeners have yet to see this state.
      if (deny) queueMicrotask(() => run.act(deny.action, USER));
    });
    this.#onReply();
    return this.#running;
  }

  say(lines: readonly Line[]): void {
    this.#print(lineRows(lines, PLAIN));
    this.#onReply();
  }

  log(text: string): void {
    process.stderr.write(`${printable(text)}\n`);
  }

  async read(submit: Submit): Promise<void> {
    this.#input = createInterface({ input: process.stdin, crlfDelay: Infinity });
    for await (const line of this.#input) {
      if (this.#stopped) return;
      if (line.trim() === "") continue;
      // The host meets each message with a notice, a run, or a notice and then a run.
      const replied = new Promise<void>((resolve) => (this.#onReply = resolve));
      await submit(line);
      await replied;
      await setImmediate();
      await this.#running;
      // The host frees the conversation just after the run, and the next line must not find it busy.
      await setImmediate();
    }
  }

  stopReading(): void {
    this.#stopped = true;
    this.#input?.close();
  }

  close(): void {}

  #print(rows: readonly Row[]): void {
    const lines = rows.map(({ lead = "", text }) => `${lead}${text}\n`);
    if (!this.#hasPrinted && lines[0] === "\n") lines.shift();
    if (lines.length === 0) return;
    this.#hasPrinted = true;
    process.stdout.write(lines.join(""));
  }
}
