import { codePoints } from "../code-points.ts";
import { withDetected } from "./detect.ts";
import { endOf, readEntities } from "./entities.ts";
import type { Entity, Formatted } from "./entities.ts";
import { badRequest, tooLong } from "./errors.ts";
import { parseHtml } from "./html.ts";
import {
  MAX_CAPTION_CODE_POINTS,
  MAX_ENTITIES,
  MAX_ENTITY_DATA_BYTES,
  MAX_RAW_TEXT_BYTES,
  MAX_TEXT_CODE_POINTS,
} from "./limits.ts";
import { repairNesting } from "./nesting.ts";
import type { Params } from "./params.ts";

const REMOVED = /[\r\u2028-\u202e]/g;
/** Control characters below U+0020, but for the newline. */
const CONTROL = /[^\n -\uffff]/g;

/** The text of a message, as Telegram would store it. */
export function readText(params: Params, method: "sendMessage" | "editMessageText"): Formatted {
  if (!params.string("text")) throw badRequest("message text is empty");
  const formatted = readDraftText(params, method);
  if (!/[^\s\u200b-\u200f\u2800]/.test(formatted.text)) throw badRequest("text must be non-empty");
  return formatted;
}

/** Like a message's text, but it may be empty. */
export function readDraftText(params: Params, method: string): Formatted {
  const formatted = read(params, "text", "entities");
  if (codePoints(formatted.text) > MAX_TEXT_CODE_POINTS) throw tooLong(method);
  return withDetected(formatted);
}

export function readCaption(params: Params): Formatted {
  const formatted = read(params, "caption", "caption_entities");
  if (codePoints(formatted.text) > MAX_CAPTION_CODE_POINTS) {
    throw badRequest("message caption is too long");
  }
  return withDetected(formatted);
}

/** What a person's typing becomes. */
export function typedText(text: string, entities: readonly Entity[] = []): Formatted {
  return withDetected(normalise({ text, entities }));
}

function read(params: Params, textField: string, entitiesField: string): Formatted {
  const raw = params.string(textField) ?? "";
  if (Buffer.byteLength(raw) > MAX_RAW_TEXT_BYTES) throw badRequest("text is too long");
  const mode = params.string("parse_mode")?.toLowerCase();
  if (mode && mode !== "html") throw badRequest("unsupported parse_mode");
  const { text, entities } = normalise(
    mode
      ? parseHtml(raw)
      : { text: raw, entities: readEntities(raw, params.list(entitiesField) ?? []) },
  );
  const shown = repairNesting(entities).slice(0, MAX_ENTITIES);
  const data = shown.map(({ url, language }) => url ?? language ?? "").join("");
  if (Buffer.byteLength(data) > MAX_ENTITY_DATA_BYTES) throw badRequest("ENTITIES_TOO_LONG");
  return { text, entities: shown };
}

/** Trimming at the start stops at the first entity, so a code block keeps its indentation. */
function normalise(formatted: Formatted): Formatted {
  const removed = Array.from(formatted.text.matchAll(REMOVED), (match) => match.index);
  const text = formatted.text.replace(REMOVED, "").replace(CONTROL, " ");
  const entities = move(formatted.entities, (at) => at - removed.filter((gap) => gap < at).length);
  let end = text.length;
  while (text[end - 1] === " " || text[end - 1] === "\n") end--;
  const firstInk = Math.max(0, text.search(/[^ \n]/));
  const start = entities.reduce((first, { offset }) => Math.min(first, offset), firstInk);
  return {
    text: text.slice(start, end),
    entities: move(entities, (at) => Math.min(at, end) - start),
  };
}

function move(entities: readonly Entity[], to: (index: number) => number): Entity[] {
  return entities
    .map((entity) => {
      const offset = to(entity.offset);
      return { ...entity, offset, length: to(endOf(entity)) - offset };
    })
    .filter(({ length }) => length > 0);
}
