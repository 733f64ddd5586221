import type { Button } from "../chat.ts";
import { linkTo } from "./entities.ts";
import { badRequest } from "./errors.ts";
import {
  MAX_BUTTON_DATA_BYTES,
  MAX_BUTTONS,
  MAX_KEYBOARD_BYTES,
  MAX_ROW_BUTTONS,
} from "./limits.ts";
import { Params } from "./params.ts";

interface Key {
  readonly text: string;
  readonly style?: string;
  readonly callback_data?: string;
  readonly url?: string;
  readonly disabled?: object;
}

/** An `inline_keyboard`, as it goes over the wire. */
export type Keyboard = readonly (readonly Key[])[];

const STYLES = new Set(["danger", "success", "primary"]);

/** The keyboard in `reply_markup`; empty if there is none. */
export function readKeyboard(params: Params): Keyboard {
  const rows = (params.object("reply_markup")?.list("inline_keyboard") ?? []).map((row) => {
    if (Array.isArray(row)) return row.map(readKey);
    throw badRequest('field "inline_keyboard" must be an Array of Arrays');
  });
  if (
    rows.some((row) => row.length > MAX_ROW_BUTTONS) ||
    rows.flat().length > MAX_BUTTONS ||
    Buffer.byteLength(JSON.stringify(rows)) > MAX_KEYBOARD_BYTES
  ) {
    throw badRequest("reply markup is too long");
  }
  return rows.filter((row) => row.length > 0);
}

function readKey(value: unknown): Key {
  const problem = "can't parse inline keyboard button:";
  const fields = Params.of(value, `${problem} InlineKeyboardButton`);
  const [text, style, data, url] = ["text", "style", "callback_data", "url"].map((name) =>
    fields.string(name),
  );
  if (!text) throw badRequest(`${problem} Can't find field "text"`);
  if (style && !STYLES.has(style)) throw badRequest(`${problem} Invalid button style specified`);
  const face = { text, ...(style && { style }) };
  if (data && Buffer.byteLength(data) > MAX_BUTTON_DATA_BYTES) {
    throw badRequest("BUTTON_DATA_INVALID");
  }
  if (url && !linkTo(url)) throw badRequest("BUTTON_URL_INVALID");
  if (fields.has("disabled")) return { ...face, disabled: {} };
  if (url) return { ...face, url };
  if (data) return { ...face, callback_data: data };
  throw badRequest(`${problem} Text buttons are unallowed in the inline keyboard`);
}

export function buttonsOf(keyboard: Keyboard): Button[] {
  return keyboard.flat().map(({ text, callback_data: data = "", style }) => ({
    label: text,
    data,
    ...(style && { style }),
  }));
}
