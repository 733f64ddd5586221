import { activityLines, extendToolHistory, fill, historyLines, type Line } from "@underway/core";
import type { Job } from "./job.ts";
import type { Memory } from "./memory.ts";
import type { Request } from "./request.ts";

/** The answer to `/status`. `open` is the job at work, if there is one, and those behind it. */
export function statusReport(
  { message, settings }: Request,
  open: readonly Job[],
  now: number,
): Line[] {
  const { strings, streamMode, progress } = settings;
  const [first] = open;
  const state = first?.run?.snapshot();
  const withArguments = first?.mayControl(message.user) === true && progress.labels === "stage";
  const count = state ? open.length - 1 : open.length;
  return [
    ...(state
      ? activityLines(state, strings, now, { withArguments })
      : [{ text: first ? strings.waitingForAgent : strings.nothingRunning }]),
    ...(count > 0 ? [{ text: fill(strings.queueLength, { count }) }] : []),
    { text: fill(strings.modeAndLevel, { mode: streamMode, level: progress.level }) },
  ];
}

/** The answer to `/history`, with what the job at work has finished so far. */
export async function historyReport(
  { message, settings }: Request,
  current: Job | undefined,
  load: () => Promise<Memory | undefined>,
  now: number,
): Promise<Line[]> {
  const { address, user } = message;
  // Read in the same turn as the memory, so that a run that ends meanwhile is counted once.
  const state = current?.run?.snapshot();
  const { executions = [], latestAsker } = (await load()) ?? {};
  const asker = (state && current?.request.message.user.id) ?? latestAsker ?? user.id;
  if (address.isGroup && asker !== user.id && !settings.approvers.includes(user.id)) {
    return [{ text: settings.strings.notYoursToSee }];
  }
  const history = state ? extendToolHistory(executions, state) : executions;
  return historyLines(history, settings.strings, now);
}
