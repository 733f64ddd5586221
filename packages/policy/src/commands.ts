import { z } from "zod";
import type { Judgement } from "./policy.ts";
import { simpleCommandsOf, type Words } from "./shell.ts";

/** With `-v` these take a variable's name, in which Bash runs commands even if it is quoted. */
const TAKES_VARIABLE = new Set<string | undefined>(["printf", "test", "["]);

export const allowCommandsSchema = z
  .array(
    z
      .string()
      .refine(
        (entry) => wordsOf(entry) !== undefined,
        'Expected the first words of one command, such as "git status", with no wildcard, variable or operator',
      ),
  )
  .optional()
  .describe('Shell commands that run unasked, by their first words, such as "git status".');

/** Decides about a shell line that would start in `folder`, with nothing else changed. */
export function judgeCommand(
  command: string,
  folder: string,
  allowCommands: readonly string[] = [],
): Judgement {
  return isListed(command, allowCommands)
    ? { action: "allow", risk: "low", reason: "It is in allowCommands.", isListed: true }
    : { action: "confirm", risk: "high", scope: { folder, command } };
}

function isListed(line: string, allowCommands: readonly string[]): boolean {
  if (allowCommands.length === 0) return false;
  const entries = allowCommands.map(wordsOf);
  const commands = simpleCommandsOf(line) ?? [];
  const beginsWithEntry = (words: Words): boolean =>
    entries.some((entry) => entry?.every((word, at) => word === words[at]));
  return commands.length > 0 && commands.every((it) => beginsWithEntry(it) && !namesVariable(it));
}

function namesVariable([name, ...args]: Words): boolean {
  return TAKES_VARIABLE.has(name) && args.some((arg) => arg === undefined || arg.startsWith("-v"));
}

function wordsOf(entry: string): Words | undefined {
  const [words, ...more] = simpleCommandsOf(entry) ?? [];
  return more.length === 0 && !words?.includes(undefined) ? words : undefined;
}
