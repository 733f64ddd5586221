import { randomInt } from "node:crypto";
import type { Action } from "@underway/core/view";
import { z } from "zod";
import { BUTTON_PREFIX } from "../contract/message.ts";

/** 32 characters, without those that are easily mistaken for each other when typed. */
const ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789";
const TAG_MARK = "~";

/** Random, so that a button left by an earlier process can never match a newer run. */
export function randomToken(length: number): string {
  return Array.from({ length }, () => ALPHABET.charAt(randomInt(ALPHABET.length))).join("");
}

/** A small positive number, taken from the run's random id. */
export function draftIdOf(runId: string): number {
  return Number.parseInt(runId.slice(0, 5), 36) + 1;
}

/** `tag` is what `Prompts.tagFor` gives. */
export function encodeButton(runId: string, action: Action, tag = ""): string {
  const entry = "entry" in action ? action.entry : undefined;
  const option = "option" in action ? action.option : undefined;
  const fields = [runId, action.verb, entry, option].filter((it) => it !== undefined);
  return BUTTON_PREFIX + fields.join(":") + (tag && TAG_MARK + tag);
}

const index = z
  .string()
  .regex(/^\d{1,6}$/)
  .transform(Number);

const actionSchema = z.union([
  z.object({ verb: z.enum(["stop", "retry", "dismiss"]) }),
  z.object({ verb: z.literal("details"), entry: index.optional() }),
  z.object({ verb: z.enum(["approve", "always", "deny", "confirm", "cancel"]), entry: index }),
  z.object({ verb: z.literal("answer"), entry: index, option: index }),
]);

export function decodeButton(
  data: string,
): { runId: string; action: Action; tag: string } | undefined {
  if (!data.startsWith(BUTTON_PREFIX)) return undefined;
  const [fields = "", tag = ""] = data.slice(BUTTON_PREFIX.length).split(TAG_MARK);
  const [runId = "", verb, entry, option] = fields.split(":");
  const action = actionSchema.safeParse({ verb, entry, option }).data;
  return action && { runId, action, tag };
}
