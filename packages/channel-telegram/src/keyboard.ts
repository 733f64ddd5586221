import type { Button } from "@underway/delivery/channel";
import type { InlineKeyboardButton, InlineKeyboardMarkup } from "grammy/types";
import { MAX_ROW_BUTTONS, MAX_ROW_CHARS } from "./limits.ts";

export function keyboardOf(buttons: readonly Button[]): { reply_markup?: InlineKeyboardMarkup } {
  return buttons.length > 0 ? { reply_markup: { inline_keyboard: rowsOf(buttons) } } : {};
}

function rowsOf(buttons: readonly Button[]): InlineKeyboardButton[][] {
  const rows: InlineKeyboardButton[][] = [];
  for (const { label, data, style } of buttons) {
    const button = { text: label, callback_data: data, ...(style === "default" ? {} : { style }) };
    const row = rows.at(-1);
    const width = [...(row ?? []), button].reduce((sum, it) => sum + it.text.length, 0);
    if (row && row.length < MAX_ROW_BUTTONS && width <= MAX_ROW_CHARS) row.push(button);
    else rows.push([button]);
  }
  return rows;
}
