import type { SharedFile } from "../state/state.ts";

/** One line of a status, card or notice. */
export interface Line {
  /** Plain text, which must never be read as markup: it may quote a user or a tool. */
  readonly text: string;
  /** How many levels it is indented. */
  readonly indent?: number;
  /** `strong` is bold. `code` may hold several lines, and is shown exactly as it is. */
  readonly style?: "strong" | "code";
  /** How to colour `code`, where the platform can. */
  readonly language?: "diff";
}

/** The mood of a panel, for a platform that can give it a colour. */
export type Tone = "running" | "waiting" | "done" | "failed" | "neutral";

/** What a button asks for. `entry` is the index of a prompt in the state's `entries`. */
export type Action =
  | { readonly verb: "stop" | "retry" | "dismiss" }
  | { readonly verb: "details"; readonly entry?: number }
  | { readonly verb: "approve" | "always" | "deny" | "confirm" | "cancel"; readonly entry: number }
  | { readonly verb: "answer"; readonly entry: number; readonly option: number };

/** A button. */
export interface Choice {
  /** The text on the button. */
  readonly label: string;
  /** What pressing it asks for. */
  readonly action: Action;
  /** How to stress it, where the platform can. */
  readonly style?: "primary" | "danger";
}

/** Lines and buttons that are shown together, such as a status, a prompt or a notice. */
export interface Panel {
  /** Chooses its colour. */
  readonly tone: Tone;
  /** Its text, top to bottom. */
  readonly lines: readonly Line[];
  /** Its buttons. */
  readonly choices: readonly Choice[];
}

/** A tool call, for a platform that draws its own cards for them. */
export interface Task {
  /** The same for one call throughout the run. */
  readonly id: string;
  /** What the call does, in one line. */
  readonly title: string;
  /** A call that was cancelled or blocked is `failed` too. */
  readonly status: "running" | "done" | "failed";
}

/**
 * One piece of a view. Switch on `kind` to draw it. A `key` identifies the part from one view to
 * the next.
 */
export type Part =
  /** A passage of the answer. While it is `growing`, its end may be half-written markup. */
  | {
      readonly kind: "text";
      readonly key: number;
      readonly markdown: string;
      readonly growing: boolean;
    }
  | { readonly kind: "reasoning"; readonly key: number; readonly text: string }
  /** A tool call, or a count of them, between passages. */
  | { readonly kind: "step"; readonly key: number; readonly lines: readonly Line[] }
  | { readonly kind: "file"; readonly key: number; readonly file: SharedFile }
  /** An approval or a question, with the action that it asks about as its `subject`. */
  | (Panel & {
      readonly kind: "prompt";
      readonly key: number;
      readonly subject: readonly Line[];
      /** A question's text, to be drawn in place of `subject` where Markdown can be. */
      readonly markdown?: string;
      readonly open: boolean;
      /** It is settled, and its `subject` may be put away: its lines or its Details have it all. */
      readonly folded?: boolean;
    })
  /** Goes under the answer when it directly follows some, and is otherwise a silent message. */
  | (Panel & { readonly kind: "status" })
  /** How the run ended. It goes under the answer, or takes its place. */
  | (Panel & { readonly kind: "ending" })
  /** Always a message of its own. */
  | (Panel & { readonly kind: "notice"; readonly key: string; readonly alert: boolean });

/** What a run should look like now, top to bottom. `view` makes it. */
export type View = readonly Part[];

/** What sets one prompt's part apart from another's. */
export type PromptBody = Omit<Extract<Part, { kind: "prompt" }>, "kind" | "key" | "open">;
