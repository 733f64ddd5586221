/** A person in a simulated chat. */
export interface User {
  readonly id: string;
  readonly name: string;
}

/** A formatted range of visible text, in UTF-16 code units. */
export interface Span {
  readonly offset: number;
  readonly length: number;
  readonly style:
    | "bold"
    | "italic"
    | "strike"
    | "underline"
    | "spoiler"
    | "code"
    | "pre"
    | "quote"
    | "heading"
    | "subtext"
    | "link";
  readonly url?: string;
  readonly language?: string;
}

/** A stretch of visible text, in UTF-16 code units. */
export interface TextRange {
  readonly offset: number;
  readonly length: number;
}

/**
 * A table that the platform draws itself. In the message's text each row is a line, with a tab between
 * its cells. The first row is the header.
 */
export interface Table extends TextRange {
  readonly rows: readonly (readonly (TextRange & {
    readonly align: "left" | "center" | "right";
  })[])[];
}

/** A boxed part of a message, on platforms that have them. */
export interface Card {
  readonly color?: string;
  readonly text: string;
  readonly spans: readonly Span[];
}

/** A button under a message. `data` is empty when pressing it tells the bot nothing. */
export interface Button {
  readonly label: string;
  readonly data: string;
  readonly style?: string;
}

/** A file attached to a message. */
export interface ChatFile {
  readonly name: string;
  readonly mimeType: string;
  readonly data: Uint8Array;
}

/** A message as a reader sees it at one moment. Later edits do not change the value. */
export interface ChatMessage {
  readonly id: string;
  readonly author: User & { readonly bot: boolean };
  /** The visible text, with all markup gone. */
  readonly text: string;
  /** The formatting that is really shown, after the platform's repairs and limits. */
  readonly spans: readonly Span[];
  /** Missing where there are none. */
  readonly tables?: readonly Table[];
  readonly cards: readonly Card[];
  readonly buttons: readonly Button[];
  readonly files: readonly ChatFile[];
  readonly threadId?: string;
  readonly replyTo?: string;
  /** Whether it arrived with no audible alert. */
  readonly silent: boolean;
  /** Who a mention alerts: `@name`, or a user's id. */
  readonly pings: readonly string[];
  readonly linkPreview: boolean;
  readonly edits: number;
  readonly sentAt: number;
}

/** One version of a bot's message or draft, with what happened to it and when. */
export interface Version extends ChatMessage {
  readonly change: "send" | "edit" | "delete" | "draft";
  readonly at: number;
}

/** The platform's own preview of an answer. It is not a message and does not last. */
export interface Draft {
  readonly id: string;
  readonly text: string;
  readonly spans: readonly Span[];
  readonly tables?: readonly Table[];
  readonly canStop: boolean;
}

/** A button press. Its fields change when the bot acknowledges it. */
export interface Press {
  readonly acknowledged: boolean;
  readonly acknowledgedAt?: number;
  /** What the bot told the presser privately. */
  readonly note?: string;
}

/** How a person writes a message. */
export interface SayOptions {
  readonly from?: User;
  /** Addresses a bot by its username, or the chat's first bot with `true`. */
  readonly mention?: true | string;
  readonly replyTo?: string;
  readonly files?: readonly {
    readonly name: string;
    readonly mimeType?: string;
    readonly data: string | Uint8Array;
  }[];
}

/** Who presses a button, and on which message. The default is the newest that has it. */
export interface PressOptions {
  readonly from?: User;
  readonly messageId?: string;
  /** The button's `data`, which tells apart two buttons with one label. */
  readonly data?: string;
}

/** One screen of conversation: a direct chat, a group, or a thread in either. */
export interface Chat {
  readonly id: string;
  readonly threadId: string | undefined;
  /** A thread of this chat, created on first use. Without an id, a new one. */
  thread(id?: string): Chat;
  /** A person writes. */
  say(text: string, options?: SayOptions): ChatMessage;
  /** A person presses a button. Throws if no such button is on screen. */
  press(label: string, options?: PressOptions): Press;
  /** A person presses the platform's own stop button. Throws if none is on screen. */
  pressNativeStop(): void;
  /** A person deletes a message. */
  deleteMessage(id: string): void;
  /** What a reader sees now, oldest first. A thread's messages show in that thread only. */
  messages(): ChatMessage[];
  botMessages(): ChatMessage[];
  typing(): boolean;
  draft(): Draft | undefined;
  /** Everything that a bot ever showed here, to prove that something never appeared. */
  history(): Version[];
}
