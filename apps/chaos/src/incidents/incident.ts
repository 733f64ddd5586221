import type { Probes } from "../probes.ts";
import type { Stage } from "../stage.ts";

/** A run has four pauses, so with this one it is at work for about three seconds. */
export const PAUSE_MS = 800;
/** How many people ask just before something goes wrong. */
export const BURST = 20;

export interface Scene {
  readonly stage: Stage;
  readonly probes: Probes;
  readonly violation: (text: string) => void;
  /** Times each account's next answer, and resolves to whether all came soon enough. */
  readonly expectAnswers: (after: string) => Promise<boolean>;
}

/** Something that goes wrong around a listening node. It leaves a node listening. */
export type Incident = (scene: Scene) => Promise<void>;
