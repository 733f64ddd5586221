// The part of JSON Schema that a form may use. Most processes never see a form, so each schema is
// built when it is first used.
import { z } from "zod";

/** The formats of a string that are checked. */
export const FORMATS = new Map<string, { schema: z.ZodType; example: string }>([
  ["email", { schema: z.lazy(() => z.email()), example: "name@example.com" }],
  ["uri", { schema: z.lazy(() => z.url()), example: "https://example.com" }],
  ["date", { schema: z.lazy(() => z.iso.date()), example: "2030-12-31" }],
  [
    "date-time",
    { schema: z.lazy(() => z.iso.datetime({ offset: true })), example: "2030-12-31T09:00:00Z" },
  ],
]);

export const fieldSchema = z.lazy(() => {
  const words = z.string().nullish();
  const limit = z.number().nullish();
  const titled = z.array(z.object({ const: z.string(), title: z.string(), description: words }));
  const choicesSchema = z.object({
    enum: z.array(z.string()).nullish(),
    enumNames: z.array(z.string()).nullish(),
    oneOf: titled.nullish(),
    anyOf: titled.nullish(),
  });
  return choicesSchema.extend({
    type: z.enum(["string", "number", "integer", "boolean", "array"]),
    title: words,
    description: words,
    format: words,
    default: z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]).nullish(),
    items: choicesSchema.nullish(),
    minimum: limit,
    maximum: limit,
    minLength: limit,
    maxLength: limit,
    minItems: limit,
    maxItems: limit,
  });
});

export const formSchema = z.lazy(() =>
  z.object({
    properties: z.record(z.string(), z.unknown()).nullish(),
    required: z.array(z.string()).nullish(),
  }),
);

export type Field = z.infer<typeof fieldSchema>;
export type Choice = NonNullable<Field["oneOf"]>[number];
