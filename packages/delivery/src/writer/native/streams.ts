import type { Task } from "@underway/core/view";
import { pausesBudget } from "../../budget/attempt.ts";
import type { Activity, Stream, StreamDelta } from "../../contract/transport.ts";
import { isStep } from "../blocks.ts";
import { type MessageCall, sendCall } from "../calls.ts";
import type { Slot } from "../slot.ts";
import type { Pair } from "../slots.ts";
import { canBegin, isGrowing, type NativePreview } from "./preview.ts";

/** Task cards count towards a stream's size. A run that needs more goes on by edits. */
const MAX_TASKS = 20;
/** How many earlier tasks a new stream starts with. */
const EARLIER_TASKS = 5;
/** After this many failed stops the stream may be over already, so stops and edits alternate. */
const STOPS_IN_A_ROW = 4;

/** What this process has written to a stream that it started. */
interface OpenStream {
  readonly closesAt: number;
  text: string;
  readonly tasks: Map<string, Task>;
  /** An append may have been lost, and there is no way to ask, so nothing more is appended. */
  broken: boolean;
}

/** What a stream needs to know of its run. */
export interface StreamedRun {
  now(): number;
  tasks(): readonly Task[];
  activity(): Activity;
}

/**
 * Previews the growing message as a stream. Once stopped, for whatever reason, the message is
 * edited whole, which corrects anything that the stream lost or doubled.
 */
export class Streams implements NativePreview {
  readonly #stream: Stream;
  readonly #lifeMs: number;
  readonly #run: StreamedRun;
  readonly #open = new Map<Slot, OpenStream>();
  /** The ids of the tasks that a stream has shown to their end, or has skipped. */
  readonly #past = new Set<string>();
  #refused = false;

  constructor(stream: Stream, lifeMs: number, run: StreamedRun) {
    this.#stream = stream;
    this.#lifeMs = lifeMs;
    this.#run = run;
  }

  covers(pair: Pair): boolean {
    const open = this.#open.get(pair.slot);
    if (pair.slot.state.call || !(open ?? this.#mayStart(pair))) return false;
    const delta = open ? this.#growth(pair, open) : this.#opening(pair);
    return delta?.text === "" && delta.tasks.length === 0;
  }

  dueAt({ slot }: Pair): number | undefined {
    return this.#open.get(slot)?.closesAt;
  }

  callFor(pair: Pair): MessageCall | undefined {
    const { message, failures } = pair.slot.state;
    if (message.kind !== "streaming") return this.#mayStart(pair) ? this.#start(pair) : undefined;
    // A stream that an earlier process or an outage left open has no entry, and can only be stopped.
    const open = this.#open.get(pair.slot);
    const delta = open && this.#growth(pair, open);
    if (delta && (delta.text !== "" || delta.tasks.length > 0))
      return this.#append(pair, message.id, open, delta);
    const triesEdit = failures >= STOPS_IN_A_ROW && failures % 2 === 0;
    return triesEdit ? undefined : this.#stop(pair, message.id, open);
  }

  #mayStart(pair: Pair): boolean {
    return !this.#refused && canBegin(pair);
  }

  /** Leaves out the steps. They change in place, so a stream shows them as task cards instead. */
  #text({ wanted }: Pair): string {
    const blocks = wanted.message.body.filter((block) => !isStep(block));
    return this.#stream.text(blocks, wanted.midPassage !== true);
  }

  #opening(pair: Pair): StreamDelta {
    const tasks = this.#run.tasks().filter(({ id }) => !this.#past.has(id));
    return { text: this.#text(pair), tasks: tasks.slice(-EARLIER_TASKS) };
  }

  /** What there is to append, or `undefined` if the stream cannot go on. */
  #growth(pair: Pair, open: OpenStream): StreamDelta | undefined {
    if (open.broken || this.#run.now() >= open.closesAt || !isGrowing(pair)) return undefined;
    const text = this.#text(pair);
    const tasks = this.#run.tasks().filter(({ id, title, status }) => {
      const shown = open.tasks.get(id);
      return shown ? shown.title !== title || shown.status !== status : !this.#past.has(id);
    });
    const count = new Set([...open.tasks.keys(), ...tasks.map(({ id }) => id)]).size;
    if (count > MAX_TASKS) return undefined;
    // The text may be shorter than a moment ago, when more of its end is held back as unfinished.
    if (open.text.startsWith(text)) return { text: "", tasks };
    return text.startsWith(open.text) ? { text: text.slice(open.text.length), tasks } : undefined;
  }

  #start(pair: Pair): MessageCall {
    const delta = this.#opening(pair);
    const skipped = this.#run.tasks().filter((task) => !delta.tasks.includes(task));
    return {
      operation: "startStream",
      call: (call) => this.#stream.start(completed(delta, delta.text, pair), sendCall(pair, call)),
      settle: (result) => {
        this.#refused = !result.ok && !pausesBudget(result.refusal);
        if (!result.ok) return;
        for (const { id } of skipped) this.#past.add(id);
        const closesAt = this.#run.now() + this.#lifeMs;
        const open = { closesAt, text: "", tasks: new Map(), broken: false };
        this.#open.set(pair.slot, open);
        this.#record(open, delta);
      },
    };
  }

  #append(pair: Pair, id: string, open: OpenStream, delta: StreamDelta): MessageCall {
    const whole = completed(delta, open.text + delta.text, pair);
    return {
      operation: "appendStream",
      call: (call) => this.#stream.append(id, whole, call),
      settle: (result) => {
        if (result.ok) this.#record(open, delta);
        else open.broken = !pausesBudget(result.refusal);
      },
    };
  }

  #stop(pair: Pair, id: string, open: OpenStream | undefined): MessageCall {
    const { slot } = pair;
    // A platform may refuse a last text that does not begin with what it has been given.
    const text = this.#text(pair);
    const wholeText = !open || text.startsWith(open.text) ? text : open.text;
    const activity = this.#run.activity();
    // A card that is left running would be drawn as an error.
    const tasks = this.#run.tasks().flatMap((task): Task[] => {
      if (open?.tasks.get(task.id)?.status !== "running") return [];
      return [{ ...task, status: task.status === "running" ? "done" : task.status }];
    });
    const delta = completed({ text: "", tasks }, wholeText, pair);
    return {
      operation: "stopStream",
      call: (call) => this.#stream.stop(id, delta, activity, call),
      settle: () => {
        const { message, failures } = slot.state;
        if (open) open.broken = true;
        if (message.kind !== "streaming" || failures >= STOPS_IN_A_ROW) this.#open.delete(slot);
      },
    };
  }

  #record(open: OpenStream, { text, tasks }: StreamDelta): void {
    open.text += text;
    for (const task of tasks) {
      open.tasks.set(task.id, task);
      if (task.status !== "running") this.#past.add(task.id);
    }
  }
}

/** The delta, with all that the message holds after it. */
function completed(delta: StreamDelta, wholeText: string, { wanted }: Pair): StreamDelta {
  return { ...delta, wholeText, buttons: wanted.message.buttons };
}
