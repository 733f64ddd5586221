import { intro, isCancel, log, outro, password, select, text } from "@clack/prompts";
import { printable } from "@underway/core/internal";
import type { Answers, Question } from "./answers.ts";
import { objectionsTo, type Variables } from "./draft.ts";
import { questionsFor } from "./questions.ts";

/** Asks for whatever the flags and the variables leave open, and again while an answer is wrong. */
export async function interview(
  given: Answers,
  variables: Variables,
  signal: AbortSignal,
): Promise<Answers> {
  intro("Set up Underway");
  let answers = given;
  for (let index = 0; ; index += 1) {
    const question = questionsFor(answers)[index];
    if (!question) break;
    const { name, prompt, variable } = question;
    if (prompt === undefined || answers[name] !== undefined) continue;
    if (variable !== undefined && variables[variable]) {
      log.info(`${variable} is already set, and will be used.`);
      continue;
    }
    for (;;) {
      answers = { ...answers, [name]: await ask(question, prompt, signal) };
      if (question.choices) break;
      const objection = (await objectionsTo(answers, variables)).find((it) => it.name === name);
      if (!objection) break;
      log.error(printable(objection.message));
    }
  }
  outro("That is all.");
  return answers;
}

async function ask(question: Question, message: string, signal: AbortSignal): Promise<string> {
  const { choices, variable, required } = question;
  const validate = (typed?: string): string | undefined =>
    required && !typed?.trim() ? "This is needed. Ctrl+C leaves." : undefined;
  const options = Object.entries(choices ?? {}).map(([value, hint]) => ({ value, hint }));
  const answer: string | symbol | undefined = choices
    ? await select({ message, options, signal })
    : await (variable === undefined ? text : password)({ message, validate, signal });
  if (isCancel(answer)) throw new Error("Stopped. Nothing was written.");
  return String(answer ?? "").trim();
}
