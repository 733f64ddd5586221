import { WebAPIPlatformError } from "@slack/web-api";
import type { Call, Reaction, Reactions } from "@underway/delivery/channel";
import type { ClientFor } from "./client.ts";
import { withLimitKey } from "./errors.ts";
import { REACTION_LIMIT } from "./limits.ts";

const EMOJI: Readonly<Record<Reaction, string>> = {
  seen: "eyes",
  done: "white_check_mark",
  failed: "x",
};

/** What each method answers if the message is already as it should be. */
const ALREADY_DONE = { add: "already_reacted", remove: "no_reaction" } as const;

export function createReactions(clientFor: ClientFor): Reactions {
  const change =
    (method: keyof typeof ALREADY_DONE) =>
    async (timestamp: string, reaction: Reaction, { address, signal }: Call): Promise<void> => {
      const fields = { channel: address.chat, timestamp, name: EMOJI[reaction] };
      try {
        await withLimitKey(REACTION_LIMIT.key, clientFor(signal).reactions[method](fields));
      } catch (error) {
        const code = error instanceof WebAPIPlatformError ? error.data.error : undefined;
        if (code !== ALREADY_DONE[method]) throw error;
      }
    };
  return { limits: () => [REACTION_LIMIT], add: change("add"), remove: change("remove") };
}
