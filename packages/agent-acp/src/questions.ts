import type {
  CreateElicitationRequest,
  CreateElicitationResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import type { AgentContext } from "@underway/core";
import { askForm, askToVisit } from "@underway/core/internal";
import { z } from "zod";
import { optional } from "./lenient.ts";

const none = z.tuple([]).nullish();

/**
 * Qwen Code's `ask_user_question`. The model chooses a call's input but not the options, and only
 * this tool is offered "Submit".
 */
const questionCallSchema = z.object({
  options: z.tuple([
    z.object({ kind: z.literal("allow_once"), name: z.literal("Submit"), optionId: z.string() }),
    z.object({ kind: z.literal("reject_once"), optionId: z.string() }),
  ]),
  toolCall: z.object({
    kind: z.literal(["think", "other"]).nullish(),
    locations: none,
    rawInput: z.strictObject({
      questions: z
        .array(
          z.object({
            question: z.string(),
            options: z.array(z.object({ label: z.string(), description: optional(z.string()) })),
          }),
        )
        .min(1),
      metadata: z.unknown().optional(),
    }),
  }),
});

/** Asks the questions of a permission request. Gives nothing for a request that is a real one. */
export function answerQuestionCall(
  request: RequestPermissionRequest,
  ask: AgentContext["ask"],
): Promise<RequestPermissionResponse> | undefined {
  const call = questionCallSchema.safeParse(request).data;
  return call && askEach(call, ask);
}

async function askEach(
  { options: [submit, cancel], toolCall }: z.infer<typeof questionCallSchema>,
  ask: AgentContext["ask"],
): Promise<RequestPermissionResponse & { answers?: Record<number, string> }> {
  const answers: Record<number, string> = {};
  for (const [index, { question, options }] of toolCall.rawInput.questions.entries()) {
    const notes = options.flatMap(({ label, description }) =>
      description ? `• ${label}: ${description}` : [],
    );
    const text = [question, ...notes].join("\n");
    const answer = await ask({ text, options: options.map(({ label }) => label) });
    if (answer === undefined)
      return { outcome: { outcome: "selected", optionId: cancel.optionId } };
    answers[index] = answer;
  }
  return { outcome: { outcome: "selected", optionId: submit.optionId }, answers };
}

export async function answerElicitation(
  request: CreateElicitationRequest,
  ask: AgentContext["ask"],
): Promise<CreateElicitationResponse> {
  const { message, mode } = request;
  if (mode === "form" && "requestedSchema" in request) {
    return askForm(message, request.requestedSchema, ask);
  }
  if (mode === "url" && "url" in request) return askToVisit(message, String(request.url), ask);
  return { action: "decline" };
}
