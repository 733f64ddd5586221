import { readdirSync, readFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { ROOT } from "../workspace.mjs";

export interface Sample {
  /** The page and the line of the sample's fence. */
  readonly at: string;
  readonly page: string;
  readonly language: string;
  readonly text: string;
}

export interface Page {
  readonly path: string;
  /** Fenced blocks, and spans of code, whose language is "span". */
  readonly samples: readonly Sample[];
  readonly links: readonly string[];
  readonly anchors: readonly string[];
}

/** A heading's anchor, as GitHub makes it. */
function slug(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** `path` is from the root of the repository. */
export function readPage(path: string): Page {
  const tokens = new MarkdownIt().parse(readFileSync(join(ROOT, path), "utf8"), {});
  const samples: Sample[] = [];
  const links: string[] = [];
  const anchors: string[] = [];
  let at = path;
  for (const [index, { type, map, info, content, children }] of tokens.entries()) {
    if (map) at = `${path}:${map[0] + 1}`;
    if (type === "fence") samples.push({ at, page: path, language: info, text: content });
    for (const child of children ?? []) {
      if (child.type === "code_inline") {
        samples.push({ at, page: path, language: "span", text: child.content });
      }
      const target = child.attrGet("href") ?? child.attrGet("src");
      if (target !== null) links.push(String(target));
    }
    if (tokens[index - 1]?.type === "heading_open") {
      anchors.push(slug((children ?? []).map((child) => child.content).join("")));
    }
  }
  return { path, samples, links, anchors };
}

export const PAGES: readonly Page[] = [
  "README.md",
  "CONTRIBUTING.md",
  "examples/README.md",
  ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`),
  ...readdirSync(join(ROOT, "examples")).map((name) => `examples/${name}/README.md`),
]
  .filter((path) => path.endsWith(".md") && existsSync(join(ROOT, path)))
  .map(readPage);

export function samplesIn(...languages: string[]): Sample[] {
  return PAGES.flatMap((page) => page.samples).filter((it) => languages.includes(it.language));
}
