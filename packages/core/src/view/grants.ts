import type { GrantScope } from "../events.ts";
import { fill, type Strings } from "../strings.ts";
import { inline, reveal } from "./format.ts";
import { MAX_LINE_CHARS, MAX_NAME_CHARS } from "./limits.ts";

interface Grant {
  readonly tool: string;
  /** A JSON list of names. */
  readonly subAgent?: string;
  readonly scope?: GrantScope;
}

/**
 * What one "Always allow" covers, as a line of plain text. `mask` takes secrets out of each value
 * before it is shortened, since half of a secret would no longer be recognised.
 */
export function describeGrant(
  { tool, subAgent, scope }: Grant,
  strings: Strings,
  mask: (text: string) => string = (text) => text,
): string {
  const owners = subAgent === undefined ? [] : (JSON.parse(subAgent) as string[]);
  const toolName = inline(mask([...owners, tool].join(" › ")), MAX_NAME_CHARS);
  if (scope === undefined) return fill(strings.grantOfTool, { toolName });
  const show = (text: string): string =>
    inline(reveal(mask(text)).replaceAll("\n", " ⏎ "), MAX_LINE_CHARS);
  const folder = show(scope.folder);
  return scope.command === undefined
    ? fill(strings.grantOfFolder, { toolName, folder })
    : fill(strings.grantOfCommand, { command: show(scope.command), folder });
}
