import type { Message } from "@a2a-js/sdk";
import { RequestMalformedError } from "@a2a-js/sdk/errors";
import { type AgentEvent, agentEventSchema, type EventOf } from "@underway/core";
import { kindOfFailure } from "@underway/core/internal";
import { z } from "zod";

/** The extension that carries a run's own events, and the key of its metadata. */
export const EXTENSION = "urn:underway:events:1";

export type Reply = EventOf<"approval_resolved" | "question_answered">;

const repliesSchema = z.object({
  replies: z.array(
    agentEventSchema.refine(
      (event): event is Reply =>
        event.type === "approval_resolved" || event.type === "question_answered",
      "Expected approval_resolved or question_answered",
    ),
  ),
});

/** The metadata that carries these events. Why a run failed stays in the log. */
export function metadataOf(all: readonly AgentEvent[]): Record<string, unknown> {
  const events = all.filter(({ type }) => type !== "approval_resolved" && type !== "run_end");
  const end = all.find((event) => event.type === "run_end");
  if (!end) return { [EXTENSION]: { events } };
  const kind = kindOfFailure(end.error);
  const error = end.error === undefined ? undefined : { kind, message: kind };
  return { [EXTENSION]: { events, end: { ...end, error } } };
}

/** The replies in a message's metadata, if it has any. Throws if they are malformed. */
export function repliesOf(message: Message): readonly Reply[] | undefined {
  const value: unknown = message.metadata?.[EXTENSION];
  if (value === undefined) return undefined;
  const parsed = repliesSchema.safeParse(value);
  if (parsed.success) return parsed.data.replies as Reply[];
  throw new RequestMalformedError(`Invalid ${EXTENSION}: ${z.prettifyError(parsed.error)}`);
}
