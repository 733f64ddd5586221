import type { SharedFile } from "../state/state.ts";

/** One line of Underway's own words. Its text is literal, whoever wrote the values in it. */
export interface Line {
  readonly text: string;
  readonly indent?: number;
  /** `code` may hold several lines, and is shown exactly as it is. */
  readonly style?: "strong" | "code";
}

export type Tone = "running" | "waiting" | "done" | "failed" | "neutral";

/** What a button asks for. `entry` is the index of a prompt in the state's `entries`. */
export type Action =
  | { readonly verb: "stop" | "retry" | "dismiss" }
  | { readonly verb: "details"; readonly entry?: number }
  | { readonly verb: "approve" | "always" | "deny" | "confirm" | "cancel"; readonly entry: number }
  | { readonly verb: "answer"; readonly entry: number; readonly option: number };

export interface Choice {
  readonly label: string;
  readonly action: Action;
  readonly style?: "primary" | "danger";
}

/** Lines with a tone and buttons: the shape of everything that is not the answer. */
export interface Panel {
  readonly tone: Tone;
  readonly lines: readonly Line[];
  readonly choices: readonly Choice[];
}

/** A tool call, for a platform that draws its own cards for them. */
export interface Task {
  readonly id: string;
  readonly title: string;
  readonly status: "running" | "done" | "failed";
}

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
      readonly open: boolean;
    })
  /** Goes under the answer when it directly follows some, and is otherwise a silent message. */
  | (Panel & { readonly kind: "status" })
  /** How the run ended. It goes under the answer, or takes its place. */
  | (Panel & { readonly kind: "ending" })
  /** Always a message of its own. */
  | (Panel & { readonly kind: "notice"; readonly key: string; readonly alert: boolean });

/** What should be on screen, top to bottom. */
export type View = readonly Part[];
