import type { Chosen } from "./chat-choices.ts";
import type { CommandCall, CommandHandler } from "./command.ts";

/** Stops the current job if the sender may, and drops the sender's own waiting messages. */
export function stop({ job, conversation, notices }: CommandCall): void {
  const { user } = job.message;
  const { current, open } = conversation;
  if (open.length === 0) return notices.tell(job, "nothingToStop");
  const count = conversation.drop((waiting) => waiting.isFrom(user));

  // The run that a recovered /stop was meant for is over, so it spares somebody else's.
  if (current && (job.isRecovered ? current.isFrom(user) : current.mayControl(user))) {
    // A run marks its own message as stopped, but one that has not begun has no message.
    if (current.isWaiting) notices.tell(job, "stopped");
    current.stop();
  } else if (count === 0) {
    notices.tell(job, "notYoursToStop");
  }
  if (count > 0) notices.tell(job, "queueDropped", { count });
}

/** Forgets the conversation. Any text or files that came with the command begin the new one. */
export async function reset(call: CommandCall): Promise<"enqueue" | void> {
  const { job, conversation, selections, memories, notices, argument } = call;
  const { id, address } = job.message;
  const agent = await selections.agentOf(job);
  if (!(await mayReset(call, agent))) return notices.tell(job, "notYoursToReset");
  const count = conversation.clear();
  if (count > 0) notices.tell(job, "queueDropped", { count });
  await memories.reset(job.conversationId, agent, address.thread === undefined ? undefined : id);
  notices.tell(job, "newConversation");
  if (argument === "" && job.isOnlyText) return;
  await job.reword(argument);
  return "enqueue";
}

async function mayReset(
  { job, conversation, memories }: CommandCall,
  agent: string,
): Promise<boolean> {
  const { address, user } = job.message;
  if (!address.isGroup || job.settings.approvers.includes(user.id)) return true;
  const { latestAsker = user.id } = await memories.use(job.conversationId, agent, (it) => it.value);
  const { open } = conversation;
  return open.length > 0 ? open.every((it) => it.isFrom(user)) : latestAsker === user.id;
}

export function choose(setting: keyof Chosen): CommandHandler {
  return async ({ job, argument, choices, notices }) =>
    notices.post(job.message.address, await choices.obey(setting, argument, job));
}

/** Settles an approval by the code that it shows, on a channel without buttons. */
export function decide(command: "approve" | "deny"): CommandHandler {
  return async ({ job, conversation, notices, argument, mayBeRequest }) => {
    if (argument === "") return notices.tell(job, "codeNeeded", { command });
    const decision = command === "approve" ? "allow" : "deny";
    const verdict = conversation.run?.decide(argument, decision, job.message.user);
    if (verdict === "accepted") return;
    if (verdict === "not-yours") return notices.tell(job, "notYours");
    // "approve everything" names no open request, so it was meant for the agent.
    return mayBeRequest ? "receive" : notices.tell(job, "buttonExpired");
  };
}
