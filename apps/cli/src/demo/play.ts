import { type Logger, resolveSettings, type StreamMode } from "@underway/core";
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
import { ownAccount } from "../own-account.ts";
import { approveWhenAsked } from "./approver.ts";
import { readRecording, type Recording } from "./recording.ts";
import { replay, type ReplayOptions } from "./replay.ts";
import { createScreen } from "./screen.ts";

const AGENT = "demo";
const VIEWER = { id: "1001", name: "You" };
const DEMO_QUESTION = "How does the discount work?";
const REPLAY_QUESTION = "Play the recording.";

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

/** Asks one question through the real adapter, and prints the simulated chat. */
export async function playDemo(options: DemoOptions): Promise<void> {
  const { channelId, logger, signal } = options;
  const known = CHANNELS[channelId];
  if (!known?.simulate) throw new UsageError(`There is no simulator for "${channelId}".`);
  const recording =
    options.recording === undefined ? undefined : await readRecording(options.recording, logger);
  const channel = await known.load();
  if (signal.aborted) return;

  const stage = await known.simulate();
  const { simulator } = stage;
  const account = demoAccount(channel, stage, options, recording);
  const { streamMode, strings } = account.settings;
  process.stdout.write(`A simulated ${channelId} chat, in ${streamMode} mode.\n\n`);
  const screen = createScreen(process.stdout);
  const chat = simulator.dm(VIEWER);
  simulator.onChange(() => screen.show(chat.messages()));
  if (!recording) {
    approveWhenAsked(simulator, chat, strings.approve, () =>
      screen.note(`The demo presses [ ${strings.approve} ] for you.`),
    );
  }

  const ask = (): void => void chat.say(recording ? REPLAY_QUESTION : DEMO_QUESTION);
  const play = { account, secrets: options.config?.secrets ?? {}, logger, signal, ask };
  const result = await (recording ? replay(recording, play) : hostDemoAgent(play));
  screen.finish(chat.messages());
  await simulator.close();
  if (!signal.aborted && !result?.delivered) throw new Error("The answer was not delivered.");
}

async function hostDemoAgent(
  options: ReplayOptions & { readonly account: EnabledAccount },
): Promise<RunResult | undefined> {
  const { account, secrets, logger, signal } = options;
  const { createDemoAgent } = await import("@underway/agent-llm");
  let result: RunResult | undefined;
  const host = startHost({
    config: { accounts: [account], agents: new Map(), secrets },
    agents: new Map([[AGENT, createDemoAgent()]]),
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
  options.ask();
  await host.ended;
  return result;
}

function demoAccount(
  channel: Channel,
  stage: Stage,
  { config, mode }: DemoOptions,
  recording: Recording | undefined,
): EnabledAccount {
  const configured = config?.accounts.find((account) => account.enabled)?.settings;
  const look = configured ?? { ...resolveSettings(), ...recording?.look };
  const settings: ChatSettings = {
    ...look,
    streamMode: mode ?? look.streamMode,
    approvalTimeoutMs: resolveSettings().approvalTimeoutMs,
    allowFrom: [VIEWER.id],
    allowChats: [],
    approvers: [],
    requireMention: true,
    whenBusy: "queue",
  };
  const options = channel.accountSchema.parse(stage.account);
  return ownAccount({ channel, name: "demo", options, agent: AGENT, settings });
}
