import type { RunState, Settings } from "@underway/core";
import { keepingNarration } from "@underway/core/internal";
import { type Choice, type Line, type Part, view } from "@underway/core/view";

export function plainText(lines: readonly Line[]): string {
  return lines.map(({ text, indent = 0 }) => "  ".repeat(indent) + text).join("\n");
}

/** The status as a chat has it in a message of its own, or nothing in mode `off`. */
export function statusText(state: RunState, settings: Settings): string {
  if (settings.streamMode === "off") return "";
  // An update cannot be edited, so a call is announced only once its arguments have come.
  const entries = state.entries.filter(
    (entry) => entry.kind !== "tool" || entry.status !== "pending" || entry.args !== undefined,
  );
  return textOf("status", { ...state, entries }, settings);
}

/** What a chat says under the answer of an ended run. */
export function endingText(state: RunState, settings: Settings): string {
  return textOf("ending", state, settings);
}

/** An open prompt in words alone. An approval's `choices` are answered by their labels. */
export function promptOf(
  state: RunState,
  entry: number,
  settings: Settings,
): { readonly text: string; readonly choices: readonly Choice[] } {
  // A question lists its own options where there are no buttons, which is what a code implies.
  const codeFor = state.entries[entry]?.kind === "question" ? (): string => "" : undefined;
  const prompt = view(state, { settings, now: state.updatedAt, codeFor })
    .filter((part) => part.kind === "prompt")
    .find((part) => part.key === entry);
  if (!prompt) return { text: "", choices: [] };
  if (codeFor) return { text: plainText([...prompt.subject, ...prompt.lines]), choices: [] };

  const choices = prompt.choices.filter(({ action }) => action.verb !== "details");
  const instructions = [settings.strings.typeToAnswer, ...choices.map(({ label }) => `• ${label}`)];
  const lines = [...prompt.subject, ...prompt.lines, ...instructions.map((text) => ({ text }))];
  return { text: plainText(lines), choices };
}

function textOf(kind: Part["kind"], state: RunState, settings: Settings): string {
  // Narration is part of the artifact, so the status does not repeat it.
  const shown = { ...keepingNarration(settings), streamMode: "progress" } as const;
  const parts = view(state, { settings: shown, now: Date.now() });
  return plainText(
    parts.flatMap((part) => (part.kind === kind && "lines" in part ? part.lines : [])),
  );
}
