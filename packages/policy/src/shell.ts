import { type Command, parse, type Statement } from "unbash";

/** Pieces of a word that stand for themselves: a plain or escaped character, or quoted text. */
const LITERAL = /[\p{L}\p{M}\p{N}_@%+=:,./-]|\\.|'[^']*'|"(?:[^"$`\\]|\\.)*"/u.source;
const LITERAL_WORD = new RegExp(`^(?:${LITERAL})+$`, "u");
/** It may also expand to the names of files, which runs nothing. */
const INERT_WORD = new RegExp(`^(?:${LITERAL}|[*?~^])+$`, "u");
/** Joins the two outputs, or drops one. */
const INERT_REDIRECT = /^(?:[12]?>&[12]|[12]?>[ \t]*\/dev\/null)$/;
const SEPARATORS = /^[ \t\n;&|]*$/;
const CONTROL_CHARACTER = /(?![\t\n])\p{C}/u;
/** Well above a line that anybody would allow by its first words. It bounds the parser's work. */
const MAX_LINE_CHARS = 10_000;

/** A command's words without their quotes. A word that the shell would expand is `undefined`. */
export type Words = readonly (string | undefined)[];

/**
 * The commands of a Bash line that is nothing but simple commands, joined by `;`, `&&`, `||`, `|`
 * or new lines. Any other line gives `undefined`.
 */
export function simpleCommandsOf(line: string): Words[] | undefined {
  if (line.length > MAX_LINE_CHARS || CONTROL_CHARACTER.test(line)) return undefined;
  const script = parse(line);
  const commands = script.commands.flatMap(commandsIn);
  if (script.errors?.length || !commands.every((it) => it !== undefined)) return undefined;

  // The parser skips what it cannot read, so every character of the line is accounted for here.
  let end = 0;
  for (const token of commands.flatMap(tokensOf)) {
    const inert = token.type === "Word" ? INERT_WORD : INERT_REDIRECT;
    if (!SEPARATORS.test(line.slice(end, token.pos))) return undefined;
    if (!inert.test(line.slice(token.pos, token.end))) return undefined;
    ({ end } = token);
  }
  if (!SEPARATORS.test(line.slice(end))) return undefined;

  return commands.map((command) =>
    tokensOf(command)
      .filter((token) => token.type === "Word")
      .map(({ text, value }) => (LITERAL_WORD.test(text) ? value : undefined)),
  );
}

/** Has `undefined` in place of whatever is not a simple command. */
function commandsIn(node: Statement | Statement["command"]): (Command | undefined)[] {
  switch (node.type) {
    case "Statement":
      return node.background ? [undefined] : commandsIn(node.command);
    case "AndOr":
    case "Pipeline":
      return node.commands.flatMap(commandsIn);
    case "Command":
      return [node.name && node.prefix.length === 0 ? node : undefined];
    default:
      return [undefined];
  }
}

function tokensOf({ name, suffix }: Command): Command["suffix"] {
  return name ? [name, ...suffix] : suffix;
}
