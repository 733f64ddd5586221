import type { Stage } from "./events.ts";

const WORDS: Readonly<Partial<Record<Stage, string>>> = {
  thinking: "think",
  searching: "search websearch grep ripgrep rg find lookup query",
  reading: "read glob ls cat view fetch webfetch browse",
  writing: "write edit multiedit patch append",
  executing: "bash sh shell powershell terminal exec execute run command",
  analyzing: "analyze analyse analysis",
};

const STAGE_OF_WORD = new Map(
  Object.entries(WORDS).flatMap(([stage, words]) =>
    words.split(" ").map((word) => [word, stage as Stage] as const),
  ),
);

/** The words of an identifier in any case style, in lower case. */
function wordsOf(name: string): string[] {
  const words = name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? [];
  return words.map((word) => word.toLowerCase());
}

/**
 * The stage that a tool's name suggests: that of its first known word. Only whole words count, so
 * `check_credit` is not an edit, and a server's prefix (`mcp__search__`) does not count at all.
 */
export function stageOf(toolName: string): Stage | undefined {
  const ownName = toolName.split("__").findLast((piece) => piece !== "") ?? "";
  return wordsOf(ownName)
    .map((word) => STAGE_OF_WORD.get(word))
    .find((stage) => stage !== undefined);
}

/** A call's stage: the one set for its tool, else the one that it names, else what its name suggests. */
export function stageOfCall(
  { toolName, stage }: { readonly toolName: string; readonly stage?: Stage | undefined },
  toolStages: Readonly<Record<string, Stage>>,
): Stage | undefined {
  return Object.hasOwn(toolStages, toolName) ? toolStages[toolName] : (stage ?? stageOf(toolName));
}
