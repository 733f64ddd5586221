import type { Logger, QuotedMessage, Turn } from "@underway/core";
import { extendToolHistory } from "@underway/core/internal";
import type { Grant, RunEnd } from "@underway/delivery";
import { extendMark, type Gathered, pointedAt } from "@underway/delivery/internal";
import type { Job } from "../job/job.ts";
import type { Memory, StoredGrant } from "../store/conversation-record.ts";
import { addUsage, usageOf } from "./usage.ts";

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
    .map(({ tool, subAgent, scope, by = user, byName }) => ({ tool, subAgent, scope, by, byName }));
}

/** The stored grants, with these in place of those for this asker's runs of this agent. */
export function withGrants(
  memory: Memory,
  user: string,
  agent: string,
  grants: readonly Grant[],
): StoredGrant[] {
  return [
    ...memory.alwaysAllowed.filter((grant) => !appliesTo(grant, user, agent)),
    ...grants.map((grant) => ({ ...grant, user, agent })),
  ];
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
  /** Missing if the run ended before its agent was called. */
  readonly gathered?: Gathered;
}

export function extendMemory(memory: Memory, run: EndedRun, logger: Logger): Memory {
  const { job, agent, end, grants, gathered } = run;
  const { quoted } = gathered ?? pointedAt(job.message);
  const { text } = gathered ?? job.message;
  const { user, files = [] } = job.message;
  const question = [text, ...files.map(({ name }) => `📎 ${name}`)].filter(Boolean).join("\n");
  let { state } = memory;
  try {
    state = snapshotState(run.state);
  } catch (error) {
    const fields = { conversation: job.conversationId, error };
    logger.warn(fields, "The agent's state cannot be saved, so its earlier state stays");
  }
  return {
    history: extendHistory(memory.history, question, end, { user, quoted }),
    state,
    alwaysAllowed: withGrants(memory, user.id, agent, grants),
    executions: extendToolHistory(memory.executions ?? [], end.state),
    latestAsker: job.asked?.user.id ?? memory.latestAsker,
    usage: addUsage(usageOf(memory), end.state),
    thread: markAfter(memory, run),
  };
}

/** These can be retried, and the agent should then meet the question once. */
function leavesNoTurn(outcome: RunEnd["outcome"]): boolean {
  return outcome === "failed" || outcome === "interrupted";
}

function markAfter({ thread }: Memory, { job, end, gathered }: EndedRun): Memory["thread"] {
  if (job.message.address.thread === undefined || leavesNoTurn(end.outcome)) return thread;
  const heard = [...job.parts.map(({ id }) => id), ...(job.record.heard ?? [])];
  return extendMark(thread, heard, gathered?.readUpTo);
}

/** Adds one exchange, and drops the oldest ones that no longer fit. */
export function extendHistory(
  history: readonly Turn[],
  question: string,
  { outcome, text }: Pick<RunEnd, "outcome" | "text">,
  { user, quoted = [] }: Pick<Turn, "user" | "quoted"> = {},
): readonly Turn[] {
  if (leavesNoTurn(outcome)) return history;

  const kept = newestWithin(quoted, MAX_TURN_CHARS - question.length);
  const about = { ...(user && { user }), ...(kept.length > 0 && { quoted: kept }) };
  const turns: Turn[] = [...history, { role: "user", text: clip(question), ...about }];
  if (text.trim() !== "") turns.push({ role: "assistant", text: clip(text) });

  let chars = turns.reduce((sum, turn) => sum + sizeOf(turn), 0);
  while (turns.length > MAX_TURNS || chars > MAX_HISTORY_CHARS || turns[0]?.role === "assistant") {
    const oldest = turns.shift();
    chars -= oldest ? sizeOf(oldest) : 0;
  }
  return turns;
}

function sizeOf({ text, quoted = [] }: Turn): number {
  return quoted.reduce((sum, message) => sum + sizeOfQuote(message), text.length);
}

function sizeOfQuote({ text, user, files = [] }: QuotedMessage): number {
  return [text, user?.name, ...files].join("").length;
}

/** The last quoted messages that fit. The one at the limit keeps its start. */
function newestWithin(quoted: readonly QuotedMessage[], maxChars: number): QuotedMessage[] {
  const kept: QuotedMessage[] = [];
  let room = maxChars;
  for (const message of quoted.toReversed()) {
    room -= sizeOfQuote({ ...message, text: "" });
    if (room <= 0) break;
    kept.unshift({ ...message, text: clip(message.text, room) });
    room -= message.text.length;
  }
  return kept;
}

function clip(text: string, maxChars = MAX_TURN_CHARS): string {
  if (text.length <= maxChars) return text;
  return `${text.slice(0, maxChars).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** Copies an agent's state as JSON. Throws if it is not JSON, or is too large to keep. */
export function snapshotState(state: Memory["state"]): Memory["state"] {
  const json = JSON.stringify(state);
  if (json.length > MAX_STATE_CHARS) {
    throw new RangeError(`It has ${json.length} characters, and the limit is ${MAX_STATE_CHARS}.`);
  }
  return JSON.parse(json) as Memory["state"];
}
