/** What one request tells the agent to do. It travels as the text of the message. */
export interface Script {
  readonly id: number;
  readonly words: number;
  /** The wait after each of the agent's steps. */
  readonly pauseMs: number;
  /** An `approval` waits for a person, and `failure` ends the run before its answer. */
  readonly twist: "none" | "approval" | "failure";
  /** Whether the agent makes checkpoints, and so may be resumed. */
  readonly checkpoints?: boolean;
}

/** Matches a word of any answer. No two words are alike, so each can be counted in a chat. */
export const ANSWER_WORD = /r\d+w\d+z/g;

export function writeScript({ id, words, pauseMs, twist, checkpoints }: Script): string {
  return `script ${id} ${words} ${pauseMs} ${twist}${checkpoints ? " checkpoints" : ""}`;
}

export function readScript(text: string): Script {
  const [, id, words, pauseMs, twist, more] =
    /script (\d+) (\d+) (\d+) (\w+)( checkpoints)?/.exec(text) ?? [];
  if (twist !== "none" && twist !== "approval" && twist !== "failure") {
    throw new TypeError(`Not a script: ${text}`);
  }
  const checkpoints = more !== undefined;
  return { id: Number(id), words: Number(words), pauseMs: Number(pauseMs), twist, checkpoints };
}

export function answerTo({ id, words }: Pick<Script, "id" | "words">): string[] {
  return Array.from({ length: words }, (_, index) => `r${id}w${index}z`);
}
