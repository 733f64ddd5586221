import { z } from "zod";
import { codePoints } from "../code-points.ts";
import type { Incoming } from "../loopback.ts";
import { explained } from "./errors.ts";

export type Params = Readonly<Record<string, unknown>>;

/** The arguments that a form carries as JSON. */
const STRUCTURED = new Set([
  "blocks",
  "chunks",
  "files",
  "metadata",
  "loading_messages",
  "prompts",
]);

export const flag = z.union([z.boolean(), z.stringbool()]);

export function upTo(max: number): z.ZodString {
  return z.string().refine((text) => codePoints(text) <= max, `must be at most ${max} characters`);
}

/** The value of some JSON, or the text itself if it is not JSON. */
export function decode(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** The arguments in a request's query and its form or JSON body. */
export function readParams({ url, headers, body }: Incoming): Params {
  const type = headers["content-type"] ?? "";
  const form = new URLSearchParams(type.includes("x-www-form-urlencoded") ? body.toString() : "");
  const fields = [...url.searchParams, ...form].map(([name, value]): [string, unknown] => [
    name,
    STRUCTURED.has(name) ? decode(value) : value,
  ]);
  const json = type.includes("application/json") ? decode(body.toString()) : undefined;
  return { ...Object.fromEntries(fields), ...(typeof json === "object" && json) };
}

/** Checks a value, and refuses it under the given code with a pointer to each fault. */
export function parse<T>(schema: z.ZodType<T>, value: unknown, code = "invalid_arguments"): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const reasons = result.error.issues.map(
    ({ message, path }) => `${message} [json-pointer:/${path.join("/")}]`,
  );
  throw explained(code, ...reasons);
}
