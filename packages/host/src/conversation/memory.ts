import type { Logger, Turn } from "@underway/core";
import { extendToolHistory } from "@underway/core/internal";
import type { Grant, RunEnd } from "@underway/delivery";
import type { Job } from "../job/job.ts";
import type { Memory, StoredGrant } from "../store/conversation-record.ts";

const MAX_TURNS = 100;
const MAX_HISTORY_CHARS = 200_000;
const MAX_TURN_CHARS = 50_000;
const MAX_STATE_CHARS = 1_000_000;

export function emptyMemory(): Memory {
  return { history: [], state: {}, alwaysAllowed: [] };
}

/** What "Always allow" has granted for this asker's runs of this agent. */
export function grantsOf(memory: Memory, user: string, agent: string): Grant[] {
  return memory.alwaysAllowed
    .filter((grant) => appliesTo(grant, user, agent))
    .map(({ tool, subAgent, by = user }) => ({ tool, subAgent, by }));
}

function appliesTo(grant: StoredGrant, user: string, agent: string): boolean {
  return grant.user === user && (grant.agent ?? agent) === agent;
}

/** A run that has ended, with the agent's state and the asker's grants as it left them. */
interface EndedRun {
  readonly job: Job;
  readonly agent: string;
  readonly end: RunEnd;
  readonly state: Memory["state"];
  readonly grants: readonly Grant[];
}

export function extendMemory(memory: Memory, run: EndedRun, logger: Logger): Memory {
  const { job, agent, end, grants } = run;
  const { text, user, files = [] } = job.message;
  const question = [text, ...files.map(({ name }) => `📎 ${name}`)].filter(Boolean).join("\n");
  let { state } = memory;
  try {
    state = snapshotState(run.state);
  } catch (error) {
    const fields = { conversation: job.conversationId, error };
    logger.warn(fields, "The agent's state cannot be saved, so its earlier state stays");
  }
  return {
    history: extendHistory(memory.history, question, end),
    state,
    alwaysAllowed: [
      ...memory.alwaysAllowed.filter((grant) => !appliesTo(grant, user.id, agent)),
      ...grants.map((grant) => ({ ...grant, user: user.id, agent })),
    ],
    executions: extendToolHistory(memory.executions ?? [], end.state),
    latestAsker: user.id,
  };
}

/** Adds one exchange, and drops the oldest ones that no longer fit. */
export function extendHistory(
  history: readonly Turn[],
  question: string,
  { outcome, text }: Pick<RunEnd, "outcome" | "text">,
): readonly Turn[] {
  // These can be retried, and the agent should then meet the question once.
  if (outcome === "failed" || outcome === "interrupted") return history;

  const turns: Turn[] = [...history, { role: "user", text: clip(question) }];
  if (text.trim() !== "") turns.push({ role: "assistant", text: clip(text) });

  let chars = turns.reduce((sum, turn) => sum + turn.text.length, 0);
  while (turns.length > MAX_TURNS || chars > MAX_HISTORY_CHARS || turns[0]?.role === "assistant") {
    chars -= turns.shift()?.text.length ?? 0;
  }
  return turns;
}

function clip(text: string): string {
  if (text.length <= MAX_TURN_CHARS) return text;
  return `${text.slice(0, MAX_TURN_CHARS).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Copies an agent's state as JSON. Throws if it is not JSON, or is too large to keep. */
function snapshotState(state: Memory["state"]): Memory["state"] {
  const json = JSON.stringify(state);
  if (json.length > MAX_STATE_CHARS) {
    throw new RangeError(`It has ${json.length} characters, and the limit is ${MAX_STATE_CHARS}.`);
  }
  return JSON.parse(json) as Memory["state"];
}
