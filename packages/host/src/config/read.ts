import type { z } from "zod";
import { coerce } from "./coerce.ts";
import type { Context } from "./context.ts";
import { shapeOf } from "./shape.ts";
import { locate, type Node, type Path } from "./tree.ts";

interface ReadOptions {
  /** Patterns of the keys that hold secrets. */
  readonly secrets?: readonly string[];
  /** By key: what to say when it is required and absent. */
  readonly whenMissing?: ReadonlyMap<string, string>;
}

/** Reads `node` as `schema` describes it. Gives `undefined` after reporting its faults. */
export function read<Schema extends z.ZodType>(
  node: Node,
  schema: Schema,
  context: Context,
  { secrets = [], whenMissing }: ReadOptions = {},
): z.output<Schema> | undefined {
  const failed: Path[] = [];
  const value = coerce(node, shapeOf(schema), [], { context, secrets, failed });
  const result = schema.safeParse(value, { error: plainMessage });
  const isReported = overlapsAny(failed);
  for (const issue of result.error?.issues ?? []) {
    const path = issue.path.map((key) => (typeof key === "number" ? key : String(key)));
    if (isReported(path)) continue;
    const place = locate(node, path);
    const missing = whenMissing?.get(path.join(".")) ?? explainMissing(issue);
    context.faults.add(place, place.absent ? missing : explain(issue));
  }
  return failed.length === 0 ? result.data : undefined;
}

/** Tells whether a path is at, above or below one of `paths`. */
function overlapsAny(paths: readonly Path[]): (path: Path) => boolean {
  const prefixes = (path: Path): string[] =>
    [...path.keys(), path.length].map((end) => JSON.stringify(path.slice(0, end)));
  const exact = new Set(paths.map((path) => JSON.stringify(path)));
  const above = new Set(paths.flatMap(prefixes));
  return (path) =>
    above.has(JSON.stringify(path)) || prefixes(path).some((prefix) => exact.has(prefix));
}

function explainMissing(issue: z.core.$ZodIssue): string {
  if (issue.code === "custom") return issue.message;
  const choices =
    issue.code === "invalid_value"
      ? `, as one of ${issue.values.map((value) => `"${String(value)}"`).join(", ")}`
      : "";
  return `This key is required. Add it${choices}.`;
}

/** Clearer words for two of zod's messages. A message that the schema sets still wins. */
const plainMessage: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "invalid_format" && issue.format === "url") {
    return "Expected a whole URL, starting with http:// or https://.";
  }
  const isEmpty = issue.code === "too_small" && issue.origin === "string" && issue.minimum === 1;
  return isEmpty ? "This must not be empty." : undefined;
};

function explain(issue: z.core.$ZodIssue): string {
  const { message } = (issue.code === "invalid_key" ? issue.issues[0] : undefined) ?? issue;
  return /[.?]$/.test(message) ? message : `${message}.`;
}
