import {
  type AgentContext,
  AgentError,
  type AgentEvent,
  agentEventSchema,
  type EventOf,
  isAllowed,
  type RunState,
} from "@underway/core";
import { z } from "zod";
import { Mirror } from "./mirror.ts";
import type { Content, Reader, RunEnd, Update } from "./update.ts";

export const EXTENSION = "urn:underway:events:1";

type Reply = EventOf<"approval_resolved" | "question_answered">;
type Prompt = EventOf<"approval_request" | "question">;

interface Told {
  readonly state: RunState | undefined;
  readonly open: readonly Prompt[];
  readonly unsent: readonly Reply[];
}

/** The server keeps an error's words to itself, and sends only its kind. */
const endSchema = z.looseObject({
  type: z.literal("run_end"),
  error: z
    .union([z.string(), z.object({ kind: z.string().optional() }).transform(({ kind }) => kind)])
    .transform((kind) => ({ kind, message: "The remote agent's own log has the cause." }))
    .optional(),
});

const payloadSchema = z
  .object({
    events: z.array(agentEventSchema).default([]),
    end: endSchema
      .transform((end): unknown => end)
      .pipe(agentEventSchema)
      .optional(),
  })
  .optional();

/** Reads an agent that sends its own events in metadata. Artifacts and status text only echo them. */
export class ExtensionReader implements Reader {
  end?: RunEnd;
  readonly #signal: AbortSignal;
  readonly #subscription: { unsubscribe(): void };
  readonly #unsent: Reply[];
  /** The prompts that nobody has settled. */
  readonly #open: Map<string, Prompt>;
  readonly #mirror: Mirror;
  #hasRead = false;
  #wake: () => void = () => {};

  constructor({ replies$, signal }: AgentContext, told: unknown) {
    const { state, open = [], unsent = [] } = (told ?? {}) as Partial<Told>;
    this.#signal = signal;
    this.#mirror = new Mirror(state);
    this.#open = new Map(open.map((prompt) => [keyOf(prompt), prompt]));
    this.#unsent = [...unsent];
    this.#subscription = replies$.subscribe((reply) => {
      this.#open.delete(keyOf(reply));
      this.#unsent.push(reply);
      this.#wake();
    });
    signal.addEventListener("abort", () => this.#wake(), { once: true });
  }

  get told(): Told {
    return { state: this.#mirror.saved, open: [...this.#open.values()], unsent: this.#unsent };
  }

  *read(update: Update): Generator<AgentEvent> {
    // Asking again joins the prompts that an earlier process left open.
    if (!this.#hasRead) yield* this.#open.values();
    this.#hasRead = true;
    if (update.$case !== "task" && update.$case !== "statusUpdate") return;
    const { data, error } = payloadSchema.safeParse(update.value.metadata?.[EXTENSION]);
    if (error) {
      throw new AgentError("protocol", `The agent sent a bad event: ${z.prettifyError(error)}`);
    }
    if (!data) return;
    if (data.end?.type === "run_end") this.end = data.end;
    const events =
      update.$case === "task" ? this.#mirror.catchUp(data.events) : this.#mirror.add(data.events);
    for (const event of events) {
      if (event.type === "question" || event.type === "approval_request") {
        this.#open.set(keyOf(event), event);
      }
      const isEcho = event.type === "question_answered" && !this.#open.has(keyOf(event));
      if (!isEcho) yield event;
    }
  }

  async reply(): Promise<Content | undefined> {
    if (this.#unsent.length === 0 && !this.#signal.aborted) {
      await new Promise<void>((resolve) => (this.#wake = resolve));
    }
    const replies = this.#unsent.splice(0);
    if (replies.length === 0) return undefined;
    return { parts: replies.map(inWords), metadata: { [EXTENSION]: { replies } } };
  }

  close(): void {
    this.#subscription.unsubscribe();
  }
}

function keyOf(event: Prompt | Reply): string {
  return "questionId" in event ? `question ${event.questionId}` : `call ${event.callId}`;
}

/** A message must have a part, and these keep the task's history readable. */
function inWords(reply: Reply): { text: string } {
  if (reply.type === "question_answered") return { text: reply.answer };
  if (isAllowed(reply.decision)) return { text: "approve" };
  return { text: reply.feedback ? `deny: ${reply.feedback}` : "deny" };
}
