import { LEVELS, STREAM_MODES } from "@underway/core/internal";
import { z } from "zod";
import { type Command, PLATFORM_IDS, TROUBLES } from "./protocol.ts";
import { Refusal } from "./refusal.ts";

const platform = z.enum(PLATFORM_IDS);

const commandSchema: z.ZodType<Command> = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("say"), text: z.string().trim() }),
  z.strictObject({
    type: z.literal("choose"),
    choices: z
      .strictObject({
        streamMode: z.enum(STREAM_MODES),
        level: z.enum(LEVELS),
        nativeStreaming: z.boolean(),
        onFinish: z.enum(["delete", "collapse", "keep"]),
        narration: z.enum(["keep", "fold"]),
      })
      .partial(),
  }),
  z.strictObject({ type: z.literal("inject"), trouble: z.enum(TROUBLES) }),
  z.strictObject({ type: z.literal("native-stop"), platform }),
  z.strictObject({
    type: z.literal("press"),
    platform,
    messageId: z.string(),
    label: z.string(),
    data: z.string().optional(),
  }),
]);

/** Reads a request's body. Throws a `Refusal` that names what is wrong with it. */
export function parseCommand(body: string): Command {
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    throw new Refusal(400, "The request is not JSON.");
  }
  const parsed = commandSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
  throw new Refusal(400, `The request is not valid (${faults.join("; ")}).`);
}
