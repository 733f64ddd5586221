import { shorten } from "@underway/core/internal";
import type { Address, SendCall } from "@underway/delivery/channel";
import {
  type APIMessage,
  RESTJSONErrorCodes as Code,
  InteractionResponseType,
  MessageFlags,
  RequestMethod,
  Routes,
} from "discord.js";
import { LRUCache } from "lru-cache";
import { type Endpoint, request } from "./client.ts";
import { hasCode } from "./errors.ts";
import { MAX_CONTENT_UNITS } from "./limits.ts";
import { markup } from "./markup.ts";
import { NO_MENTIONS, type Payload } from "./render.ts";

const { Patch, Post } = RequestMethod;
const MAX_USES = 1000;

/** One use of a slash command. */
interface Use {
  readonly id: string;
  readonly applicationId: string;
  readonly token: string;
}

interface OpenUse extends Use {
  readonly isAnswered: Promise<boolean>;
  /** The nonce of the reply that takes the first answer's place. */
  firstNonce?: string;
}

/**
 * Replies that only the user of a slash command sees. An interaction's token is a credential, so it
 * stays in this memory, and an address holds only the interaction's id.
 */
export class PrivateReplies {
  readonly #endpoint: Endpoint;
  readonly #uses = new LRUCache<string, OpenUse>({ max: MAX_USES });

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  /**
   * Answers at once by showing the user what they typed. Discord's "thinking" would have to be
   * followed by a reply, and a stranger in a server gets none.
   */
  async open(use: Use, typed: string, isPrivate: boolean): Promise<void> {
    const { id, applicationId, token } = use;
    if (this.#uses.has(id)) return;
    const fullRoute = Routes.interactionCallback(id, token);
    const body = privateNote(typed);
    const answering = request(this.#endpoint, { method: Post, fullRoute, body, auth: false });
    const isAnswered = answering.then(
      () => true,
      () => false,
    );
    if (isPrivate) this.#uses.set(id, { id, applicationId, token, isAnswered });
    await answering;
  }

  /** Resolves to the reply's id, or to nothing if it has to be an ordinary message. */
  async send(payload: Payload, { address, nonce, signal }: SendCall): Promise<string | undefined> {
    // What has buttons is a run, which may outlast the token.
    if (payload.components?.length) this.close(address);
    const use = this.#uses.get(address.extra?.command ?? "");
    if (!use || !(await use.isAnswered)) return undefined;
    const { applicationId, token } = use;
    use.firstNonce ??= nonce;
    const body = { ...payload, ...NO_MENTIONS };
    const what =
      use.firstNonce === nonce
        ? { method: Patch, fullRoute: Routes.webhookMessage(applicationId, token), body }
        : {
            method: Post,
            fullRoute: Routes.webhook(applicationId, token),
            body: { ...body, flags: MessageFlags.Ephemeral },
          };
    try {
      return ((await request(this.#endpoint, { ...what, auth: false, signal })) as APIMessage).id;
    } catch (error) {
      if (!hasCode(error, Code.InvalidWebhookToken) && !hasCode(error, Code.UnknownWebhook)) {
        throw error;
      }
      this.close(address);
      return undefined;
    }
  }

  /** From now on this address gets ordinary messages. */
  close({ extra }: Address): void {
    this.#uses.delete(extra?.command ?? "");
  }
}

/** The answer to an interaction that shows its user alone a line of text. */
export function privateNote(note: string): object {
  // Escaping can double the length.
  const text = shorten(note, MAX_CONTENT_UNITS / 2);
  const content = markup([{ type: "paragraph", spans: [{ text }] }]);
  return {
    type: InteractionResponseType.ChannelMessageWithSource,
    data: { content, flags: MessageFlags.Ephemeral, ...NO_MENTIONS },
  };
}
