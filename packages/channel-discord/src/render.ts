import { shorten } from "@underway/core/internal";
import type { Tone } from "@underway/core/view";
import type { Address, Button, OutboundMessage } from "@underway/delivery/channel";
import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  ButtonStyle,
  Colors,
  ComponentType,
} from "discord.js";
import {
  MAX_CONTENT_UNITS,
  MAX_EMBED_BYTES,
  MAX_EMBED_UNITS,
  MAX_LABEL_UNITS,
  MAX_ROW_BUTTONS,
  MAX_ROWS,
} from "./limits.ts";
import { markup } from "./markup.ts";

type Row = APIActionRowComponent<APIButtonComponentWithCustomId>;

/** Every field is always there, because an edit keeps whatever it does not mention. */
export interface Payload {
  readonly content: string;
  readonly embeds: readonly { readonly description: string; readonly color: number }[];
  readonly components: readonly Row[];
}

/** An edit must repeat this, or Discord looks for mentions afresh. */
export const NO_MENTIONS = { allowed_mentions: { parse: [] } } as const;

const COLORS: Readonly<Record<Tone, number>> = {
  running: Colors.Blue,
  waiting: Colors.Yellow,
  done: Colors.Green,
  failed: Colors.Red,
  neutral: Colors.Grey,
};

const STYLES = {
  default: ButtonStyle.Secondary,
  primary: ButtonStyle.Primary,
  danger: ButtonStyle.Danger,
} as const;

/** Even a plain message is escaped, since Discord reads all content as Markdown. */
export function render({ body, card, buttons, plain }: OutboundMessage, address: Address): Payload {
  const content = markup(body);
  const description = markup(card?.blocks ?? []);
  const components = rowsOf(buttons);
  if (!card || description === "" || plain || address.extra?.noEmbeds) {
    return { content: [content, description].filter(Boolean).join("\n\n"), embeds: [], components };
  }
  return { content, embeds: [{ description, color: COLORS[card.tone] }], components };
}

export function fits({ content, embeds }: Payload): boolean {
  return (
    content.length <= MAX_CONTENT_UNITS &&
    embeds.every(
      ({ description }) =>
        description.length <= MAX_EMBED_UNITS && Buffer.byteLength(description) <= MAX_EMBED_BYTES,
    )
  );
}

/** Only a question can have more buttons than there is room for, and it takes a typed reply too. */
function rowsOf(buttons: readonly Button[]): Row[] {
  const length = Math.min(MAX_ROWS, Math.ceil(buttons.length / MAX_ROW_BUTTONS));
  return Array.from({ length }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: buttons
      .slice(row * MAX_ROW_BUTTONS, (row + 1) * MAX_ROW_BUTTONS)
      .map(({ label, data, style }) => ({
        type: ComponentType.Button,
        label: shorten(label, MAX_LABEL_UNITS),
        custom_id: data,
        style: STYLES[style],
      })),
  }));
}
