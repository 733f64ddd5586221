import { createHash } from "node:crypto";
import type { Inbound, InboundFile, InboundMessage } from "@underway/delivery/channel";
import type { Bot } from "grammy";
import type { Update } from "grammy/types";
import { LRUCache } from "lru-cache";
import { pressReader } from "./admins.ts";
import { toMessage, toStop } from "./inbound.ts";

/** How many messages are remembered. An edit of an older one is passed on, changed or not. */
const MAX_REMEMBERED = 1000;

export type Decode = (update: Update) => Promise<Inbound | undefined>;

/** Reads the updates of one connection, whether they were polled or posted to its webhook. */
export function createDecoder({ api, botInfo: me }: Bot): Decode {
  const readPress = pressReader(api);
  const versions = new LRUCache<string, { digest: string; update: number }>({
    max: MAX_REMEMBERED,
  });

  /** Telegram also reports an edit when nothing changed that a bot can see. */
  function isUnchanged(message: InboundMessage, update: number): boolean {
    const key = `${message.address.chat} ${message.id}`;
    const digest = digestOf(message);
    const last = versions.get(key);
    // An update that could not be stored comes again, and must pass again.
    if (last?.digest === digest) return message.edited === true && last.update !== update;
    versions.set(key, { digest, update });
    return false;
  }

  return async (update) => {
    const message = toMessage({ update, me });
    if (message) return isUnchanged(message, update.update_id) ? undefined : message;
    return toStop({ update, me }) ?? readPress({ update, me });
  };
}

/** A file's `ref` can differ between two updates about the same file. */
function digestOf({ text, addressed, files, forwarded }: InboundMessage): string {
  const describe = ({ name, size }: InboundFile): unknown => [name, size];
  const content = [text, addressed, files?.map(describe), forwarded?.map((it) => it.text)];
  return createHash("sha256").update(JSON.stringify(content)).digest("base64");
}
