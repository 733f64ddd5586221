import type { SettingsOptions, User } from "@underway/core";
import type { Channel } from "@underway/delivery";
import type { VirtualClock } from "../clock.ts";

/** Someone who uses the platform in a check, and always has a name. */
export type Person = User & { readonly name: string };

/** A message as a reader sees it, with all markup gone. */
export interface SeenMessage {
  readonly id: string;
  readonly text: string;
  /** The formatting that is shown. The suite knows `bold`, `italic`, `code` and `link`. */
  readonly spans: readonly { readonly style: string }[];
  /** What is set apart from the text, such as an embed. */
  readonly cards: readonly { readonly text: string }[];
  readonly buttons: readonly { readonly label: string }[];
  readonly files?: readonly { readonly name: string; readonly data: Uint8Array }[];
  /** Whom its mentions alert. */
  readonly pings: readonly string[];
}

/** A button press. Its fields change when the bot acknowledges it. */
export interface SeenPress {
  readonly acknowledged: boolean;
  /** What the bot told the presser privately. */
  readonly note?: string;
}

/** What a message brings beside its words. Only a driver with `files` or `replies` is given them. */
export interface Enclosures {
  readonly files?: readonly {
    readonly name: string;
    readonly mimeType: string;
    readonly data: Uint8Array;
  }[];
  /** The id of the message that it replies to. */
  readonly replyTo?: string;
}

/** One screen of conversation: a direct chat, a group or a thread. */
export interface TestChat {
  /** The thread with this id, or a new one. */
  thread(id?: string): TestChat;
  /** A person writes, and with `mention` addresses the bot. */
  say(
    text: string,
    options: { from: Person; mention?: true } & Enclosures,
  ): { readonly id: string };
  /** A person presses the newest button with this label. */
  press(label: string, options: { from: Person }): SeenPress;
  /** A person presses the platform's own Stop, where it has one. */
  pressNativeStop?(options: { from: Person }): void;
  deleteMessage(id: string): void;
  /** The bot's messages that are here now, oldest first, without those in threads. */
  botMessages(): SeenMessage[];
  /** Every version of everything that the bot ever showed here, drafts included. */
  history(): SeenMessage[];
}

/** One request from the bot. */
export interface SeenCall {
  readonly method: string;
  /** When it arrived, by the virtual clock. */
  readonly at: number;
  readonly error?: string;
  /** The type of the injected fault that it met. */
  readonly injected?: string;
}

/** What goes wrong with a call. Only `reset-after` applies it, and then loses the response. */
export type Fault =
  | { readonly type: "rate-limit"; readonly retryAfterMs: number }
  | { readonly type: "server-error" }
  | { readonly type: "bad-format" }
  | { readonly type: "too-long" }
  | { readonly type: "forbidden" }
  | { readonly type: "reset-after" };

/** The next `times` calls to any of these methods. */
export interface FaultMatch {
  readonly method: readonly string[];
  readonly times: number;
}

/** A stand-in for the platform, seen from its users' side. Each of our simulators is one. */
export interface TestPlatform {
  dm(user: Person): TestChat;
  /** A new group with the bot in it. A forum is a group that has threads. */
  group(options?: { readonly forum?: boolean }): TestChat;
  readonly calls: readonly SeenCall[];
  /** The calls that broke one of the platform's own rules or rate limits. */
  refused(): SeenCall[];
  inject(match: FaultMatch, fault: Fault): unknown;
  /** How many calls it is holding until the virtual clock moves, if it ever holds any. */
  readonly held?: number;
  /** Resolves once the bot has taken everything that was queued for it. */
  idle(): Promise<void>;
  close(): Promise<void>;
}

/** Joins a channel to a stand-in for its platform. */
export interface Driver<Platform extends TestPlatform = TestPlatform> {
  readonly channel: Channel;
  /** Starts a fresh platform that takes its time from this clock. Every check has its own. */
  start(clock: VirtualClock): Platform | Promise<Platform>;
  /** The account's keys as the config would give them, aimed at this platform. */
  account(platform: Platform, webhookUrl?: string): Readonly<Record<string, unknown>>;
  /**
   * The platform's names for the calls that write. Starting a stream is a `send`, and adding to it
   * an `edit`. Leave out what the transport lacks.
   */
  readonly methods: {
    readonly send: readonly string[];
    readonly edit?: readonly string[];
    readonly remove?: readonly string[];
    readonly upload?: readonly string[];
  };
  /** The account hears by webhook. The suite serves it at the URL that `account` is given. */
  readonly webhook?: boolean;
  /** The styles that the platform cannot show, and `acknowledge` if it cannot answer a press. */
  readonly lacks?: readonly ("bold" | "italic" | "code" | "link" | "acknowledge")[];
  /** Whether people can send files to the bot. */
  readonly files?: boolean;
  /** Whether a message can reply to another. */
  readonly replies?: boolean;
  /** Whether a group can have threads. */
  readonly threads?: boolean;
  /** Where a question outside any thread is answered in the thread under it. */
  readonly opensThreadIn?: readonly ("dm" | "group")[];
  /** Delivers the chat's latest message to the bot again, where the platform ever does. */
  redeliver?(chat: ReturnType<Platform["dm"]>, platform: Platform): void;
  /** Two people, for a platform that cannot take the ids `1001` and `1002`. */
  readonly people?: readonly [asker: Person, bystander: Person];
  /** Settings for every run, such as `nativeStreaming`. Each check sets `streamMode` itself. */
  readonly settings?: SettingsOptions;
}
