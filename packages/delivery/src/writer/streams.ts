import type { Task } from "@underway/core";
import { isWorthRepeating } from "../budget/attempt.ts";
import type { Activity, Stream, StreamDelta } from "../contract/transport.ts";
import { isStep } from "./blocks.ts";
import type { Pair } from "./ledger.ts";
import { isGrowing, type NativePreview, type Route, sendCall } from "./route.ts";
import type { Slot } from "./slot.ts";

/** Cards count towards a stream's size, so one that would need more goes on by edits. */
const MAX_TASKS = 20;
/** How many calls that were already over a new stream starts with. */
const EARLIER_TASKS = 5;
/** A stream that has failed to stop this often may be over already, so edits get every other turn. */
const STOPS_IN_A_ROW = 4;

interface OpenStream {
  readonly closesAt: number;
  text: string;
  readonly tasks: Map<string, Task>;
  /** An append may have been lost or refused, and there is no way to ask, so no more is added. */
  broken: boolean;
}

export interface RunProgress {
  readonly tasks: readonly Task[];
  readonly activity: Activity;
}

/**
 * Previews the growing message as a stream. When the stream is stopped, for whatever reason, its
 * message counts as unconfirmed and is edited whole, so nothing that it lost or doubled can stay.
 */
export class Streams implements NativePreview {
  readonly #stream: Stream;
  readonly #lifeMs: number;
  readonly #progress: () => RunProgress;
  readonly #open = new Map<Slot, OpenStream>();
  /** The calls that earlier streams have shown to their end, or that were passed over. */
  readonly #past = new Set<string>();
  #refused = false;

  constructor(stream: Stream, lifeMs: number, progress: () => RunProgress) {
    this.#stream = stream;
    this.#lifeMs = lifeMs;
    this.#progress = progress;
  }

  covers(pair: Pair, now: number): boolean {
    const open = this.#open.get(pair.slot);
    if (pair.slot.busy || !(open ?? this.#mayStart(pair))) return false;
    const delta = open ? this.#growth(pair, open, now) : this.#opening(pair);
    return delta?.text === "" && delta.tasks.length === 0;
  }

  dueAt({ slot }: Pair): number | undefined {
    return this.#open.get(slot)?.closesAt;
  }

  route(pair: Pair, now: number): Route | undefined {
    const { id, streaming, failures } = pair.slot;
    const open = this.#open.get(pair.slot) ?? (streaming ? leftOpen() : undefined);
    if (!open || id === undefined) return this.#mayStart(pair) ? this.#start(pair) : undefined;
    const delta = this.#growth(pair, open, now);
    const grows = delta && (delta.text !== "" || delta.tasks.length > 0);
    if (grows) return this.#append(pair, id, open, delta);
    const isEditsTurn = failures >= STOPS_IN_A_ROW && failures % 2 === 0;
    return isEditsTurn ? undefined : this.#stop(pair, id, open);
  }

  #mayStart(pair: Pair): boolean {
    return !this.#refused && isGrowing(pair) && pair.slot.id === undefined && !pair.slot.inDoubt;
  }

  /** Steps change in place, which a stream cannot do, so there they are cards. */
  #text({ wanted }: Pair): string {
    return this.#stream.text(
      wanted.message.body.filter((block) => !isStep(block)),
      wanted.midPassage !== true,
    );
  }

  #opening(pair: Pair): StreamDelta {
    const tasks = this.#progress().tasks.filter(({ id }) => !this.#past.has(id));
    return { text: this.#text(pair), tasks: tasks.slice(-EARLIER_TASKS) };
  }

  /** What there is to append, or `undefined` if the stream cannot go on. */
  #growth(pair: Pair, open: OpenStream, now: number): StreamDelta | undefined {
    if (open.broken || now >= open.closesAt || !isGrowing(pair)) return undefined;
    const text = this.#text(pair);
    const tasks = this.#progress().tasks.filter(({ id, title, status }) => {
      const shown = open.tasks.get(id);
      return shown ? shown.title !== title || shown.status !== status : !this.#past.has(id);
    });
    const count = new Set([...open.tasks.keys(), ...tasks.map(({ id }) => id)]).size;
    if (count > MAX_TASKS) return undefined;
    // A body may hold back more than it did a moment ago, which takes back nothing.
    if (open.text.startsWith(text)) return { text: "", tasks };
    return text.startsWith(open.text) ? { text: text.slice(open.text.length), tasks } : undefined;
  }

  #start(pair: Pair): Route {
    const delta = this.#opening(pair);
    const earlier = this.#progress().tasks.filter((task) => !delta.tasks.includes(task));
    return {
      operation: "startStream",
      call: (call) => this.#stream.start(delta, sendCall(pair, call)),
      settle: (result, now) => {
        if (result.ok) {
          for (const { id } of earlier) this.#past.add(id);
          const open = { closesAt: now + this.#lifeMs, text: "", tasks: new Map(), broken: false };
          this.#open.set(pair.slot, open);
          pair.slot.streaming = true;
          this.#record(open, delta);
          return false;
        }
        // The slot must hear of a start that may have left a message behind.
        this.#refused = result.refusal.kind !== "rate-limited";
        return result.refusal.kind !== "unknown";
      },
    };
  }

  #append({ slot, print }: Pair, id: string, open: OpenStream, delta: StreamDelta): Route {
    return {
      operation: "appendStream",
      call: (call) => this.#stream.append(id, delta, call),
      settle: (result, now) => {
        if (result.ok) {
          this.#record(open, delta);
          slot.confirm(undefined, print, now);
        } else open.broken = result.refusal.kind !== "rate-limited";
        return true;
      },
    };
  }

  #stop({ slot }: Pair, id: string, open: OpenStream): Route {
    const { tasks, activity } = this.#progress();
    // A card that is left running would be drawn as an error.
    const closing = tasks.flatMap((task): Task[] => {
      if (open.tasks.get(task.id)?.status !== "running") return [];
      return [{ ...task, status: task.status === "running" ? "done" : task.status }];
    });
    return {
      operation: "stopStream",
      call: (call) => this.#stream.stop(id, { text: "", tasks: closing }, activity, call),
      settle: (result, now) => {
        slot.shown = undefined;
        open.broken = true;
        slot.streaming = !result.ok && isWorthRepeating(result.refusal);
        if (slot.streaming) slot.backOff(now);
        if (!slot.streaming || slot.failures >= STOPS_IN_A_ROW) this.#open.delete(slot);
        return true;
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

/** A stream that was left open, by an earlier process or an outage, and can only be stopped. */
function leftOpen(): OpenStream {
  return { closesAt: 0, text: "", tasks: new Map(), broken: true };
}
