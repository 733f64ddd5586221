import type { Level, Settings, StreamMode } from "@underway/core";
import type { ChatMessage, Draft } from "@underway/simulator";

// What the server and the page say to each other. The page bundles this file, so it imports only types.

export const PLATFORM_IDS = ["telegram", "discord", "slack"] as const;
export type PlatformId = (typeof PLATFORM_IDS)[number];

export const TROUBLES = ["rate-limit", "server-error", "lost-reply", "agent-failure"] as const;
export type Trouble = (typeof TROUBLES)[number];

/** What a person can write on Discord, which takes the least. */
const MAX_MESSAGE_CHARS = 2000;

/** Why a message cannot be sent, if it cannot. */
export function faultOfMessage(text: string): string | undefined {
  const { length } = text.trim();
  if (length === 0) return "Your message is empty.";
  if (length <= MAX_MESSAGE_CHARS) return undefined;
  const excess = length - MAX_MESSAGE_CHARS;
  return `Your message is too long: Discord takes ${MAX_MESSAGE_CHARS} characters. Shorten it by ${excess}.`;
}

export const RECORDING_DECIDES =
  "A recording is playing. It makes its own decisions and gives its own answers, and you can stop it.";

export interface Choices {
  readonly streamMode: StreamMode;
  readonly level: Level;
  readonly nativeStreaming: boolean;
  readonly onFinish: Settings["progress"]["onFinish"];
  readonly narration: "keep" | "fold";
}

export type Command =
  | { readonly type: "say"; readonly text: string }
  | { readonly type: "choose"; readonly choices: Partial<Choices> }
  | { readonly type: "inject"; readonly trouble: Trouble }
  | { readonly type: "native-stop"; readonly platform: PlatformId }
  | {
      readonly type: "press";
      readonly platform: PlatformId;
      readonly messageId: string;
      readonly label: string;
      /** Tells apart two buttons with one label. */
      readonly data?: string;
    };

export interface FileView {
  readonly name: string;
  readonly bytes: number;
  readonly url: string;
  readonly isImage: boolean;
}

export interface MessageView extends Omit<ChatMessage, "files"> {
  readonly files: readonly FileView[];
  /** The platform's reply to its send was lost, so the bot cannot edit or delete it. */
  readonly isOrphan: boolean;
}

/** One simulated chat, as its reader sees it. */
export interface PaneView {
  readonly platform: PlatformId;
  readonly messages: readonly MessageView[];
  readonly typing: boolean;
  readonly draft?: Draft;
  /** Whether the platform shows a Stop of its own. */
  readonly canStop: boolean;
  /** What the bot said privately about the latest press. */
  readonly note?: string;
  /** How many injected faults still wait for a call. */
  readonly faultsDue: number;
}

/** An event, or an API call. */
export interface Moment {
  /** Milliseconds since the run began. */
  readonly at: number;
  readonly name: string;
  readonly detail?: string;
  readonly failed: boolean;
}

export interface Lane {
  readonly id: "agent" | PlatformId;
  /** The latest ones. The counts cover the whole run. */
  readonly moments: readonly Moment[];
  readonly total: number;
  readonly failed: number;
}

/** All that the page draws. */
export interface Snapshot {
  readonly agent: { readonly name: string; readonly isDemo: boolean };
  readonly modes: readonly StreamMode[];
  readonly levels: readonly Level[];
  readonly choices: Choices;
  readonly config: string;
  readonly running: boolean;
  /** Whether the run is a recording. */
  readonly playing: boolean;
  readonly panes: readonly PaneView[];
  readonly timeline: readonly Lane[];
  readonly maxRecordingBytes: number;
}
