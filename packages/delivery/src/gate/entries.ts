// Cleans what does not stream: calls, prompts, files and labels.
import type { ApprovalAction, PolicyCheck } from "@underway/core";
import { changedCall, memoize } from "@underway/core/internal";
import {
  type Entry,
  isActive,
  type Passage,
  type Reasoning,
  type ToolExecutionInfo,
} from "@underway/core/state";
import { stripCitationMarkers } from "./citation-markers.ts";
import { stripReasoning } from "./reasoning-tags.ts";
import type { Redactor } from "./secrets.ts";
import { cleanDiff, cleanText, cleanValue, maskValue } from "./values.ts";

/** Cleans a short text that a model wrote, such as a title or a report. */
export function cleanLabel(text: string, redactor: Redactor): string {
  return cleanText(wordsOf(text), redactor);
}

function wordsOf(text: string): string {
  return stripReasoning(stripCitationMarkers(text), { hidden: false }).visible;
}

/** Field by field, since a secret that spells a field's name would mask the name and hide its value. */
function maskAction(action: ApprovalAction, redactor: Redactor): ApprovalAction {
  const mask = <Value>(value: Value): Value => maskValue(value, redactor) as Value;
  return {
    command: mask(action.command),
    folder: mask(action.folder),
    changes: action.changes?.map(({ path, diff }) => ({ path: mask(path), diff: mask(diff) })),
    detailsOnly: mask(action.detailsOnly),
  };
}

/** `maskedFiles` holds the data of the files that are masked already. */
export function entryCleaner(
  redactor: Redactor,
  maskedFiles: ReadonlySet<string>,
): (entry: Exclude<Entry, Passage | Reasoning>) => Entry {
  const text = (value: string | undefined): string | undefined =>
    value && cleanText(value, redactor);
  const cleanObject = memoize((value: object) => cleanValue(value, redactor));
  const value = <Value>(it: Value): Value =>
    (typeof it === "object" && it !== null ? cleanObject(it) : cleanValue(it, redactor)) as Value;

  const tool = (call: ToolExecutionInfo): ToolExecutionInfo =>
    changedCall(call, {
      toolName: redactor.mask(call.toolName),
      args: value(call.args),
      title: call.title && cleanLabel(call.title, redactor),
      policy: value(call.policy),
      message: text(call.message),
      output: call.output && cleanText(call.output, redactor, isActive(call)),
      result: value(call.result),
      error: text(call.error),
      command: text(call.command),
      changes: call.changes?.map((change) => ({
        ...change,
        path: cleanText(change.path, redactor),
        diff: change.diff && cleanDiff(change.diff, redactor),
      })),
    });

  return (entry) => {
    switch (entry.kind) {
      case "tool":
        return tool(entry);
      case "approval":
        // Never tidied: with tags removed, `echo <think>; rm -rf ~; echo </think>` looks harmless.
        return {
          ...entry,
          toolName: redactor.mask(entry.toolName),
          args: maskValue(entry.args, redactor),
          action: entry.action && maskAction(entry.action, redactor),
          reason: text(entry.reason),
          feedback: text(entry.feedback),
          checks: value<readonly PolicyCheck[] | undefined>(entry.checks),
          scope: entry.scope && {
            folder: redactor.mask(entry.scope.folder),
            command: entry.scope.command && redactor.mask(entry.scope.command),
          },
        };
      case "question":
        return {
          ...entry,
          text: redactor.prose(wordsOf(entry.text)),
          options: entry.options.map((option) => redactor.prose(option)),
          answer: text(entry.answer),
        };
      case "file":
        return {
          ...entry,
          name: redactor.prose(entry.name),
          data: entry.data && !maskedFiles.has(entry.data) ? redactor.file(entry.data) : entry.data,
          url: entry.url && redactor.prose(entry.url),
        };
    }
  };
}
