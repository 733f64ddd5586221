import type { Agent, Settings } from "@underway/core";
import { LEVELS, STREAM_MODES } from "@underway/core/internal";
import type { Line } from "@underway/core/view";
import {
  type Address,
  createLive,
  defineChannel,
  type Intake,
  type Live,
  type Presenter,
  type Run,
} from "@underway/delivery";
import type { CommandInfo } from "@underway/delivery/channel";
import { decodeButton } from "@underway/delivery/internal";
import type { ChatSettings, EnabledAccount } from "@underway/host";
import type { ChatFile, Fault } from "@underway/simulator";
import { z } from "zod";
import { configFor, type Switches, withChoices } from "./choices.ts";
import type { Crashes } from "./crash.ts";
import { Mirror, type Seat } from "./mirror.ts";
import { type Pane, type PaneOptions, VIEWER } from "./pane.ts";
import {
  type Choices,
  type Command,
  faultOfMessage,
  RECORDING_DECIDES,
  type Snapshot,
  type Trouble,
} from "./protocol.ts";
import { Refusal } from "./refusal.ts";
import { Timeline } from "./timeline.ts";

const FAULTS: Readonly<Record<Exclude<Trouble, "agent-failure">, Fault>> = {
  "rate-limit": { type: "rate-limit", retryAfterMs: 3000 },
  "server-error": { type: "server-error" },
  "lost-reply": { type: "reset-after" },
};

/** The buttons that decide nothing, and so work while a recording plays. */
const ONLOOKER_VERBS: ReadonlySet<unknown> = new Set(["stop", "details", "dismiss"]);

/** A recording, ready to play. */
export interface Playback {
  readonly agent: Agent;
  /** What must differ from a live run. */
  readonly settings: Partial<Settings>;
}

export interface Recordings {
  readonly maxBytes: number;
  /** Throws an error whose message says what is wrong with the file. */
  read(bytes: Uint8Array, name: string): Playback;
}

export interface SessionOptions extends PaneOptions {
  readonly settings: Settings & Partial<ChatSettings>;
  readonly agent: Snapshot["agent"];
  readonly recordings: Recordings;
  readonly switches: Switches;
  readonly crashes: Crashes;
}

/**
 * The one conversation that all panes show. To the host it is a single channel, so there is one
 * run, one queue and one history however many platforms draw them.
 */
export class Session {
  readonly #panes: readonly Pane[];
  readonly #options: SessionOptions;
  /** Plays recordings, which the host has no part in. */
  readonly #player: Live;
  readonly #shown = new Set<Mirror>();
  readonly #presenter: Presenter;
  #commands: readonly CommandInfo[] = [];
  #timeline: Timeline;
  #intake: Intake | undefined;
  /** The recording that is playing. */
  #playing: Run | undefined;
  #messages = 0;
  #speaking: Promise<unknown> = Promise.resolve();

  constructor(panes: readonly Pane[], options: SessionOptions) {
    this.#panes = panes;
    this.#options = options;
    this.#timeline = new Timeline(panes);
    this.#presenter = {
      present: (run, address) => this.#present(new Mirror(run), address),
      say: async (lines, address) => {
        await Promise.all(this.#seatsAt(address).map((seat) => this.#tell(seat, lines)));
      },
    };
    this.#player = createLive(this.#presenter, options);
  }

  get maxRecordingBytes(): number {
    return this.#options.recordings.maxBytes;
  }

  /** The account for the host to serve. `onListening` is called once it can take messages. */
  account(onListening: () => void): EnabledAccount {
    const channel = defineChannel({
      id: "playground",
      accountSchema: z.strictObject({}),
      guardsItself: true,
      bareCommands: true,
      connect: async () => ({
        name: "the playground",
        presenter: this.#presenter,
        listen: async (intake) => {
          this.#intake = intake;
          onListening();
        },
        setCommands: async (commands) => void (this.#commands = commands),
        stopListening: async () => void (this.#intake = undefined),
      }),
    });
    const { switches } = this.#options;
    return {
      id: `${channel.id}/default`,
      channelId: channel.id,
      name: "default",
      enabled: true,
      channel,
      options: {},
      agent: this.#options.agent.name,
      settings: this.#settings(switches.defaults),
      settingsFor: () => this.#settings(switches.defaults),
      overrides: {},
    };
  }

  snapshot(): Snapshot {
    const choices = this.#options.switches.current;
    return {
      agent: this.#options.agent,
      modes: STREAM_MODES,
      levels: LEVELS,
      choices,
      config: configFor(choices),
      running: this.#isRunning(),
      playing: this.#playing !== undefined,
      panes: this.#panes.map((pane) => pane.view()),
      timeline: this.#timeline.lanes(),
      maxRecordingBytes: this.maxRecordingBytes,
    };
  }

  async obey(command: Command): Promise<void> {
    switch (command.type) {
      case "say":
        return this.#inTurn(() => this.#ask(command.text));
      case "choose":
        return this.#options.switches.set(command.choices);
      case "inject":
        return this.#inject(command.trouble);
      case "press":
        return this.#press(command);
      case "native-stop":
        return this.#pane(command.platform)?.pressNativeStop();
    }
  }

  play(bytes: Uint8Array, name: string): Promise<void> {
    return this.#inTurn(async () => {
      const playback = this.#read(bytes, name);
      if (this.#isRunning()) throw new Refusal(409, "Wait for this run, or stop it.");
      this.#replay(playback, await this.#sayEverywhere("Play the recording."));
    });
  }

  file(platform: string, messageId: string, index: number): ChatFile | undefined {
    return this.#pane(platform)?.file(messageId, index);
  }

  close(): Promise<void> {
    return this.#player.close(0);
  }

  #settings(choices: Choices): ChatSettings {
    const { settings } = this.#options;
    return {
      ...withChoices(settings, choices),
      whenBusy: settings.whenBusy ?? "queue",
      allowFrom: [],
      allowChats: [],
      approvers: [],
      requireMention: false,
    };
  }

  /** Keeps messages in the same order in every pane. */
  #inTurn(speak: () => Promise<void>): Promise<void> {
    const turn = this.#speaking.then(speak);
    this.#speaking = turn.catch(() => {});
    return turn;
  }

  async #ask(text: string): Promise<void> {
    const intake = this.#intake;
    if (!intake) throw new Refusal(503, "The playground is not taking messages.");
    if (this.#playing && !/^\/?stop$/i.test(text)) throw new Refusal(409, RECORDING_DECIDES);
    const fault = faultOfMessage(text);
    if (fault) throw new Refusal(400, fault);
    const address = await this.#sayEverywhere(text);
    if (this.#playing) return this.#playing.stop();
    const id = String((this.#messages += 1));
    await intake.receive({ type: "message", id, address, user: VIEWER, text, addressed: true });
  }

  #press({ platform, messageId, label, data }: Extract<Command, { type: "press" }>): void {
    const pane = this.#pane(platform);
    if (!pane) return;
    const button = pane.button(messageId, label, data);
    if (this.#playing && !ONLOOKER_VERBS.has(decodeButton(button.data)?.action.verb)) {
      throw new Refusal(409, RECORDING_DECIDES);
    }
    pane.press(messageId, button);
  }

  /** Posts a notice. The host lists commands without a slash, which Telegram's have. */
  #tell({ pane, address }: Seat, lines: readonly Line[]): Promise<boolean> {
    const listed = pane.bareCommands ? [] : this.#commands;
    const slashed = (row: string): string =>
      listed.some(({ name, description }) => row === `${name} ${description}`) ? `/${row}` : row;
    return pane.live.say(
      address,
      lines.map((line) => ({ ...line, text: line.text.split("\n").map(slashed).join("\n") })),
    );
  }

  /** Resolves to one address that holds each pane's own. */
  async #sayEverywhere(text: string): Promise<Address> {
    const heard = this.#panes.map(
      async (pane) => [pane.platform, JSON.stringify(await pane.say(text))] as const,
    );
    const extra = Object.fromEntries(await Promise.all(heard));
    return { chat: "playground", isGroup: false, extra };
  }

  #seatsAt({ extra }: Address): Seat[] {
    return this.#panes.flatMap((pane) => {
      const address = extra?.[pane.platform];
      return address === undefined ? [] : [{ pane, address: JSON.parse(address) as Address }];
    });
  }

  async #present(mirror: Mirror, address: Address): Promise<void> {
    const timeline = new Timeline(this.#panes, mirror.runId);
    this.#timeline = timeline;
    mirror.events$.subscribe((event) => timeline.add(event));
    this.#shown.add(mirror);
    await mirror.show(this.#seatsAt(address));
    this.#shown.delete(mirror);
  }

  #read(bytes: Uint8Array, name: string): Playback {
    try {
      return this.#options.recordings.read(bytes, name);
    } catch (error) {
      throw error instanceof Error ? new Refusal(422, error.message) : error;
    }
  }

  #replay(playback: Playback, address: Address): void {
    const { switches, crashes } = this.#options;
    const run = this.#player.start(address, crashes.wrap(playback.agent), {
      request: { user: VIEWER },
      settings: { ...this.#settings(switches.current), ...playback.settings },
      recorded: true,
      onRetry: () => this.#replay(playback, address),
    });
    this.#playing = run;
    void run.ended.then(() => (this.#playing = undefined));
  }

  #inject(trouble: Trouble): void {
    if (trouble !== "agent-failure") {
      for (const pane of this.#panes) pane.inject(FAULTS[trouble]);
    } else if (!this.#options.crashes.crash()) {
      throw new Refusal(409, "No run is in progress. Send a message first.");
    }
  }

  #isRunning(): boolean {
    return [...this.#shown].some((mirror) => !mirror.isOver);
  }

  #pane(platform: string): Pane | undefined {
    return this.#panes.find((pane) => pane.platform === platform);
  }
}
