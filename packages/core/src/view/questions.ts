import type { Question } from "../state/state.ts";
import type { Strings } from "../strings.ts";
import { inline, linesOf } from "./format.ts";
import { MAX_LINE_CHARS } from "./limits.ts";
import type { Choice, Line, PromptBody } from "./parts.ts";

/** Every platform has room for this many buttons. Further options are listed, to be typed. */
const MAX_OPTION_BUTTONS = 20;
const MAX_LABEL_CHARS = 40;

const IGNORABLE = /\p{Default_Ignorable_Code_Point}/gu;

export function questionBody(
  question: Question,
  entry: number,
  strings: Strings,
  hasButtons: boolean,
): PromptBody {
  const { text, options, answer } = question;
  const asked = { subject: [{ text: `❓ ${text}` }], markdown: text };
  if (answer === undefined) {
    const numbered = areNumbered(options);
    const choices = options.slice(0, MAX_OPTION_BUTTONS).map((label, option): Choice => ({
      label: numbered ? String(option + 1) : label.trim(),
      action: { verb: "answer", entry, option },
    }));
    const listed = numbered || !hasButtons ? optionLines(options) : [];
    return {
      ...asked,
      tone: "waiting",
      lines: [{ text: strings.typeToAnswer }, ...listed],
      choices,
    };
  }

  const isShort = (it: string): boolean => it.length <= MAX_LINE_CHARS && !it.trim().includes("\n");
  const hasDetails = hasButtons && !(isShort(text) && isShort(answer));
  return {
    ...asked,
    tone: answer === "" ? "neutral" : "done",
    lines: linesOf(answer === "" ? strings.notAnswered : `✅ ${inline(answer, MAX_LINE_CHARS)}`),
    choices: hasDetails ? [{ label: strings.details, action: { verb: "details", entry } }] : [],
    folded: hasButtons && !isShort(text),
  };
}

/** Each option whole, since two may differ only at their ends. */
export function optionLines(options: readonly string[]): Line[] {
  const numbered = areNumbered(options);
  return options.map((option, at) => ({
    text: `${numbered ? `${at + 1}.` : "•"} ${inline(option, Infinity)}`,
  }));
}

/** The answer that a typed reply stands for: the option, if the reply is its number in the list. */
export function answerTyped({ options }: Question, reply: string): string {
  const [, number] = /^(\d+)\.?$/.exec(reply.trim()) ?? [];
  return (number && areNumbered(options) && options[Number(number) - 1]) || reply;
}

/** Whether the options cannot all be told apart by their own text on a button. */
function areNumbered(options: readonly string[]): boolean {
  const labels = options.map((option) => option.trim());
  const looks = labels.map((label) =>
    label.normalize().replace(IGNORABLE, "").replace(/\s+/g, " "),
  );
  return (
    options.length > MAX_OPTION_BUTTONS ||
    labels.some((label) => label.length > MAX_LABEL_CHARS || /[\p{Cc}\p{Cs}]/u.test(label)) ||
    new Set([...looks, ""]).size <= looks.length
  );
}
