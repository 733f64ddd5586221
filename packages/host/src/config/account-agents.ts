import type { EnabledAccount } from "./types.ts";

/** The name of every agent that may answer in one of an account's chats. Its own comes first. */
export function agentsOfAccount({ agent, settings, overrides }: EnabledAccount): string[] {
  // An account that is built by hand in JavaScript may have no `overrides`.
  const layers = [settings, overrides?.inGroups, ...Object.values(overrides?.chats ?? {})];
  return [
    ...new Set([agent, ...layers.flatMap((it) => [it?.agent ?? agent, ...(it?.agents ?? [])])]),
  ];
}
