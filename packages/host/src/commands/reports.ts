import { extendToolHistory, fill, fromDate } from "@underway/core/internal";
import { activityLines, historyLines, type Line } from "@underway/core/view";
import { addUsage, usageLines, usageOf } from "../conversation/usage.ts";
import type { CommandCall } from "./command.ts";
import { grantsMenu } from "./grants.ts";

/** `/status`: what the job at work is doing, how many wait, the chat's choices, usage and grants. */
export async function showStatus(call: CommandCall): Promise<void> {
  const { job, conversation, selections, menus, notices, scheduler, logger } = call;
  const { address } = job.message;
  const agent = selections.offeredAt(address).length > 1 ? job.record.agent : undefined;
  const waiting = [job.settings.strings.waitingForAgent, conversation.holdUp()].filter(Boolean);
  const { strings, streamMode, progress } = job.settings;
  const { open } = conversation;
  const [first] = open;
  const state = first?.run?.snapshot();
  const withArguments = first?.mayControl(job.message.user) === true && progress.labels === "stage";
  const count = state ? open.length - 1 : open.length;
  const lines = [
    ...(state
      ? activityLines(state, strings, fromDate(scheduler).now(), { withArguments })
      : [{ text: first ? waiting.join(" · ") : strings.nothingRunning }]),
    ...(count > 0 ? [{ text: fill(strings.queueLength, { count }) }] : []),
    { text: fill(strings.modeAndLevel, { mode: streamMode, level: progress.level }) },
    ...(agent === undefined ? [] : [{ text: fill(strings.agentIs, { name: agent }) }]),
    ...(await usageSoFar(call).catch((error: unknown) => {
      logger.warn({ conversation: job.conversationId, error }, "The usage could not be read");
      return [];
    })),
  ];
  const menu = await grantsMenu(call, lines).catch((error: unknown) => {
    logger.warn({ conversation: job.conversationId, error }, "The grants could not be read");
  });
  if (menu) menus.show(job, menu);
  else notices.post(address, lines);
}

async function usageSoFar({
  job,
  conversation,
  selections,
  memories,
}: CommandCall): Promise<Line[]> {
  const agent = await selections.agentOf(job);
  return memories.use(job.conversationId, agent, ({ value, run }) => {
    const state = run && conversation.run?.snapshot();
    const total = state && !state.end ? addUsage(usageOf(value), state) : usageOf(value);
    return usageLines(total, job.settings.strings);
  });
}

/** `/history`: the finished tool calls, those of the run at work included. */
export async function showHistory(call: CommandCall): Promise<void> {
  const { job, conversation, notices, selections, memories, scheduler } = call;
  const { address, user } = job.message;
  const { current } = conversation;
  const agent = await selections.agentOf(job);
  // Both are taken at one moment, so that a run which ends meanwhile is counted once.
  const {
    executions = [],
    latestAsker,
    state,
  } = await memories.use(job.conversationId, agent, ({ value, run }) => ({
    ...value,
    state: run && current?.run?.snapshot(),
  }));
  const asker = (state && current?.message.user.id) ?? latestAsker ?? user.id;
  if (address.isGroup && asker !== user.id && !job.settings.approvers.includes(user.id)) {
    return notices.tell(job, "notYoursToSee");
  }
  const history = state ? extendToolHistory(executions, state) : executions;
  notices.post(address, historyLines(history, job.settings.strings, fromDate(scheduler).now()));
}
