import type { AgentContext, AskRequest, Logger } from "@underway/core";
import { callSafely } from "@underway/core/internal";
import { concat } from "rxjs";
import type { Checkpoints } from "./checkpoints.ts";
import type { CurrentState } from "./current-state.ts";
import type { EventIntake } from "./event-intake.ts";
import { allows } from "./prompts/events.ts";
import { randomToken } from "./tokens.ts";
import type { Dispatch } from "./types.ts";
import type { Waits } from "./waits.ts";

const ID_LENGTH = 12;

/** The parts of a run that its agent reaches through the context. */
interface RunParts {
  readonly current: CurrentState;
  readonly intake: EventIntake;
  readonly checkpoints: Checkpoints | undefined;
  readonly waits: Waits;
  readonly dispatch: Dispatch;
  readonly logger: Logger;
}

type Given = Pick<
  AgentContext,
  "signal" | "wantsProgress" | "state" | "saveState" | "steering$" | "replies$"
>;

/** The second argument of a run's agent. */
export function createContext({ saveState, ...given }: Given, parts: RunParts): AgentContext {
  const { current, intake, checkpoints, waits } = parts;
  const latest = checkpoints?.latest;
  return {
    ...given,
    ...asking(parts),
    runId: current.state.runId,
    steering$: concat(checkpoints?.steering ?? [], given.steering$),
    ...(saveState && {
      saveState: async () => {
        await Promise.all([saveState(), checkpoints?.saveAgentState()]);
      },
    }),
    ...(checkpoints && {
      checkpoint: (value, options) =>
        intake.after(() => checkpoints.make(value, options)).then(() => waits.restIfIdle()),
      flush: () => intake.after(checkpoints.flush),
      willResume: () => current.isSuspended,
    }),
    ...(latest && { resumed: structuredClone(latest.value) }),
    ...(latest?.continued && { continued: latest.continued }),
  };
}

/** The members of an agent's context with which it asks a person. */
function asking(parts: RunParts): Pick<AgentContext, "confirm" | "ask"> {
  const { current, intake, dispatch, logger } = parts;
  return {
    async confirm({ onFeedback, ...call }) {
      const callId = call.callId ?? randomToken(ID_LENGTH);
      const isAnonymous = call.callId === undefined;
      const reply = await intake.ask({ ...call, type: "approval_request", callId }, isAnonymous);
      // The run may have been stopped between the press and now.
      const allowed = reply !== undefined && allows(reply) && !current.isOver;
      if (allowed && isAnonymous && "callId" in reply)
        dispatch({ type: "tool_execution_end", callId: reply.callId });
      const feedback = reply?.type === "approval_resolved" ? reply.feedback : undefined;
      if (feedback) callSafely(logger, "onFeedback", () => onFeedback?.(feedback));
      return allowed;
    },
    async ask(question) {
      const fields: AskRequest = typeof question === "string" ? { text: question } : question;
      const { questionId = randomToken(ID_LENGTH) } = fields;
      const isAnonymous = fields.questionId === undefined;
      const reply = await intake.ask({ ...fields, questionId, type: "question" }, isAnonymous);
      return reply?.type === "question_answered" && reply.answer !== "" ? reply.answer : undefined;
    },
  };
}
