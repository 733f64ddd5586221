import { PLAN_DONE } from "../builtins/plan.ts";
import { subAgentToolName } from "../builtins/sub-agent.ts";
import { planAt, report } from "./calls.ts";
import type { ScriptedTurn, ToolResults } from "./model.ts";

export const READER = "reader";
const READER_TOOL = subAgentToolName(READER);
const PLAN = ["Search the project", "Read the best match", "Offer to save a note"];
/** The sample has no such file, so asking for it shows how a tool fails. */
const MISSING_FILE = "CHANGELOG.md";

const MAX_WORDS = 4;
const MAX_QUOTED_MATCHES = 3;
const MAX_CODE_LINES = 8;
/** What is searched for when a request has no words of its own to offer. */
const DEFAULT_WORD = "discount";
const DEFAULT_FILE = "shop/pricing.py";

const FILLER = new Set(
  `about and any are can could does find for from get has have hello hey how look please show tell
   that the there this was what when where which who why will with work works would you your`.split(
    /\s+/,
  ),
);

interface Match {
  readonly file: string;
  readonly line: string;
  readonly text: string;
}

/** Searches the sample, has the most relevant source file read, saves a note, and answers. */
export function nextTurn(request: string, results: ToolResults): ScriptedTurn {
  if (/\bchange ?log\b/i.test(request)) return failingTurn(results);
  const words = wordsOf(request);
  if (!results.has("grep")) {
    return {
      reasoning: {
        text: "I should see which files there are, and where these words come up.",
        ms: 1000,
      },
      says: { text: `I'll search the sample project for ${listed(words)}.`, ms: 600 },
      calls: [
        planAt(PLAN, 0),
        report({ progress: "Searching the project", title: "A look at the bakery", emoji: "🥐" }),
        { tool: "glob", input: { pattern: "**/*" } },
        { tool: "grep", input: { pattern: words.join("|"), ignoreCase: true } },
      ],
    };
  }

  const relevance = ({ text }: Match): number =>
    words.filter((word) => text.toLowerCase().includes(word)).length;
  const matches = matchesIn(results.get("grep")).sort((a, b) => relevance(b) - relevance(a));
  const matchedFiles = matches.map((match) => match.file);
  const path = matchedFiles.find((file) => file.endsWith(".py")) ?? matchedFiles[0] ?? DEFAULT_FILE;
  const content = results.get(READER_TOOL);
  if (content === undefined) {
    return {
      calls: [
        planAt(PLAN, 1),
        report({ progress: "Checking the details" }),
        { tool: READER_TOOL, input: { task: path } },
      ],
    };
  }
  const saved = results.get("save_note");
  if (saved === undefined) {
    const note = `For ${words.join(", ")}, see ${path}`;
    return {
      calls: [
        planAt(PLAN, 2),
        report({ progress: "Wrapping up" }),
        { tool: "save_note", input: { note } },
      ],
    };
  }

  if (results.get("update_plan") !== PLAN_DONE) return { calls: [planAt(PLAN, PLAN.length)] };

  const files = results.get("glob")?.split("\n") ?? [];
  const text = [
    findings(words, matches, files),
    excerpt(path, content, words),
    table(files, matches),
    saved ? "I saved a note of where to look." : "The note was not approved, so I saved nothing.",
    "*This demo's model is scripted; the tools and their results are real.*",
  ].join("\n\n");
  return { says: { text, ms: 2800 } };
}

function failingTurn(results: ToolResults): ScriptedTurn {
  if (!results.has("read_file"))
    return { calls: [{ tool: "read_file", input: { path: MISSING_FILE } }] };
  const text = `The sample has no \`${MISSING_FILE}\`, so reading it failed. This scripted demo tried on purpose, to show how a failed tool looks.`;
  return { says: { text, ms: 1200 } };
}

/** The sub-agent, whose task is the path of a file to quote. */
export function readerTurn(path: string, results: ToolResults): ScriptedTurn {
  const content = results.get("read_file");
  if (content !== undefined) return { says: { text: content, ms: 1200 } };
  return {
    calls: [report({ progress: `Going through ${path}` }), { tool: "read_file", input: { path } }],
  };
}

/** Only letters and digits, so they are safe in a pattern and in Markdown. */
function wordsOf(request: string): string[] {
  const words = (request.toLowerCase().match(/[\p{L}\p{N}]{3,30}/gu) ?? [])
    .filter((word) => !FILLER.has(word))
    .map((word) => word.replace(/(?<=.{3}[^s])s$/, ""));
  return words.length > 0 ? [...new Set(words)].slice(0, MAX_WORDS) : [DEFAULT_WORD];
}

function listed(words: readonly string[]): string {
  return new Intl.ListFormat("en", { type: "disjunction" }).format(
    words.map((word) => `“${word}”`),
  );
}

function matchesIn(output = ""): Match[] {
  return [...output.matchAll(/^([^:\n]+):(\d+):(.*)$/gm)].map(
    ([, file = "", line = "", text = ""]) => ({ file, line, text }),
  );
}

function findings(words: string[], matches: Match[], files: string[]): string {
  if (matches.length === 0) {
    return [
      `Nothing in the **${files.length} files** mentions ${listed(words)}. You could ask:`,
      "- How does the discount work?\n- When is delivery free?\n- Can I get a refund?",
    ].join("\n\n");
  }
  const quotes = matches
    .slice(0, MAX_QUOTED_MATCHES)
    .map(({ file, line, text }) => `- \`${file}:${line}\` ${text.replace(/^[#\s]+|"""/g, "")}`);
  const count = matches.length === 1 ? "1 matching line" : `${matches.length} matching lines`;
  const among = matches.length > quotes.length ? ", among them" : "";
  return `I found **${count}** in ${files.length} files${among}:\n\n${quotes.join("\n")}`;
}

/** Of a file of functions, only the one that mentions the words. */
function excerpt(path: string, content: string, words: readonly string[]): string {
  const language = path.endsWith(".py") ? "python" : "";
  const parts = content.trim().split("\n\n\n");
  const part = parts.find((it) => words.some((word) => it.includes(word))) ?? parts[0] ?? "";
  const code = part.split("\n").slice(0, MAX_CODE_LINES).join("\n");
  return `From \`${path}\`:\n\n\`\`\`${language}\n${code}\n\`\`\``;
}

function table(files: string[], matches: Match[]): string {
  const rows = files.map(
    (file) => `| ${file} | ${matches.filter((match) => match.file === file).length} |`,
  );
  return ["| File | Matches |", "| --- | ---: |", ...rows].join("\n");
}
