const NAMES = [
  "stop",
  "new",
  "status",
  "history",
  "mode",
  "level",
  "help",
  "approve",
  "deny",
] as const;

export interface Command {
  readonly name: (typeof NAMES)[number];
  /** Whatever follows the name. */
  readonly rest: string;
  /** It was written without the slash, so it may be ordinary words after all. */
  readonly bare: boolean;
}

/** Reads a chat command. Anything else, an unknown `/word` included, is an ordinary request. */
export function parseCommand(text: string, allowBare: boolean): Command | undefined {
  const [, slash, word = "", rest = ""] = /^(\/?)([a-z]+)(?:\s+(.*))?$/is.exec(text.trim()) ?? [];
  const bare = slash !== "/";
  const typed = word.toLowerCase();
  // Telegram sends /start when somebody first opens the chat.
  const name = typed === "start" && !bare ? "help" : NAMES.find((known) => known === typed);
  if (name === undefined) return undefined;
  if (!bare) return { name, rest, bare };

  const takesCode = name === "approve" || name === "deny";
  const takesChoice = name === "mode" || name === "level";
  const standsAlone = rest === "" ? !takesCode : (takesCode || takesChoice) && !/\s/.test(rest);
  return allowBare && standsAlone ? { name, rest, bare } : undefined;
}
