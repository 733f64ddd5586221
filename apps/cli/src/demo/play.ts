import { type Agent, type Logger, resolveSettings, type StreamMode } from "@underway/core";
import type { Channel, RunResult } from "@underway/delivery";
import {
  type ChatSettings,
  type Config,
  createMemoryStore,
  type EnabledAccount,
  startHost,
} from "@underway/host";
import { UsageError } from "@underway/runtime";
import { CHANNELS, type Stage } from "../channels.ts";
import { approveWhenAsked } from "./approver.ts";
import { readRecording, replay } from "./recording.ts";
import { createScreen } from "./screen.ts";

const AGENT = "demo";
const VIEWER = { id: "1001", name: "You" };
const DEMO_QUESTION = "How does the discount work?";
const REPLAY_QUESTION = "Play the recording.";
/** Nobody is there to settle a recording's prompts. */
const RECORDED_PROMPT_TIMEOUT_MS = 3000;

export interface DemoOptions {
  readonly channelId: string;
  readonly mode?: StreamMode;
  /** The path of a recording to play instead of the demo agent. */
  readonly recording?: string;
  /** Lends the look of its first enabled account. Its tokens and agents are not used. */
  readonly config?: Config;
  readonly logger: Logger;
  readonly signal: AbortSignal;
}

/** Asks one question through the real host and adapter, and prints the simulated chat. */
export async function playDemo(options: DemoOptions): Promise<void> {
  const { channelId, recording, logger, signal } = options;
  const known = CHANNELS[channelId];
  if (!known?.simulate) throw new UsageError(`There is no simulator for "${channelId}".`);
  const agent: Agent =
    recording === undefined
      ? (await import("@underway/agent-llm")).createDemoAgent()
      : replay(await readRecording(recording, logger));
  const channel = await known.load();
  if (signal.aborted) return;

  const stage = await known.simulate();
  const account = demoAccount(channel, stage, options);
  let result: RunResult | undefined;
  const host = startHost({
    config: { accounts: [account], agents: new Map(), secrets: options.config?.secrets ?? {} },
    agents: new Map([[AGENT, agent]]),
    store: createMemoryStore(),
    logger,
    onResult(ended) {
      result = ended;
      void host.close();
    },
  });
  signal.addEventListener("abort", () => void host.close());
  if (signal.aborted) void host.close();
  await host.ready;

  process.stdout.write(
    `A simulated ${channelId} chat, in ${account.settings.streamMode} mode.\n\n`,
  );
  const screen = createScreen(process.stdout);
  const chat = stage.simulator.dm(VIEWER);
  stage.simulator.onChange(() => screen.show(chat.messages()));
  if (recording === undefined) {
    const label = account.settings.strings.approve;
    approveWhenAsked(stage.simulator, chat, label, () =>
      screen.note(`The demo presses [ ${label} ] for you.`),
    );
  }
  chat.say(recording === undefined ? DEMO_QUESTION : REPLAY_QUESTION);
  await host.ended;
  screen.finish(chat.messages());
  await stage.simulator.close();
  if (!signal.aborted && !result?.delivered) throw new Error("The answer was not delivered.");
}

function demoAccount(
  channel: Channel,
  stage: Stage,
  { config, mode, recording }: DemoOptions,
): EnabledAccount {
  const look = config?.accounts.find((account) => account.enabled)?.settings ?? resolveSettings();
  const settings: ChatSettings = {
    ...look,
    streamMode: mode ?? look.streamMode,
    approvalTimeoutMs:
      recording === undefined ? resolveSettings().approvalTimeoutMs : RECORDED_PROMPT_TIMEOUT_MS,
    allowFrom: [VIEWER.id],
    allowChats: [],
    approvers: [],
    requireMention: true,
    whenBusy: "queue",
  };
  return {
    id: `${channel.id}/demo`,
    channelId: channel.id,
    name: "demo",
    enabled: true,
    channel,
    options: channel.accountSchema.parse(stage.account),
    agent: AGENT,
    settings,
    settingsFor: () => settings,
    overrides: {},
  };
}
