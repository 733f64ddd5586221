import { z } from "zod";

// ACP's schema marks most optional fields "default on error", and most lists "skip invalid items".

/** A field that counts as missing if it is malformed. */
export function optional<Value>(
  schema: z.ZodType<Value>,
): z.ZodOptional<z.ZodType<Value | undefined>> {
  return schema.optional().catch(undefined).optional();
}

/** A list without its malformed items. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .array(z.unknown())
    .transform((items) => items.flatMap((value) => item.safeParse(value).data ?? []));
}
