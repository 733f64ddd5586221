import { conversationKey, type InboundMessage } from "@underway/delivery";
import type { ChatChoices } from "../commands/chat-choices.ts";
import type { Selections } from "../conversation/selections.ts";
import { Job, type JobContext, type JobOrigin } from "../job/job.ts";
import type { JobRecord } from "../store/job-record.ts";
import { type AccessContext, type Admission, admitJob } from "./access.ts";

export interface ArrivalContext extends AccessContext, JobContext {
  readonly choices: ChatChoices;
  readonly selections: Selections;
}

/** A job, and what its sender may do. */
export interface Arrival {
  readonly job: Job;
  /** The job's message as it is now. */
  readonly message: InboundMessage;
  readonly admission: Admission;
}

/** Makes a record's job, with its chat's agent and settings. It stores nothing, and never rejects. */
export async function arrive(
  record: JobRecord,
  origin: Pick<JobOrigin, "tracker" | "storedKey">,
  context: ArrivalContext,
): Promise<Arrival> {
  const { account, choices, selections, logger } = context;
  const { message } = record;
  const admission = await admitJob(record, context);
  const agent = await selections.agentOf({ record }).catch((error: unknown) => {
    logger.warn({ chat: message.address.chat, error }, "A chat's agent could not be read yet");
    return undefined;
  });
  const job = new Job(
    context,
    { ...record, agent },
    {
      ...origin,
      conversationId: `${account.id}/${conversationKey(message.address)}`,
      settings: await choices.apply(message, admission.settings),
      approvers: admission.approvers,
    },
  );
  return {
    job,
    admission,
    get message() {
      return job.message;
    },
  };
}
