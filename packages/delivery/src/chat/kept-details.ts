import type { Logger } from "@underway/core";
import { detailsPanel, type Panel, view } from "@underway/core/view";
import type { Address } from "../contract/address.ts";
import type { DisplayedRun } from "./display.ts";

/** What the Details button of a settled prompt posts. It is plain JSON, without secrets. */
export interface KeptDetails {
  readonly address: Address;
  /** The ids of the asker and the approvers. */
  readonly viewers: readonly string[];
  readonly panel: Panel;
}

/** Keeps Details for a process that no longer knows their run. */
export interface DetailsStore {
  save(key: string, details: KeptDetails): Promise<void>;
  load(key: string): Promise<KeptDetails | undefined>;
}

export function detailsKey(runId: string, entry: number): string {
  return `${runId}:${entry}`;
}

/** Saves the Details of each prompt that settles with some. Resolves when the run has no more. */
export async function keepDetails(
  { run, address, settings }: DisplayedRun,
  store: DetailsStore,
  logger: Logger,
): Promise<void> {
  const saves = new Map<number, Promise<void>>();
  const saveSettled = (): void => {
    const state = run.snapshot();
    for (const part of view(state, { settings, now: state.updatedAt })) {
      if (part.kind !== "prompt" || part.open || part.choices.length === 0) continue;
      if (saves.has(part.key)) continue;
      const panel = detailsPanel(state, part.key, settings.strings);
      const saved = store
        .save(detailsKey(run.id, part.key), { address, viewers: run.prompts.viewers, panel })
        .catch((error: unknown) => logger.warn({ error }, "A prompt's details were not stored"));
      saves.set(part.key, saved);
    }
  };
  const replies = run.prompts.replies$.subscribe(saveSettled);
  await run.ended;
  replies.unsubscribe();
  // A run that was taken over from an earlier process has settled prompts, and no replies.
  saveSettled();
  await Promise.all(saves.values());
}
