/** The scripted model's answers: numbered words such as `c00017,`, where the letter names the answer. */
export interface Answer {
  readonly letter: string;
  readonly text: string;
  /** Where in the text each word ends. */
  readonly wordEnds: readonly number[];
}

const PROSE = "_ ";
const SENTENCE = "_ _ _ **_ _** _ _ _ `_` _ _ _ _ *_* _ _ _ _ _ _";
/** Headers hold no numbered word, since a table that is split may rightly repeat them. */
const MARKDOWN = [
  "## _ _ _",
  `${SENTENCE} ${SENTENCE} ${SENTENCE}`,
  `- ${SENTENCE}\n- _ _ _ _\n- _ _ _ _`,
  `\`\`\`js\n${"_ _ _ _ _ _\n".repeat(6)}\`\`\``,
  `| left | right |\n| --- | --- |${"\n| _ _ | _ _ |".repeat(4)}`,
  "",
].join("\n\n");
/** A word and the space after it, which make two tokens. */
const WORD_ROOM = 8;

/** An answer of exactly `chars` characters. The comma tells a whole word from the start of one. */
export function writeAnswer(index: number, chars: number, style: "prose" | "markdown"): Answer {
  const letter = String.fromCodePoint(97 + (index % 26));
  let text = "";
  let count = 0;
  for (const pattern of style === "markdown" ? [MARKDOWN, PROSE] : [PROSE]) {
    while (
      text.length + pattern.replaceAll("_", " ".repeat(WORD_ROOM)).length <
      chars - WORD_ROOM
    ) {
      text += pattern.replaceAll(
        "_",
        () => `${letter}${String(count++).padStart(WORD_ROOM - 3, "0")},`,
      );
    }
  }
  text += `${letter}${String(count).padStart(chars - text.length - 2, "0")},`;
  const wordEnds = Array.from(text.matchAll(wordPattern(letter)), (it) => it.index + it[0].length);
  return { letter, text, wordEnds };
}

/** The numbers of an answer's words in a text, in the order in which they stand. */
export function wordsIn(text: string, letter: string): number[] {
  return Array.from(text.matchAll(wordPattern(letter)), (it) => Number(it[1]));
}

function wordPattern(letter: string): RegExp {
  return new RegExp(`${letter}(\\d+),`, "g");
}
