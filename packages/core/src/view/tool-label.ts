import type { Stage } from "../events.ts";
import { memoize } from "../memoize.ts";
import type { Settings } from "../settings.ts";
import { stageOfCall } from "../stages.ts";
import { hasFailed } from "../state/queries.ts";
import type { ToolExecutionInfo } from "../state/state.ts";
import { fill, PLACEHOLDER, type StringKey } from "../strings.ts";
import { fieldsOf, inline, stringify } from "./format.ts";
import { MAX_LINE_CHARS, MAX_NAME_CHARS, MAX_VALUE_CHARS } from "./limits.ts";

/** How a tool call is put into words. */
export interface ToolLabel {
  /** The kind of work. It is `executing` if nothing says which. */
  readonly stage: Stage;
  /** The status line. It is empty for a tool that is mapped to `idle`. */
  readonly text: string;
  /** A line on the query or path that it works on. */
  readonly detail?: string;
  /** Which of the rules gave the text. `fallback` means that nobody has mapped this tool. */
  readonly source: "name" | "message" | "title" | "stage" | "fallback";
}

type Call = Pick<ToolExecutionInfo, "toolName" | "args" | "title" | "stage">;

const QUERY_ARGS = ["query", "q", "pattern", "search", "keywords"];
const PATH_ARGS = ["path", "file_path", "filePath", "absolute_path", "file", "filename", "url"];

const DETAILS: Partial<Record<Stage, { string: StringKey; args: readonly string[] }>> = {
  searching: { string: "searchingDetail", args: QUERY_ARGS },
  reading: { string: "readingDetail", args: ["pattern", ...PATH_ARGS] },
  writing: { string: "writingDetail", args: PATH_ARGS },
  analyzing: { string: "analyzingDetail", args: [...PATH_ARGS, "query"] },
};

/**
 * Chooses a call's status line: from `toolMessages`, else its title, else its stage, else its name.
 */
export function labelTool(call: Call, { progress, strings }: Settings): ToolLabel {
  const toolName = inline(call.toolName, MAX_NAME_CHARS);
  const known = stageOfCall(call, progress.toolStages);
  const stage = known ?? "executing";
  if (progress.labels === "tool") {
    return { stage, source: "name", text: fill(strings.callingTool, { toolName }) };
  }

  const args = new Map(fieldsOf(call.args));
  const valueOf = (name: string): string =>
    inline(stringify(args.get(name) ?? ""), MAX_VALUE_CHARS);
  const template = [own(progress.toolMessages, call.toolName) ?? []]
    .flat()
    .find((text) => [...text.matchAll(PLACEHOLDER)].every(([, name = ""]) => valueOf(name)));
  if (template !== undefined) {
    const text = template.replace(PLACEHOLDER, (_, name: string) => valueOf(name));
    return { stage, source: "message", text };
  }

  const title = inline(call.title ?? "", MAX_LINE_CHARS);
  if (title) return { stage, source: "title", text: title };
  if (known === undefined) {
    const text = fill(progress.fallbackMessage ?? strings.callingTool, { toolName });
    return { stage, source: "fallback", text };
  }

  const rule = DETAILS[stage];
  const value = rule && targetOf(call, stage);
  return {
    stage,
    source: "stage",
    text: stage === "idle" ? "" : strings[stage],
    detail: rule && value ? fill(strings[rule.string], { value }) : undefined,
  };
}

/** The query or path that a call acts on. For a command it is the agent's description, never the line. */
export function targetOf(call: Call, stage: Stage): string | undefined {
  const args = new Map(fieldsOf(call.args));
  return (DETAILS[stage]?.args ?? ["description"])
    .map((name) => {
      const value = stringify(args.get(name) ?? "");
      const isPath = name !== "url" && PATH_ARGS.includes(name);
      return inline(isPath ? endOfPath(value) : value, MAX_VALUE_CHARS);
    })
    .find((text) => text !== "");
}

/** A long path loses its first folders, so that its file's name is still seen. */
function endOfPath(path: string): string {
  const cut =
    path.length > MAX_VALUE_CHARS ? path.indexOf("/", path.length - MAX_VALUE_CHARS + 1) : -1;
  return cut < 0 ? path : `…${path.slice(cut)}`;
}

/** Remembered, since every view asks it of every open call. */
const hasLine = memoize((settings: Settings) =>
  memoize((tool: ToolExecutionInfo) => labelTool(tool, settings).text !== ""),
);

/** A call that has no line, such as an `idle` one, is shown only if it fails. */
export function isShown(tool: ToolExecutionInfo, settings: Settings): boolean {
  return hasFailed(tool) || hasLine(settings)(tool);
}

/** Reads an own property, so that a tool called `constructor` does not find `Object`'s. */
function own<Value>(map: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}
