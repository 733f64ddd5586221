import { isDeepStrictEqual } from "node:util";
import type { AgentControls, ControlContext, Json, Logger } from "@underway/core";
import { KeyedQueue } from "@underway/core/internal";
import { fromEvent, merge, type SchedulerLike } from "rxjs";
import type { Job } from "../job/job.ts";
import type { Memory } from "../store/conversation-record.ts";
import type { Records } from "../store/records.ts";
import type { Memories, OpenMemory } from "./memories.ts";
import { snapshotState } from "./memory.ts";
import type { Notices } from "./notices.ts";
import type { Selections } from "./selections.ts";

/** Long enough for an agent's program to start and open a session. */
const CONTROL_TIMEOUT_MS = 30_000;

interface ControlsContext {
  readonly selections: Selections;
  readonly memories: Memories;
  readonly notices: Notices;
  readonly records: Records;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
}

type Call<Result> = (
  controls: AgentControls,
  context: ControlContext,
) => Promise<Result> | undefined;

/** Calls the controls of one account's agents, within a time limit, and saves what they change. */
export class Controls {
  readonly #context: ControlsContext;
  readonly #turns = new KeyedQueue();
  readonly #closing = new AbortController();

  constructor(context: ControlsContext) {
    this.#context = context;
  }

  /** Does a conversation's changes, and the starts of its runs, one at a time and in order. */
  inTurn<Result>({ conversationId }: Job, work: () => Promise<Result>): Promise<Result> {
    return this.#turns.run(conversationId, work);
  }

  /** For a control that only lists something, which may be called at any time. */
  list<Item>(job: Job, agent: string, call: Call<readonly Item[]>): Promise<readonly Item[]> {
    return this.#context.memories.use(
      job.conversationId,
      agent,
      async (memory) => (await this.#call(agent, memory, call)) ?? [],
    );
  }

  /** The options that were chosen in the chat, and that the agent has yet to be told of. */
  async pendingOptions(
    { conversationId, message }: Job,
    agent: string,
  ): Promise<Map<string, string>> {
    const { selections, memories } = this.#context;
    const chosen = Object.entries(await selections.optionsAt(message.address, agent));
    const applied = await memories.use(conversationId, agent, ({ value }) => value.options);
    return new Map(chosen.filter(([option, choice]) => applied?.[option] !== choice));
  }

  /** Call it in turn. During a run the choice is only stored, for `applyPending`. */
  setOption(job: Job, agent: string, option: string, choice: string): Promise<"now" | "later"> {
    const { selections, memories } = this.#context;
    return memories.use(job.conversationId, agent, async (memory) => {
      const edit = memory.editor();
      const { [option]: _earlier, ...others } = memory.value.options ?? {};
      const isNow = memory.run === undefined;
      if (isNow) await this.#call(agent, memory, (it, at) => it.setOption?.(option, choice, at));
      await selections.chooseOption(job.message.address, agent, option, choice);
      await this.#save(edit, { options: isNow ? { ...others, [option]: choice } : others });
      return isNow ? "now" : "later";
    });
  }

  /** Call it in turn. Resolves to `false`, and does nothing, during a run. */
  openSession(job: Job, agent: string, session: string): Promise<boolean> {
    return this.#context.memories.use(job.conversationId, agent, async (memory) => {
      if (memory.run) return false;
      await this.#call(agent, memory, (it, at) => it.openSession?.(session, at));
      return true;
    });
  }

  /**
   * Call it in turn, before a run. Sets what was chosen during the last run, before `/new`, or in
   * the chat of a new thread. If the agent refuses a choice, the chat is told once.
   */
  async applyPending(job: Job, agent: string, memory: OpenMemory): Promise<void> {
    const { selections, notices, logger } = this.#context;
    if (!selections.controlsOf(agent)?.setOption) return;
    const edit = memory.editor();
    for (const [option, choice] of await this.pendingOptions(job, agent)) {
      try {
        await this.#call(agent, memory, (it, at) => it.setOption?.(option, choice, at), job.signal);
      } catch (error) {
        if (job.signal.aborted || this.#closing.signal.aborted) return;
        logger.warn({ agent, option, error }, "A chosen option could not be set");
        notices.tell(job, "optionNotSet", { name: choice });
      }
      await this.#save(edit, { options: { ...memory.value.options, [option]: choice } });
    }
  }

  /** Gives up the calls that are under way, and refuses further ones. */
  close(): void {
    this.#closing.abort();
  }

  /** The control gets a copy of the state, so that one which fails or is late changes nothing. */
  async #call<Result>(
    agent: string,
    memory: OpenMemory,
    call: Call<Result>,
    unwanted?: AbortSignal,
  ): Promise<Result | undefined> {
    const { selections, scheduler } = this.#context;
    const edit = memory.editor();
    const before = snapshotState((memory.run ?? memory.value).state);
    const state = structuredClone(before);
    const late = new AbortController();
    const { signal } = late;
    const causes = [this.#closing.signal, ...(unwanted ? [unwanted] : [])];
    for (const cause of causes) cause.throwIfAborted();
    const timeout = scheduler.schedule(
      () => late.abort(new Error(`The agent gave no answer in ${CONTROL_TIMEOUT_MS / 1000}s`)),
      CONTROL_TIMEOUT_MS,
    );
    // On Node 20, `AbortSignal.any` would leave something on the account's signal at every call.
    const aborts = causes.map((cause) => fromEvent(cause, "abort", (): unknown => cause.reason));
    timeout.add(merge(...aborts).subscribe((reason) => late.abort(reason)));
    const result = await new Promise<Result | undefined>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      const context = { conversationId: memory.id, state, signal };
      Promise.resolve(call(selections.controlsOf(agent) ?? {}, context)).then(resolve, reject);
    }).finally(() => timeout.unsubscribe());

    const after = snapshotState(state);
    if (isDeepStrictEqual(before, after)) return result;
    const stored = structuredClone(memory.value.state);
    mergeChanges(stored, before, after);
    const changes = edit({ state: stored });
    if (changes.length === 0) return result;
    if (memory.run) mergeChanges(memory.run.state, before, structuredClone(after));
    await this.#context.records.record(...changes);
    return result;
  }

  async #save(edit: ReturnType<OpenMemory["editor"]>, news: Partial<Memory>): Promise<void> {
    const changes = edit(news);
    if (changes.length > 0) await this.#context.records.record(...changes);
  }
}

type State = Memory["state"];

/** Makes in `target` the changes from `before` to `after`, except where it has changed too. */
function mergeChanges(target: State, before: State, after: State): void {
  for (const key of Object.keys({ ...before, ...after })) {
    const [own, old, next] = [target[key], before[key], after[key]];
    if (isObject(own) && isObject(next)) mergeChanges(own, isObject(old) ? old : {}, next);
    else if (!isDeepStrictEqual(own, old)) continue;
    else if (next === undefined) delete target[key];
    else if (!isDeepStrictEqual(old, next)) target[key] = next;
  }
}

function isObject(value: Json | undefined): value is State {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
