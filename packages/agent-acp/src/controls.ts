import { realpath } from "node:fs/promises";
import { resolve } from "node:path";
import { methods } from "@agentclientprotocol/sdk";
import type { AgentChoice, AgentControls, ControlContext } from "@underway/core";
import { defer, firstValueFrom, fromEvent, takeUntil } from "rxjs";
import { z } from "zod";
import { checked } from "./errors.ts";
import { listOf, optional } from "./lenient.ts";
import { MAX_SESSION_PAGES } from "./limits.ts";
import { chosenOptions, type Session, type Sessions } from "./sessions.ts";

const listedSchema = z.object({
  sessionId: z.string(),
  cwd: z.string(),
  title: optional(z.string()),
  updatedAt: optional(z.string()),
});
const pageSchema = z.object({
  sessions: listOf(listedSchema).catch([]),
  nextCursor: optional(z.string()),
});

type Work<Result> = (session: Session) => Promise<Result>;

/** An ACP agent's options, sessions and commands. All but the commands may have to start it. */
export function controlsOf(sessions: Sessions): Required<Omit<AgentControls, "optionKinds">> {
  /** A program that does not answer in time is ended, so that the next run does not wait for it. */
  function change<Result>(context: ControlContext, work: Work<Result>): Promise<Result> {
    return sessions.use(context, (session) =>
      session.child.unlessAborted(context.signal, () => work(session)),
    );
  }

  /** Shares the session of a run, which is never disturbed. */
  function read<Result>(context: ControlContext, work: Work<Result>): Promise<Result> {
    const shared = sessions.inUse(context.conversationId);
    if (!shared) return change(context, work);
    const aborted$ = fromEvent(context.signal, "abort");
    return firstValueFrom(defer(() => shared.then(work)).pipe(takeUntil(aborted$)));
  }

  return {
    options: (context) => read(context, async ({ child }) => child.options.list()),
    setOption: (optionId, choiceId, context) =>
      change(context, async ({ child }) => {
        await child.options.set(optionId, choiceId);
        context.state.acpOptions = { ...chosenOptions(context.state), [optionId]: choiceId };
      }),
    sessions: (context) => read(context, earlierSessions),
    async openSession(sessionId, context) {
      const listed = await change(context, earlierSessions);
      if (!listed.some(({ id }) => id === sessionId)) {
        throw new Error("The agent has no such session in this folder.");
      }
      const state = { ...context.state, acpSessionId: sessionId };
      if (await change({ ...context, state }, async ({ child }) => child.isFresh)) {
        throw new Error("The agent could not open that session.");
      }
      if (context.state.acpSessionId === sessionId) return;
      // What the session has cost so far is unknown.
      Object.assign(context.state, { acpSessionId: sessionId, acpCostUsd: null });
      delete context.state.acpFailures;
    },
    commands: async () => sessions.commands,
  };
}

async function earlierSessions({ child, folder }: Session): Promise<AgentChoice[]> {
  const cwd = folder.path;
  if (!child.greeting.agentCapabilities?.sessionCapabilities?.list) return [];
  const found = new Map<string, z.infer<typeof listedSchema>>();
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_SESSION_PAGES; pages++) {
    const answer = await child.request(methods.agent.session.list, { cwd, cursor });
    const page = checked(pageSchema, answer, "list of sessions");
    for (const session of page.sessions) found.set(session.sessionId, session);
    cursor = page.nextCursor;
    if (!cursor) break;
  }
  if (child.isFresh) found.delete(child.sessionId);

  // An agent may list other projects' sessions in spite of `cwd`.
  const folders = [cwd, await realpath(cwd)];
  return [...found.values()]
    .filter((session) => folders.includes(resolve("/", session.cwd)))
    .map((session) => ({ ...session, time: Date.parse(session.updatedAt ?? "") || 0 }))
    .toSorted((a, b) => b.time - a.time)
    .map(({ sessionId, title, time }) => ({
      id: sessionId,
      name: title?.trim() || sessionId,
      description: time === 0 ? undefined : new Date(time).toISOString().slice(0, 10),
    }));
}
