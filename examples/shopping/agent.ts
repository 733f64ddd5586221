import { setTimeout } from "node:timers/promises";
import type { AgentContext, AgentEvent, AgentRequest } from "@underway/core";
import { type Customer, customerSchema } from "./customer.ts";
import { TOOLS } from "./tools/all.ts";
import { type Args, list, Refusal, type Tool } from "./tools/tool.ts";

/** Each call waits as if for a shop's server, so that there is time to read its status. */
const LATENCY_MS = 1200;
const MAX_REQUEST_CHARS = 1000;

const USAGE = `Say any of these, or join several with "then", in up to ${MAX_REQUEST_CHARS} characters:

${list(TOOLS.map(({ example }) => example))}`;

interface Call {
  readonly tool: Tool;
  readonly args: Args;
}

/** Stands where a model would. Gives nothing unless every step is understood. */
function plan(text: string): Call[] | undefined {
  if (text.length > MAX_REQUEST_CHARS) return undefined;
  const calls: Call[] = [];
  for (const step of text.replaceAll(/\s+/g, " ").split(/,? (?:and )?then /i)) {
    const words = step.trim().replace(/[.!?]+$/, "");
    const tool = TOOLS.find(({ phrase }) => phrase.test(words));
    if (!tool) return undefined;
    calls.push({ tool, args: { ...tool.phrase.exec(words)?.groups } });
  }
  return calls;
}

/** Returns whether the call succeeded. */
async function* perform(
  { tool, args }: Call,
  callId: string,
  customer: Customer,
  { confirm, signal }: AgentContext,
): AsyncGenerator<AgentEvent, boolean> {
  const call = { callId, toolName: tool.name };
  yield { type: "tool_execution_start", ...call, args };
  try {
    const terms = tool.approval?.(customer);
    const reason = "It places an order";
    if (terms && !(await confirm({ ...call, args: terms, risk: "medium", reason }))) {
      yield { type: "text_delta", text: "Nothing was ordered. Your cart is as it was." };
      return false;
    }
    await setTimeout(LATENCY_MS, undefined, { signal });
    const result = tool.run(args, customer);
    yield { type: "tool_execution_end", callId, result };
    yield { type: "text_delta", text: result };
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    yield { type: "tool_execution_end", callId, error: error.message };
    yield { type: "text_delta", text: error.message };
    return false;
  }
}

/** Does the steps of a request in order, up to the first that fails. */
export default async function* shop(
  { text }: AgentRequest,
  context: AgentContext,
): AsyncGenerator<AgentEvent> {
  const calls = plan(text);
  if (!calls) return yield { type: "text_delta", text: USAGE };
  // The tools change the state in place, so a run that is stopped keeps what it has done.
  const customer = Object.assign(context.state, customerSchema.parse(context.state));
  for (const [index, call] of calls.entries()) {
    if (!(yield* perform(call, `call-${index + 1}`, customer, context))) return;
  }
}
