import { RequestError } from "@agentclientprotocol/sdk";
import { type AgentCommand, AgentError, type ControlContext, type Logger } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import { z } from "zod";
import type { Child } from "./child.ts";
import { failureOf } from "./errors.ts";
import type { Folder, Folders } from "./folders.ts";
import { START_TIMEOUT_MS } from "./limits.ts";
import type { AcpAgentOptions } from "./options.ts";
import type { Pool } from "./pool.ts";

type State = ControlContext["state"];

/** A child whose session is open, and the folder that it works in. */
export interface Session {
  readonly child: Child;
  readonly folder: Folder;
}

interface SessionsOptions {
  readonly config: AcpAgentOptions;
  readonly pool: Pool;
  readonly folders: Folders;
  readonly logger: Logger;
  readonly scheduler: SchedulerLike;
}

/** The choices made in the chat, by option. */
export function chosenOptions(state: State): Record<string, string> {
  return z.record(z.string(), z.string()).catch({}).parse(state.acpOptions);
}

/** Lends each conversation's session to one run or control at a time, opening it if need be. */
export class Sessions {
  readonly #options: SessionsOptions;
  readonly #lent = new Map<string, { opened: Promise<Session>; returned: Promise<unknown> }>();
  /**
   * A fresh session's id is stored only when it is first prompted. Until then it belongs to the
   * state that it was last used with, which `/new` replaces.
   */
  readonly #freshFor = new WeakMap<Child, string>();
  #latest: Child | undefined;
  #earlierCommands: readonly AgentCommand[] = [];

  constructor(options: SessionsOptions) {
    this.#options = options;
  }

  /** The child that was opened last. */
  get latest(): Child | undefined {
    return this.#latest;
  }

  /** The slash commands that the program listed last. */
  get commands(): readonly AgentCommand[] {
    return this.#latest?.commands ?? this.#earlierCommands;
  }

  /** Waits until the session is free, and keeps it for as long as `work` takes. */
  async use<Result>(
    context: ControlContext & { readonly runId?: string },
    work: (session: Session) => Promise<Result>,
  ): Promise<Result> {
    const { conversationId, state, signal, runId } = context;
    while (this.#lent.has(conversationId)) await this.#lent.get(conversationId)?.returned;
    signal.throwIfAborted();
    const opened = this.#take(context, runId);
    const result = opened
      .then(async (session) => {
        try {
          return await work(session);
        } finally {
          this.#freshFor.set(session.child, keyOf(state));
          await this.#options.pool.release(conversationId, session.child);
        }
      })
      .finally(() => this.#lent.delete(conversationId));
    this.#lent.set(conversationId, { opened, returned: Promise.allSettled([result]) });
    return result;
  }

  /** The session that a run or control is using now, for reading only. */
  inUse(conversationId: string): Promise<Session> | undefined {
    return this.#lent.get(conversationId)?.opened;
  }

  async #take(context: ControlContext, runId: string | undefined): Promise<Session> {
    const { conversationId, state } = context;
    const { config, pool, folders } = this.#options;
    const fits = (idle: Child): boolean =>
      idle.isFresh
        ? this.#freshFor.get(idle) === keyOf(state)
        : idle.sessionId === state.acpSessionId;
    const folder = await folders.open(conversationId);
    const child = await pool.take(
      conversationId,
      fits,
      { runId, command: config.command },
      folder.path,
    );
    if (child.sessionId !== "") return { child, folder };
    try {
      await this.#open({ child, folder }, context);
    } catch (error) {
      child.end();
      await child.ended;
      throw error;
    }
    this.#earlierCommands = this.commands;
    this.#latest = child;
    return { child, folder };
  }

  async #open({ child, folder }: Session, { state, signal }: ControlContext): Promise<void> {
    const { config, scheduler } = this.#options;
    const saved = typeof state.acpSessionId === "string" ? state.acpSessionId : undefined;
    const timeout = scheduler.schedule(() => {
      const message = `The program opened no session in ${START_TIMEOUT_MS / 1000} s. Does it speak ACP with these args?`;
      child.end(new AgentError("timeout", message));
    }, START_TIMEOUT_MS);
    try {
      await child.unlessAborted(signal, async () => {
        await child.open({ cwd: folder.path, saved, env: config.env ?? {} });
        await this.#applyChoices(child, chosenOptions(state));
      });
    } catch (error) {
      // A session that kills or hangs its agent on loading must not fail every later message.
      if (!child.isAlive && !signal.aborted) delete state.acpSessionId;
      throw error;
    } finally {
      timeout.unsubscribe();
    }
  }

  /** A choice that the agent no longer takes is logged, and the agent's own default applies. */
  async #applyChoices({ options }: Child, chosen: Record<string, string>): Promise<void> {
    const model = options.list().find(({ kind }) => kind === "model")?.id;
    // The other options' choices may depend on the model.
    const modelFirst = Object.entries(chosen).toSorted(
      ([a], [b]) => Number(b === model) - Number(a === model),
    );
    for (const [option, choice] of modelFirst) {
      try {
        await options.set(option, choice);
      } catch (error) {
        if (options.offers(option, choice) && !(error instanceof RequestError)) throw error;
        const reason = failureOf(error).message;
        this.#options.logger.warn({ option, choice, reason }, "The agent refused a saved option");
      }
    }
  }
}

function keyOf(state: State): string {
  return JSON.stringify([state.acpSessionId, state.acpOptions]);
}
