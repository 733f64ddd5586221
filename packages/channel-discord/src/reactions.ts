import type { Address, Call, Reaction, Reactions } from "@underway/delivery/channel";
import { RequestMethod, Routes } from "discord.js";
import { type Endpoint, request } from "./client.ts";
import { channelOf, GLOBAL_LIMIT, REACTION_RATE } from "./limits.ts";

const EMOJI: Readonly<Record<Reaction, string>> = { seen: "👀", done: "✅", failed: "❌" };

export function createReactions(endpoint: Endpoint): Reactions {
  const change =
    (method: RequestMethod) =>
    async (id: string, reaction: Reaction, call: Call): Promise<void> => {
      const { address, signal } = call;
      // A slash command leaves no message to mark.
      if (address.extra?.command === id) return;
      const fullRoute = Routes.channelMessageOwnReaction(questionIn(address), id, EMOJI[reaction]);
      await request(endpoint, { method, fullRoute, signal }, (allowance) =>
        call.report({ key: keyOf(address), ...allowance }),
      );
    };
  return {
    limits: (address) => [{ key: keyOf(address), ...REACTION_RATE }, GLOBAL_LIMIT],
    add: change(RequestMethod.Put),
    remove: change(RequestMethod.Delete),
  };
}

/** The question that opens a thread stands outside it. */
function questionIn(address: Address): string {
  return address.newThread ? address.chat : channelOf(address);
}

function keyOf(address: Address): string {
  return `react:${questionIn(address)}`;
}
