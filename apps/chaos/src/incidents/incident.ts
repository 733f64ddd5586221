import type { Conversation } from "../conversation.ts";
import type { Probes } from "../probes.ts";
import type { Stage } from "../stage.ts";

/** A run has four pauses, so with this one it is at work for about three seconds. */
export const PAUSE_MS = 800;
/** How many people ask just before something goes wrong. */
export const BURST = 20;

/** How long anything may take to show. A burst can keep Slack's rate limits busy for many seconds. */
export const PATIENCE_MS = 30_000;

export interface Scene {
  readonly stage: Stage;
  readonly probes: Probes;
  readonly violation: (text: string) => void;
  /** Waits for these runs' whole answers. The judge alone would accept a notice in their place. */
  readonly expectFinished: (runs: readonly Conversation[], when: string) => Promise<void>;
  /** Times each account's next answer, and resolves to whether all came soon enough. */
  readonly expectAnswers: (after: string) => Promise<boolean>;
}

/** Something that goes wrong around a listening node. It leaves a node listening. */
export type Incident = (scene: Scene) => Promise<void>;
