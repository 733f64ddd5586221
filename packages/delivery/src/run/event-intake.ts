import { type AgentEvent, agentEventSchema, reduce } from "@underway/core";
import { DataUrls } from "../gate/data-urls.ts";
import type { CurrentState } from "./current-state.ts";
import { LargeFiles } from "./large-files.ts";
import { MAX_FILE_BYTES, RunLimits } from "./limits.ts";
import type { PromptReply, PromptRequest } from "./prompts/events.ts";
import type { Requests } from "./prompts/requests.ts";
import type { Dispatch, RunEnvironment } from "./types.ts";

interface IntakeOptions {
  readonly current: CurrentState;
  readonly requests: Requests;
  readonly dispatch: Dispatch;
  readonly environment: RunEnvironment;
  /** The source is a recording, whose own decisions are shown. */
  readonly recorded: boolean | undefined;
}

/** Checks what an agent sends before the reducer sees it, and turns its data URLs into files. */
export class EventIntake {
  readonly #options: IntakeOptions;
  readonly #limits = new RunLimits();
  readonly #dataUrls = new DataUrls((MAX_FILE_BYTES * 4) / 3);
  readonly #largeFiles: LargeFiles;

  constructor(options: IntakeOptions) {
    const { redactor, state } = options.environment;
    this.#options = options;
    this.#largeFiles = new LargeFiles(redactor, state, (event) => this.#take(event));
  }

  /** The files' data that the gate need not mask again. */
  get masked(): Set<string> {
    return this.#largeFiles.masked;
  }

  add(event: AgentEvent): void {
    this.#largeFiles.add(event);
  }

  /** Begins `work` once the state holds the events so far. */
  after<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#largeFiles.after(work);
  }

  /** Takes a request from `context.confirm` or `context.ask`. One that is not valid has no reply. */
  ask(request: PromptRequest, isAnonymous: boolean): Promise<PromptReply | undefined> {
    return this.after(() => this.#ask(request, isAnonymous));
  }

  /** Shares the files of the open passage's data URLs, if this event is about to end the passage. */
  releaseFiles(next: AgentEvent): void {
    const { current, dispatch, environment } = this.#options;
    const endsPassage = (): boolean => {
      const { end, openPassage } = reduce(current.state, next, environment.scheduler.now());
      return end !== undefined || openPassage === undefined;
    };
    if (!this.#dataUrls.isDue(next, endsPassage)) return;
    for (const event of this.#dataUrls.release()) if (this.#admit(event)) dispatch(event);
  }

  #take(taken: AgentEvent): void {
    const { current, requests, dispatch, recorded } = this.#options;
    this.releaseFiles(taken);
    const event = this.#dataUrls.strip(taken);
    if (!this.#admit(event)) return;
    if (event.type === "approval_resolved" && !recorded)
      current.log.skip("only a person can settle an approval");
    else if (event.type === "approval_request" || event.type === "question")
      void requests.open(event);
    else dispatch(event);
  }

  async #ask(request: PromptRequest, isAnonymous: boolean): Promise<PromptReply | undefined> {
    const { current, requests } = this.#options;
    if (current.isSuspended) return undefined;
    const parsed = agentEventSchema.safeParse(request);
    if (!parsed.success) current.log.skip(parsed.error.message);
    return parsed.success && this.#admit(parsed.data)
      ? requests.open(parsed.data as PromptRequest, isAnonymous)
      : undefined;
  }

  #admit(event: AgentEvent): boolean {
    const { current, dispatch } = this.#options;
    const passed = this.#limits.admit(event, current.state);
    if (passed === undefined) return true;
    const error = { kind: "limit", message: `The run passed the limit of ${passed}` };
    dispatch({ type: "run_end", outcome: "failed", error });
    return false;
  }
}
