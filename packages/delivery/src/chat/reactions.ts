import { LRUCache } from "lru-cache";
import { firstValueFrom, merge, timer } from "rxjs";
import type { Address } from "../contract/address.ts";
import type { Call, Reaction, Reactions } from "../contract/transport.ts";
import type { Delivery } from "../writer/writer.ts";
import type { DisplayedRun } from "./display.ts";
import { MAX_RETRYABLE_RUNS } from "./known-runs.ts";
import type { Outbox } from "./outbox.ts";
import { withoutUnopenedThread } from "./thread.ts";

/** A run's result waits this long for its last reaction, so that a restart meanwhile still makes it. */
const RESULT_WAIT_MS = 5000;

/** A message that started a run. */
interface Question {
  readonly id: string;
  readonly address: Address;
  /** The reactions of ours that may be on it. */
  readonly shown: Set<Reaction>;
  /** Resolves when every change asked for so far has been made or given up. */
  settled: Promise<void>;
}

/** Shows how each run stands as a reaction on its question, for `progress.reactions`. */
export class QuestionReactions {
  readonly #outbox: Outbox;
  /** Remembered so that Retry can take the "failed" reaction off again. */
  readonly #questions = new LRUCache<string, Question>({ max: MAX_RETRYABLE_RUNS });

  constructor(outbox: Outbox) {
    this.#outbox = outbox;
  }

  /** Marks the question as seen, and as done or failed once `delivery` is over. It never rejects. */
  async follow(displayed: DisplayedRun, delivery: Promise<Delivery>): Promise<void> {
    const { run, message, settings, earlier, journal, view } = displayed;
    const { transport, scheduler } = this.#outbox.account;
    const { reactions } = transport;
    if (!reactions || !message || !settings.progress.reactions) return;
    const question = this.#question(message.id, withoutUnopenedThread(message.address, transport));

    // A notice about a run, or a final chat whose Retry button is being restored, changes nothing.
    if (view || (earlier?.finished && !journal)) return void question.shown.add("failed");
    if (earlier) question.shown.add("seen").add("failed");
    else this.#change(question, "seen", reactions);

    const [{ outcome }, { delivered }] = await Promise.all([run.ended, delivery]);
    // The same question is about to have another run.
    if (run.wasWithdrawn || run.isSuspended) return;
    this.#change(question, outcome === "completed" && delivered ? "done" : "failed", reactions);
    await firstValueFrom(merge(question.settled, timer(RESULT_WAIT_MS, scheduler)));
  }

  #question(id: string, address: Address): Question {
    const key = `${address.chat} ${id}`;
    const question = this.#questions.get(key) ?? {
      id,
      address,
      shown: new Set(),
      settled: Promise.resolve(),
    };
    this.#questions.set(key, question);
    return question;
  }

  #change(question: Question, wanted: Reaction, reactions: Reactions): void {
    question.settled = question.settled.then(() => this.#show(question, wanted, reactions));
    this.#outbox.waitFor(question.settled);
  }

  async #show(
    { id, address, shown }: Question,
    wanted: Reaction,
    reactions: Reactions,
  ): Promise<void> {
    const { transport } = this.#outbox.account;
    const react = (call: (call: Call) => Promise<void>): Promise<boolean> =>
      this.#outbox.call(address, "react", call);

    await react(async (call) => {
      shown.add(wanted);
      try {
        await reactions.add(id, wanted, call);
      } catch (error) {
        // After any other failure the reaction may be there, and must be removed in its turn.
        if (transport.classify(error).kind === "forbidden") shown.delete(wanted);
        throw error;
      }
    });
    const remove = reactions.remove?.bind(reactions);
    for (const old of shown) {
      if (old !== wanted && remove && (await react((call) => remove(id, old, call))))
        shown.delete(old);
    }
  }
}
