import type { Block, ChatBlock } from "./document.ts";
import { layOut, linePrefix } from "./layout.ts";
import { spellOutLinks, textOf } from "./spans.ts";

function linesOf(block: ChatBlock): string[] {
  const text = block.type === "code" ? block.text : textOf(spellOutLinks(block.spans));
  const quote = "> ".repeat(block.quote ?? 0);
  const prefix = linePrefix(block);
  const hanging = " ".repeat(prefix.length);
  return text.split("\n").map((line, index) => {
    if (index === 0) return quote + prefix + line;
    return line === "" ? quote.trimEnd() : quote + hanging + line;
  });
}

/**
 * The same words with no formatting, for when a platform refuses it. Links become `label (url)`;
 * list markers, indentation, blank lines and `> ` for quotes are kept.
 */
export function plainText(blocks: readonly Block[]): string {
  return layOut(blocks)
    .flatMap((block, index, all) => {
      const previous = all[index - 1];
      if (!previous || block.tight) return linesOf(block);
      const quote = Math.min(previous.quote ?? 0, block.quote ?? 0);
      return ["> ".repeat(quote).trimEnd(), ...linesOf(block)];
    })
    .join("\n");
}
