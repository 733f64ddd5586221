import type { RunState, Strings, ToolExecutionInfo } from "@underway/core";
import { hasFailed } from "@underway/core/state";
import { type Choice, detailsPanel, expandedCard, type Line } from "@underway/core/view";
import type { PresentedRun } from "@underway/delivery/channel";
import chalk from "chalk";
import { BLANK, lineRows, type Row } from "../rows.ts";
import { cardLines, viewOf } from "../run-view.ts";
import { type Session, type Submit, USER } from "../session.ts";
import { type Prompt, Transcript } from "../transcript.ts";
import { Cards } from "./cards.ts";
import {
  choiceFor,
  dialogOf,
  hintRows,
  inputRows,
  isApproval,
  isModal,
  requestRows,
} from "./controls.ts";
import { Editor } from "./editor.ts";
import { TypeAheadGuard } from "./guard.ts";
import { listenToKeyboard, type Press } from "./keyboard.ts";
import { EMPTY_FRAME, type Frame, openScreen, windowSize } from "./screen.tsx";
import { wrap } from "./wrap.ts";

/** The run in progress, as it was last drawn. */
interface Showing {
  readonly run: PresentedRun;
  readonly state: RunState;
  readonly tail: readonly Row[];
  readonly status: readonly Line[];
  readonly prompt?: Prompt;
}

/** A chat with a person at the keyboard. */
export class InteractiveSession implements Session {
  readonly #strings: Strings;
  readonly #screen = openScreen();
  readonly #editor = new Editor();
  readonly #cards = new Cards(() => this.#draw());
  readonly #guard = new TypeAheadGuard(() => this.#draw());
  readonly #redraw = (): void => this.#draw();
  #showing: Showing | undefined;
  #expanded = false;
  /** Tab has turned the keys to the approval, although a draft is being typed. */
  #tabbed = false;
  #drawQueued = false;
  #closed = false;
  #release: (() => void) | undefined;

  constructor(strings: Strings) {
    this.#strings = strings;
    if (process.env.NO_COLOR) chalk.level = 0;
    // Before Ink's own listener, which would draw the old frame in a window too small for it.
    process.stdout.prependListener("resize", this.#redraw);
  }

  present(run: PresentedRun): Promise<void> {
    const transcript = new Transcript(chalk, run.settings.strings);
    return run.state$.forEach((state) => {
      const view = viewOf(state, run.settings);
      const { settled, tail, prompt } = transcript.advance(view);
      const status = view.find((part) => part.kind === "status")?.lines ?? [];
      if (!state.end) this.#showing = { run, state, tail, status, prompt };
      else if (this.#showing?.run === run) this.#showing = undefined;
      this.#cards.update(state);
      this.#draw(settled);
    });
  }

  say(lines: readonly Line[]): void {
    this.#draw([BLANK, ...lineRows(lines, chalk)]);
  }

  log(text: string): void {
    this.#draw(lineRows([{ text }], chalk).map((row) => ({ ...row, text: chalk.dim(row.text) })));
  }

  read(submit: Submit): Promise<void> {
    return new Promise((leave, fail) => {
      const send = (text: string): void => void submit(text).catch(fail);
      process.stdin.once("end", leave);
      this.#release = listenToKeyboard((press) => {
        if (!this.#decide(press)) this.#obey(press, send, leave);
        this.#drawSoon();
      });
      this.#draw();
    });
  }

  stopReading(): void {
    this.#release?.();
    this.#release = undefined;
  }

  close(): void {
    this.#showing = undefined;
    this.#guard.watch(undefined);
    this.#screen.draw(EMPTY_FRAME, this.#cardRows(this.#cards.tools.filter(hasFailed)));
    this.#closed = true;
    process.stdout.off("resize", this.#redraw);
    this.#screen.close();
  }

  /** Whether a letter would decide the open approval, rather than be typed. */
  get #listening(): boolean {
    const free = this.#editor.text === "" || this.#tabbed || isModal(this.#showing?.prompt);
    return this.#guard.ready && free;
  }

  /** Offers a press to the open approval, and says whether that took it. */
  #decide({ name, text }: Press): boolean {
    const prompt = this.#showing?.prompt;
    if (!isApproval(prompt) || name === "ctrl+c") return false;
    const modal = isModal(prompt);
    const key = modal && name === "esc" ? "n" : name;
    const choice = this.#listening || name === "esc" ? choiceFor(prompt, key) : undefined;
    if (choice) this.#choose(choice);
    else {
      this.#tabbed = name === "tab";
      if (text !== undefined) this.#guard.restart();
    }
    return modal || choice !== undefined;
  }

  #choose({ action }: Choice): void {
    if (!this.#showing) return;
    const { run, state } = this.#showing;
    if (action.verb === "details") {
      return this.say(detailsPanel(state, action.entry, run.settings.strings).lines);
    }
    this.#guard.restart();
    run.act(action, USER);
  }

  #obey(press: Press, send: (text: string) => void, leave: () => void): void {
    switch (press.name) {
      case "ctrl+c":
        return this.#showing ? send("/stop") : leave();
      case "esc":
        return this.#showing && send("/stop");
      case "ctrl+d":
        return this.#editor.text === "" ? leave() : this.#editor.press(press);
      case "ctrl+t":
        return send("/history");
      case "ctrl+x":
        return this.#cards.dismiss();
      case "ctrl+o":
        return this.#expand();
      case "return":
        return this.#enter(send);
      default:
        return this.#editor.press(press);
    }
  }

  #enter(send: (text: string) => void): void {
    const text = this.#editor.take();
    if (text.trim() === "") return;
    const prompt = this.#showing?.prompt;
    const choice = prompt && choiceFor(prompt, text.trim());
    if (choice?.action.verb === "answer") return this.#choose(choice);
    this.#draw(requestRows(text));
    send(text);
  }

  /** Cards too tall to be shown whole in place are printed instead. */
  #expand(): void {
    this.#expanded = !this.#expanded;
    const { columns, rows } = windowSize();
    const cards = this.#cardRows(this.#cards.tools);
    if (!this.#expanded || wrap(cards, columns).length <= rows / 2) return;
    this.#expanded = false;
    this.#draw(cards);
  }

  #cardRows(tools: readonly ToolExecutionInfo[]): Row[] {
    const linesOf = this.#expanded ? expandedCard : cardLines;
    const lines = tools.flatMap((tool) => linesOf(tool, this.#strings));
    return lines.length === 0 ? [] : [BLANK, ...lineRows(lines, chalk)];
  }

  /** Keys come in bursts, and a burst needs only one frame. */
  #drawSoon(): void {
    if (this.#drawQueued) return;
    this.#drawQueued = true;
    queueMicrotask(() => {
      this.#drawQueued = false;
      this.#draw();
    });
  }

  #draw(settled: readonly Row[] = []): void {
    if (this.#closed) return;
    const { run, prompt } = this.#showing ?? {};
    const asked = isApproval(prompt) ? `${run?.id}/${prompt.key}/${isModal(prompt)}` : undefined;
    if (this.#guard.watch(asked)) this.#tabbed = false;
    this.#screen.draw(this.#frame(), settled);
  }

  #frame(): Frame {
    const strings = this.#strings;
    const { tail = [], status, prompt } = this.#showing ?? {};
    const { tools } = this.#cards;
    const dialog = prompt && dialogOf(prompt, !isApproval(prompt) || this.#listening);
    if (dialog?.modal) return { ...EMPTY_FRAME, dialog };

    const waiting = status?.length === 0 && tail.length === 0;
    const statusRows = lineRows(waiting ? [{ text: strings.working }] : (status ?? []), chalk);
    const activity = [...(statusRows.length > 0 ? [BLANK] : []), ...statusRows];
    return {
      tail,
      // A prompt stands directly under its subject, with nothing between them.
      activity: dialog ? [] : [...activity, ...this.#cardRows(tools)],
      dialog,
      input: inputRows(this.#editor.parts),
      hints: hintRows([
        isApproval(prompt) && this.#editor.text !== "" && ["tab", strings.decideKey],
        status ? ["esc", strings.stop] : ["ctrl+c", strings.exitKey],
        !dialog && tools.length > 0 && ["ctrl+o", strings.details],
        !dialog && tools.some(hasFailed) && ["ctrl+x", strings.dismiss],
        ["ctrl+t", strings.historyKey],
      ]),
    };
  }
}
