import { printable } from "@underway/core/internal";
import type { Action, Choice } from "@underway/core/view";
import chalk from "chalk";
import { BLANK, lineRows, type Row } from "../rows.ts";
import type { Prompt } from "../transcript.ts";
import { CURSOR, type Frame } from "./screen.tsx";

/** The second step has a key of its own, so that holding or repeating the first runs nothing. */
const KEYS: Readonly<Partial<Record<Action["verb"], string>>> = {
  approve: "y",
  always: "a",
  deny: "n",
  details: "d",
  confirm: "r",
  cancel: "n",
};
const CURSOR_END = "\u001b[27m";
/** Of a long draft, only this much on each side of the cursor is laid out. */
const VISIBLE_DRAFT_CHARS = 2000;

export type Hint = readonly [key: string, label: string];

export function isApproval(prompt: Prompt | undefined): prompt is Prompt {
  return prompt?.choices.some(({ action }) => action.verb in KEYS) === true;
}

export function isModal(prompt: Prompt | undefined): boolean {
  return prompt?.choices.some(({ action }) => action.verb === "confirm") === true;
}

/** The choice that a key makes in an approval, or that a typed number makes in a question. */
export function choiceFor(prompt: Prompt, key: string): Choice | undefined {
  return prompt.choices.find(({ action }) => keyOf(action) === key);
}

function keyOf(action: Action): string {
  return action.verb === "answer" ? String(action.option + 1) : (KEYS[action.verb] ?? "");
}

/** A prompt with its keys, which are dim and unbracketed while they would not work. */
export function dialogOf(prompt: Prompt, listening: boolean): Frame["dialog"] {
  // In the modal, Cancel has the key of Deny.
  const keyed = prompt.choices.filter((it) => choiceFor(prompt, keyOf(it.action)) === it);
  const keys = keyed.flatMap(({ label, action }) => {
    const text = printable(label).replaceAll("\n", " ");
    const key = keyOf(action);
    // A numbered option is listed already.
    if (text === key) return [];
    return listening ? `${chalk.bold.cyan(`[${key}]`)} ${text}` : chalk.dim(` ${key}  ${text}`);
  });
  const choices = isApproval(prompt) ? [keys.join("   ")] : keys;
  const rows = [...lineRows(prompt.lines, chalk), ...choices.map((text) => ({ text }))];
  return { rows, modal: isModal(prompt) };
}

export function hintRows(hints: readonly (Hint | false)[]): Row[] {
  const texts = hints.filter((hint) => hint !== false).map((hint) => hint.join(" "));
  return [{ text: chalk.dim(texts.join(" · ")), lead: "  " }];
}

export function inputRows([before, under, after]: readonly [string, string, string]): Row[] {
  const atEnd = under === "" || under === "\n";
  const cursor = CURSOR + (atEnd ? " " : printable(under)) + CURSOR_END + (atEnd ? under : "");
  const head = printable(before.slice(-VISIBLE_DRAFT_CHARS));
  return promptedRows(head + cursor + printable(after.slice(0, VISIBLE_DRAFT_CHARS)), true);
}

/** A request as it stays in the scrollback. */
export function requestRows(text: string): Row[] {
  return promptedRows(chalk.bold(printable(text)), false);
}

function promptedRows(text: string, literal: boolean): Row[] {
  const rows = text.split("\n").map((line, at) => ({
    text: line,
    lead: at === 0 ? chalk.bold.green("❯ ") : "  ",
    hang: "  ",
    literal,
  }));
  return [BLANK, ...rows];
}
