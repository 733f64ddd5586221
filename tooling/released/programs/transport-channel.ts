// A chat platform's channel, as it could be written at the release.
import type { User } from "@underway/core";
import {
  AccountError,
  type Address,
  type Button,
  type Capabilities,
  type Channel,
  classifyNetworkError,
  type Connection,
  defineChannel,
  type InboundMessage,
  type InboundPress,
  type Intake,
  matchesSecret,
  type RateLimit,
  type Transport,
  type Webhook,
} from "@underway/delivery";
import { plainText } from "@underway/markdown";
import { z } from "zod";

export const ASKER: User = { id: "1" };
export const CHAT: Address = { chat: "1", isGroup: false };

interface Page {
  readonly text: string;
  readonly buttons: readonly Button[];
}

/** The platform: one direct chat, in memory. */
export class Pager {
  readonly pages = new Map<string, Page>();
  intake: Intake | undefined;
  #ids = 0;

  nextId(): string {
    return String(++this.#ids);
  }

  texts(): string[] {
    return [...this.pages.values()].map((page) => page.text);
  }

  labels(): string[] {
    return [...this.pages.values()].flatMap((page) => page.buttons.map(({ label }) => label));
  }

  message(text: string): InboundMessage {
    return {
      type: "message",
      id: this.nextId(),
      address: CHAT,
      user: ASKER,
      text,
      addressed: true,
    };
  }

  async say(text: string): Promise<void> {
    await this.intake?.receive(this.message(text));
  }

  pressOf(label: string): InboundPress {
    for (const [messageId, { buttons }] of this.pages) {
      const data = buttons.find((button) => button.label.includes(label))?.data;
      if (!data) continue;
      return { type: "press", id: this.nextId(), address: CHAT, user: ASKER, messageId, data };
    }
    throw new Error(`There is no button "${label}".`);
  }
}

/** It has only the members that a transport must have. */
export function sendOnlyTransport(pager: Pager): Transport<Page> {
  return {
    render: ({ body, card, buttons }) => ({
      text: plainText([...body, ...(card?.blocks ?? [])]),
      buttons,
    }),
    fits: (page) => page.text.length <= 1000,
    capabilities: (): Capabilities => ({ buttons: true }),
    limits: ({ chat }): RateLimit[] => [{ key: `chat:${chat}`, count: 10, perMs: 1000 }],
    classify: classifyNetworkError,
    async send(page) {
      const id = pager.nextId();
      pager.pages.set(id, page);
      return id;
    },
  };
}

function pagerTransport(pager: Pager): Transport<Page> {
  return {
    ...sendOnlyTransport(pager),
    edit: async (id, page) => void pager.pages.set(id, page),
    remove: async (id) => void pager.pages.delete(id),
  };
}

function webhookAt(url: string, key: string): Webhook {
  return {
    url,
    verify({ headers, body }) {
      if (!matchesSecret(headers.get("x-key"), key)) {
        return { type: "refuse", status: 401, reason: "the key is wrong" };
      }
      const payload = new TextDecoder().decode(body);
      return { type: "accept", id: payload, payload, mayRepeat: false };
    },
  };
}

export function pagerChannel(pager: Pager): Channel {
  return defineChannel({
    id: "pager",
    accountSchema: z.strictObject({ key: z.string(), hook: z.url().optional() }),
    secrets: { key: { env: "PAGER_KEY" } },
    webhook: ({ hook, key }) => (hook === undefined ? undefined : webhookAt(hook, key)),
    async connect({ key }): Promise<Connection> {
      if (key === "") throw new AccountError("The key is empty.");
      return {
        name: "Pager",
        transport: pagerTransport(pager),
        decode: (payload) => pager.message(String(payload)),
        listen: async (intake) => void (pager.intake = intake),
        stopListening: async () => void (pager.intake = undefined),
      };
    },
  });
}
