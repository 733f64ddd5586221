import { resolve } from "node:path";
import type { PromptCapabilities } from "@agentclientprotocol/sdk";
import type { Agent, AgentEvent, Logger } from "@underway/core";
import { asyncScheduler, Observable, type SchedulerLike } from "rxjs";
import { askCapabilities } from "./capabilities.ts";
import { controlsOf } from "./controls.ts";
import { branchFooter, branchHeading, sharedFolder } from "./folders.ts";
import type { AcpAgentOptions } from "./options.ts";
import { Pool } from "./pool.ts";
import { Sessions } from "./sessions.ts";
import { failedEnding, type RunEnd, takeTurn, type TurnOptions } from "./turn.ts";
import { Worktrees } from "./worktrees/worktrees.ts";

export type AcpAgent = Agent & {
  /** Ends every child. A run that is under way ends as interrupted. */
  close(): Promise<void>;
};

export interface AcpEnvironment {
  readonly logger: Logger;
  readonly scheduler?: SchedulerLike;
  /** Absolute paths, such as the config file's, that no grant or rule lets the agent use unasked. */
  readonly protectedPaths?: readonly string[];
}

const STOPPED: RunEnd = { type: "run_end", outcome: "stopped" };
const INTERRUPTED: RunEnd = { type: "run_end", outcome: "interrupted" };

/**
 * Makes an agent of a program that speaks the Agent Client Protocol over stdio. Each conversation
 * has a child of its own, which is kept for a while between messages, so call `close` at the end.
 */
export function createAcpAgent(options: AcpAgentOptions, environment: AcpEnvironment): AcpAgent {
  const { logger, scheduler = asyncScheduler } = environment;
  const project = resolve(options.cwd ?? ".");
  const pool = new Pool({ ...options, cwd: project }, logger, scheduler);
  const folders =
    options.isolation === "worktree"
      ? new Worktrees(project, logger, scheduler)
      : sharedFolder(project);
  const sessions = new Sessions({ config: options, pool, folders, logger, scheduler });
  /** Stopped turns whose children may still be changing their folders, with their conversations. */
  const stopping = new Map<Promise<unknown>, string>();
  /** What the program last said that it accepts. */
  let accepts: PromptCapabilities | undefined;

  async function takesAudio(_: string, signal: AbortSignal): Promise<boolean | undefined> {
    accepts = sessions.latest?.accepts ?? accepts;
    accepts ??= await askCapabilities(pool, { command: options.command }, signal, scheduler);
    if (accepts.audio) return true;
    // It cannot listen, but a file of any kind can be given to it as a resource.
    return accepts.embeddedContext ? undefined : false;
  }

  async function run(turn: Omit<TurnOptions, "cwd" | "config">): Promise<RunEnd> {
    const { conversationId } = turn.request;
    const { signal, state } = turn.context;
    const inFolder = [...stopping].filter(([, id]) => folders.isShared || id === conversationId);
    await Promise.all(inFolder.map(([stopped]) => stopped));
    if (signal.aborted) return STOPPED;
    if (pool.isClosed) return INTERRUPTED;
    try {
      return await sessions.use({ ...turn.context, conversationId }, async ({ child, folder }) => {
        branchHeading(folder).forEach(turn.emit);
        const config = { ...options, protectedPaths: environment.protectedPaths };
        const end = await takeTurn(child, { ...turn, cwd: folder.path, config });
        if (end.outcome === "completed") branchFooter(folder, state).forEach(turn.emit);
        delete state.acpFailures;
        return end;
      });
    } catch (error) {
      if (pool.isClosed) return INTERRUPTED;
      return signal.aborted ? STOPPED : failedEnding(error, state);
    }
  }

  // An observable, so that a call has been shown by the time its approval is asked for.
  const agent: Agent = (request, context) =>
    new Observable<AgentEvent>((subscriber) => {
      const unsubscribed = new AbortController();
      const signal = AbortSignal.any([context.signal, unsubscribed.signal]);
      const emit = (event: AgentEvent): void => subscriber.next(event);
      const finish = (end: RunEnd): void => {
        emit(end);
        subscriber.complete();
      };
      if (signal.aborted) return finish(STOPPED);
      // The checkpoint is another kind of agent's, and to prompt afresh would repeat its work.
      if (context.resumed !== undefined && !context.continued) return finish(INTERRUPTED);

      const running = run({ request, context: { ...context, signal }, emit, scheduler });
      void running.then(finish);
      signal.addEventListener("abort", () => {
        stopping.set(running, request.conversationId);
        void running.then(() => stopping.delete(running));
        finish(STOPPED);
      });
      return () => unsubscribed.abort();
    });

  async function close(): Promise<void> {
    await pool.close();
    await folders.close();
  }

  return Object.assign(agent, { takesAudio, controls: controlsOf(sessions), close });
}
