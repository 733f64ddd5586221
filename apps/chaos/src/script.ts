/** What one request tells the agent to do. It travels as the text of the message. */
export interface Script {
  readonly id: number;
  readonly words: number;
  /** The wait after each of the agent's steps. */
  readonly pauseMs: number;
  /** An `approval` is left to expire, and `failure` ends the run before its answer. */
  readonly twist: "none" | "approval" | "failure";
}

/** Matches a word of any answer. No two words are alike, so each can be counted in a chat. */
export const ANSWER_WORD = /r\d+w\d+z/g;

export function writeScript({ id, words, pauseMs, twist }: Script): string {
  return `script ${id} ${words} ${pauseMs} ${twist}`;
}

export function readScript(text: string): Script {
  const [, id, words, pauseMs, twist] = /script (\d+) (\d+) (\d+) (\w+)/.exec(text) ?? [];
  if (twist !== "none" && twist !== "approval" && twist !== "failure") {
    throw new TypeError(`Not a script: ${text}`);
  }
  return { id: Number(id), words: Number(words), pauseMs: Number(pauseMs), twist };
}

export function answerTo({ id, words }: Pick<Script, "id" | "words">): string[] {
  return Array.from({ length: words }, (_, index) => `r${id}w${index}z`);
}
