import { isInterruptExpired } from "@ag-ui/client";
import type { Interrupt, ResumeEntry } from "@ag-ui/core";
import type { AgentContext, AgentEvent } from "@underway/core";
import { z } from "zod";
import type { Calls } from "./calls.ts";

const APPROVAL_REASON = /^tool_call$|confirm|approv/i;
const FEEDBACK_FIELD = /reason|feedback|comment|message|note/i;
/** How often a question is put when the answer is not of the kind that it asks for. */
const MAX_ATTEMPTS = 3;

const fieldSchema = z.object({
  type: z.string().optional().catch(undefined),
  title: z.string().optional().catch(undefined),
  description: z.string().optional().catch(undefined),
  enum: z.array(z.unknown()).optional().catch(undefined),
});
/** As much of a JSON Schema as a chat can ask for. */
const formSchema = fieldSchema.extend({
  properties: z.record(z.string(), fieldSchema).optional().catch(undefined),
  required: z.array(z.string()).optional().catch(undefined),
});
type Field = z.output<typeof fieldSchema>;
type Form = z.output<typeof formSchema>;

export function cancelled(interruptId: string): ResumeEntry {
  return { interruptId, status: "cancelled" };
}

/** Puts one interrupt to the chat, and returns what to resume it with. */
export async function* settle(
  interrupt: Interrupt,
  calls: Calls,
  context: AgentContext,
): AsyncGenerator<AgentEvent, ResumeEntry> {
  const { id, toolCallId = "", reason, message } = interrupt;
  const form = formSchema.parse(interrupt.responseSchema ?? {});
  const verdict = verdictOf(interrupt, form);
  let payload: unknown;
  let feedback: string | undefined;
  if (verdict) {
    // Without a call to show, the message is the whole of what is being approved.
    const call = calls.shown(toolCallId) ?? { toolName: reason, args: message };
    const onFeedback = (words: string): void => void (feedback = words);
    const isApproved = await context.confirm({ ...call, reason: message, onFeedback });
    if (!isApproved) calls.deny(toolCallId);
    payload = withFeedback(verdict(isApproved), feedback, form);
  } else {
    payload = await fillIn(form, message ?? reason, context);
  }
  if (payload !== undefined && !isInterruptExpired(interrupt)) {
    return {
      interruptId: id,
      status: "resolved",
      payload,
      ...(feedback && { metadata: { feedback } }),
    };
  }
  if (calls.shown(toolCallId)) yield* calls.end(toolCallId, { status: "cancelled" });
  return cancelled(id);
}

/** How to word a yes or a no, if that is all that the interrupt needs. */
function verdictOf(
  { reason, toolCallId }: Interrupt,
  form: Form,
): ((isApproved: boolean) => unknown) | undefined {
  const isAboutConsent = toolCallId !== undefined || APPROVAL_REASON.test(reason);
  if (form.type === "boolean") return isAboutConsent ? (isApproved) => isApproved : undefined;
  if (form.enum || (form.type ?? "object") !== "object") return undefined;
  const needed = neededOf(form);
  if (needed.length === 0) return isAboutConsent ? (approved) => ({ approved }) : undefined;
  const [flag, ...others] = needed.filter(([, { type }]) => type === "boolean");
  const isEnough = others.length === 0 && (form.required?.length ?? 0) <= 1;
  if (!flag || !isEnough || !(isAboutConsent || flag[0] === "approved")) return undefined;
  return (isApproved) => ({ [flag[0]]: isApproved });
}

/** Adds a denial's words to its payload, if the schema has room for them. */
function withFeedback(verdict: unknown, feedback: string | undefined, form: Form): unknown {
  if (feedback === undefined || typeof verdict !== "object") return verdict;
  const { properties = { reason: { type: "string" } } } = form;
  const [field] =
    Object.entries(properties).find(
      ([key, { type = "string", enum: choices }]) =>
        FEEDBACK_FIELD.test(key) && type === "string" && !choices,
    ) ?? [];
  return field === undefined ? verdict : { ...verdict, [field]: feedback };
}

/** The required properties, or all if none is. */
function neededOf({ properties = {}, required = [] }: Form): [string, Field][] {
  return Object.entries(properties).filter(([key]) => !required.length || required.includes(key));
}

async function fillIn(form: Form, text: string, context: AgentContext): Promise<unknown> {
  const needed = neededOf(form);
  if (needed.length === 0) return askFor(form, text, context);
  const answers: [string, unknown][] = [];
  for (const [key, field] of needed) {
    const label = needed.length > 1 ? `\n${field.title ?? field.description ?? key}` : "";
    const answer = await askFor(field, text + label, context);
    if (answer === undefined) return undefined;
    answers.push([key, answer]);
  }
  return Object.fromEntries(answers);
}

async function askFor(field: Field, question: string, { ask }: AgentContext): Promise<unknown> {
  const choices = field.enum ?? (field.type === "boolean" ? [true, false] : undefined);
  const options = choices?.map((it) => (typeof it === "string" ? it : JSON.stringify(it)));
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt += 1) {
    const text = attempt === 0 || choices ? question : `${question} (${field.type})`;
    const answer = await ask({ text, options });
    if (answer === undefined) return undefined;
    const chosen = options?.findIndex((it) => it.toLowerCase() === answer.trim().toLowerCase());
    const value = chosen === undefined ? valueOf(answer, field.type) : choices?.[chosen];
    if (value !== undefined && value !== null) return value;
  }
  return undefined;
}

function valueOf(answer: string, type = "string"): unknown {
  if (type === "string") return answer;
  try {
    const value: unknown = JSON.parse(answer);
    if (type === "integer") return Number.isInteger(value) ? value : undefined;
    return (Array.isArray(value) ? "array" : typeof value) === type ? value : undefined;
  } catch {
    return undefined;
  }
}
