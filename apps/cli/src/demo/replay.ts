import { setTimeout as sleep } from "node:timers/promises";
import type { Agent, Logger, Settings } from "@underway/core";
import { createLive, type LiveOptions, type RunResult, type Secrets } from "@underway/delivery";
import type { EnabledAccount } from "@underway/host";
import type { Recording } from "./recording.ts";

const MAX_TIMER_MS = 2 ** 31 - 1;
/** For a file that was written by hand, and holds no decisions or answers. */
const UNSETTLED_PROMPT_TIMEOUT_MS = 3000;

export interface ReplayOptions {
  readonly account: Pick<EnabledAccount, "channel" | "options"> & { readonly settings: Settings };
  readonly secrets: Secrets;
  readonly logger: Logger;
  readonly signal: AbortSignal;
  readonly scheduler?: LiveOptions["scheduler"];
  /** Writes the message that the recording answers. */
  ask(): void;
}

/** Shows a recording through an account's adapter. Resolves to nothing if it is aborted first. */
export async function replay(
  recording: Recording,
  options: ReplayOptions,
): Promise<RunResult | undefined> {
  const { account, secrets, logger, signal, scheduler } = options;
  const { agent, settings: overrides } = playback(recording, scheduler);
  const settings = { ...account.settings, ...overrides };
  const connection = await account.channel.connect(account.options, { logger, signal });
  const output = connection.transport ?? connection.presenter;
  const live = createLive(output, { settings, secrets, logger, scheduler });
  try {
    return await new Promise<RunResult | undefined>((resolve, fail) => {
      if (signal.aborted) return resolve(undefined);
      signal.addEventListener("abort", () => resolve(undefined));
      const listening = connection.listen({
        async receive(inbound) {
          if (inbound.type !== "message") return;
          const run = live.start(inbound.address, agent, {
            request: { user: inbound.user },
            recorded: true,
            // Nobody presses it, but the chat that was recorded had the button.
            onRetry() {},
          });
          void run.result.then(resolve);
        },
        fail,
      });
      listening.then(() => options.ask()).catch(fail);
    });
  } finally {
    await connection.stopListening();
    await live.close();
    await connection.close?.();
  }
}

/** The agent that plays a recording, and the settings that must differ from a live run's. */
export function playback(
  recording: Recording,
  scheduler?: ReplayOptions["scheduler"],
): { readonly agent: Agent; readonly settings: Partial<Settings> } {
  const settings = {
    approvalTimeoutMs: recording.settlesPrompts ? MAX_TIMER_MS : UNSETTLED_PROMPT_TIMEOUT_MS,
    stallTimeoutMs: MAX_TIMER_MS,
    startsInReasoning: false,
  };
  return { agent: player(recording, scheduler), settings };
}

/** An agent that plays each event at its `at`, or at once if it has none. */
function player({ events }: Recording, scheduler: ReplayOptions["scheduler"]): Agent {
  const now = (): number => scheduler?.now() ?? performance.now();
  return async function* (_request, { signal }) {
    const started = now();
    for (const event of events) {
      const waitMs = Math.min((event.at ?? 0) - (now() - started), MAX_TIMER_MS);
      if (waitMs > 0) {
        await (scheduler
          ? new Promise<void>((resolve) => scheduler.schedule(() => resolve(), waitMs))
          : sleep(waitMs, undefined, { signal }));
      }
      yield event;
    }
  };
}
