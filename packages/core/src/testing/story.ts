import type { AgentEvent, EventOf } from "../events.ts";
import type { SettingsOptions } from "../settings.ts";
import { resolveSettings } from "../settings-schema.ts";
import { reduce } from "../state/reduce.ts";
import { initialState } from "../state/state.ts";
import type { Part } from "../view/parts.ts";
import { view, type ViewContext } from "../view/view.ts";

/** Events in order. A number is a pause, in milliseconds. */
export type Story = readonly (AgentEvent | number)[];

export const say = (text: string, segment?: string): AgentEvent => ({
  type: "text_delta",
  text,
  segment,
});
export const think: AgentEvent = { type: "thinking_delta", text: "Let me see." };
export const done: AgentEvent = { type: "run_end", outcome: "completed" };

export function start(
  toolName: string,
  fields: Partial<EventOf<"tool_execution_start">> = {},
): AgentEvent {
  return { type: "tool_execution_start", callId: toolName, toolName, ...fields };
}

export function end(
  callId: string,
  fields: Partial<EventOf<"tool_execution_end">> = {},
): AgentEvent {
  return { type: "tool_execution_end", callId, ...fields };
}

export function play(story: Story) {
  const skipped: string[] = [];
  let state = initialState("run1", 0);
  let now = 0;
  for (const step of story) {
    if (typeof step === "number") now += step;
    else state = reduce(state, step, now, (reason) => skipped.push(reason));
  }
  return { state, now, skipped };
}

export function partsOf(
  story: Story,
  options: SettingsOptions = {},
  context: Partial<ViewContext> = {},
) {
  const { state, now } = play(story);
  return view(state, { settings: resolveSettings(options), now, ...context });
}

function wordsOf(part: Part): string {
  if (part.kind === "text") return part.markdown;
  if (part.kind === "reasoning") return part.text;
  if (part.kind === "file") return part.file.name;
  return part.lines.map((line) => "  ".repeat(line.indent ?? 0) + line.text).join("\n");
}

/** What a reader sees at the end of the story: each part's kind and words. */
export function screen(...args: Parameters<typeof partsOf>): string[] {
  return partsOf(...args).map((part) => `${part.kind}: ${wordsOf(part)}`.trimEnd());
}
