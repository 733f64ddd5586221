import { extendToolHistory, fill, fromDate } from "@underway/core/internal";
import { activityLines, historyLines } from "@underway/core/view";
import type { CommandCall } from "./command.ts";

/** `/status`: what the job at work is doing, how many wait, and the chat's mode and level. */
export function showStatus({ job, conversation, notices, scheduler }: CommandCall): void {
  const { strings, streamMode, progress } = job.settings;
  const { open } = conversation;
  const [first] = open;
  const state = first?.run?.snapshot();
  const withArguments = first?.mayControl(job.message.user) === true && progress.labels === "stage";
  const count = state ? open.length - 1 : open.length;
  notices.post(job.message.address, [
    ...(state
      ? activityLines(state, strings, fromDate(scheduler).now(), { withArguments })
      : [{ text: first ? strings.waitingForAgent : strings.nothingRunning }]),
    ...(count > 0 ? [{ text: fill(strings.queueLength, { count }) }] : []),
    { text: fill(strings.modeAndLevel, { mode: streamMode, level: progress.level }) },
  ]);
}

/** `/history`: the finished tool calls, those of the run at work included. */
export async function showHistory(call: CommandCall): Promise<void> {
  const { job, conversation, notices, records, scheduler } = call;
  const { address, user } = job.message;
  const { current } = conversation;
  // Taken just as the memory is read, so that a run which ends meanwhile is counted once.
  const state = current?.run?.snapshot();
  const { executions = [], latestAsker } =
    (await records.conversations.read(job.conversationId)) ?? {};
  const asker = (state && current?.message.user.id) ?? latestAsker ?? user.id;
  if (address.isGroup && asker !== user.id && !job.settings.approvers.includes(user.id)) {
    return notices.tell(job, "notYoursToSee");
  }
  const history = state ? extendToolHistory(executions, state) : executions;
  notices.post(address, historyLines(history, job.settings.strings, fromDate(scheduler).now()));
}
