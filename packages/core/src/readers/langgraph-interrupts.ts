import type { ConfirmRequest } from "../agent.ts";
import type { AgentEvent } from "../events.ts";
import type { CallDecision } from "./create-reader.ts";
import type { GraphCall, GraphCalls } from "./langgraph-calls.ts";

export interface Interrupt {
  readonly id: string;
  readonly value: unknown;
}

export type ResumeWith = (decision: CallDecision, value: unknown) => unknown;

interface Action {
  readonly name: string;
  readonly args: unknown;
}

/** `humanInTheLoopMiddleware` asks about a step's calls together, or with `per_call` one by one. */
type MiddlewareValue = Partial<Action> & {
  readonly actionRequests?: readonly Action[];
  readonly type?: string;
  readonly tool_call_id?: string;
};

interface Question {
  readonly request: ConfirmRequest;
  /** The calls that an approval may let run. */
  readonly about: readonly GraphCall[];
}

interface Asking {
  readonly calls: readonly ConfirmRequest[];
  /** The value to resume each interrupt with, by its id. */
  readonly answer: (decisions: readonly CallDecision[]) => Record<string, unknown>;
}

/** Turns a paused graph's interrupts into approvals, and starts the calls that they are about. */
export function* askAbout(
  interrupts: readonly Interrupt[],
  calls: GraphCalls,
  resumeWith: ResumeWith,
): Generator<AgentEvent, Asking> {
  calls.assertNoneWouldRepeat(interrupts.length);
  const questions: Question[] = [];
  const answers = new Map<string, (decisions: readonly CallDecision[]) => unknown>();
  for (const { id, value } of interrupts) {
    const { actionRequests, type, tool_call_id, name = "", args }: MiddlewareValue = Object(value);
    const first = questions.length;
    if (Array.isArray(actionRequests)) {
      for (const action of actionRequests) questions.push(yield* askAboutCall(action, calls));
      const end = questions.length;
      answers.set(id, (all) => ({ decisions: all.slice(first, end).map(reviewOf) }));
    } else if (type === "tool_approval") {
      questions.push(yield* askAboutCall({ name, args }, calls, tool_call_id));
      answers.set(id, (all) => all[first] && reviewOf(all[first]));
    } else {
      questions.push(askAboutValue(value, calls.running()));
      answers.set(id, (all) => all[first] && resumeWith(all[first], value));
    }
  }
  return {
    calls: questions.map(({ request }) => request),
    answer(decisions) {
      for (const [index, { about }] of questions.entries()) {
        if (decisions[index]?.approved) for (const call of about) call.isApproved = true;
      }
      return Object.fromEntries([...answers].map(([id, answer]) => [id, answer(decisions)]));
    },
  };
}

function* askAboutCall(
  { name, args }: Action,
  calls: GraphCalls,
  id?: string,
): Generator<AgentEvent, Question> {
  const call = calls.findProposed(name, args, id);
  if (!call) return { request: { toolName: name, args }, about: [] };
  return { request: { ...(yield* calls.hold(call)), args }, about: [call] };
}

/** A graph's own interrupt does not say which call made it, if any did. */
function askAboutValue(value: unknown, running: readonly GraphCall[]): Question {
  const [name, ...others] = new Set(running.map(({ toolName }) => toolName));
  const toolName = name !== undefined && others.length === 0 ? name : "interrupt";
  const shown = typeof value === "string" ? { reason: value } : { args: value };
  return { request: { toolName, ...shown, once: true }, about: running };
}

function reviewOf({ approved, message }: CallDecision): object {
  return approved ? { type: "approve" } : { type: "reject", message };
}
