import { shorten } from "@underway/core/internal";
import type { Call, Operation, SendCall, Transport } from "@underway/delivery/channel";
import {
  type APIMessage,
  RESTJSONErrorCodes as Code,
  InteractionResponseType,
  type InternalRequest,
  MessageFlags,
  type RawFile,
  RequestMethod,
  Routes,
} from "discord.js";
import { type Endpoint, request } from "./client.ts";
import { classify, hasCode } from "./errors.ts";
import { download } from "./files.ts";
import { type Identity, readHistory } from "./history.ts";
import { capabilities, channelOf, limits, MAX_TITLE_UNITS, routeKey } from "./limits.ts";
import { createReactions } from "./reactions.ts";
import { fits, NO_MENTIONS, type Payload, render } from "./render.ts";
import { privateNote, type PrivateReplies } from "./replies.ts";

const { Delete, Get, Patch, Post } = RequestMethod;

/** Each call's signal ends it. The SDK's own timeout would cut a slow upload short. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

export function createTransport(
  { options, ...given }: Endpoint,
  identity: () => Identity,
  replies?: PrivateReplies,
): Transport<Payload> {
  const endpoint = { ...given, options: { ...options, timeout: NO_TIMEOUT_MS } };
  /** The channels that have refused a reply, for want of Read Message History. */
  const unquotable = new Set<string>();

  /** Makes a request, and tells the budget what the response says of its route's rate limit. */
  function metered(operation: Operation, call: Call, what: InternalRequest): Promise<unknown> {
    const key = routeKey(call.address, operation);
    return request(endpoint, { ...what, signal: call.signal }, (allowance) =>
      call.report({ key, ...allowance }),
    );
  }

  async function post(fields: object, call: SendCall, files?: RawFile[]): Promise<string> {
    const { address, alert, nonce } = call;
    // In a group the answer quotes its question. In a direct chat that would only be noise.
    const quotes =
      address.isGroup && address.replyTo !== undefined && !unquotable.has(address.chat);
    const body = {
      ...fields,
      ...NO_MENTIONS,
      nonce,
      enforce_nonce: true,
      flags: alert ? undefined : MessageFlags.SuppressNotifications,
      message_reference: quotes
        ? { message_id: address.replyTo, fail_if_not_exists: false }
        : undefined,
    };
    const fullRoute = Routes.channelMessages(channelOf(address));
    try {
      const sent = await metered("send", call, { method: Post, fullRoute, body, files });
      return (sent as APIMessage).id;
    } catch (error) {
      if (hasCode(error, Code.CannotReplyWithoutPermissionToReadMessageHistory)) {
        unquotable.add(address.chat);
      }
      throw error;
    }
  }

  async function edit(id: string, fields: Partial<Payload>, call: Call): Promise<void> {
    // A private reply is never edited. One that is found gone here comes again as an ordinary message.
    replies?.close(call.address);
    const fullRoute = Routes.channelMessage(channelOf(call.address), id);
    await metered("edit", call, { method: Patch, fullRoute, body: { ...fields, ...NO_MENTIONS } });
  }

  return {
    render,
    fits,
    capabilities,
    limits,
    classify,

    send: async (payload, call) => (await replies?.send(payload, call)) ?? post(payload, call),
    upload: ({ name, mediaType, bytes }, call) =>
      post({}, call, [{ name, contentType: mediaType, data: bytes }]),
    download: (file, { signal }) => download(endpoint, file, signal),
    readHistory: (range, call) =>
      readHistory(
        (fullRoute, query) => metered("readThread", call, { method: Get, fullRoute, query }),
        { chat: call.address.chat, thread: channelOf(call.address) },
        range,
        identity(),
      ),
    reactions: createReactions(endpoint),
    edit,
    removeButtons: (id, call) => edit(id, { components: [] }, call),
    async remove(id, call) {
      const fullRoute = Routes.channelMessage(channelOf(call.address), id);
      await metered("remove", call, { method: Delete, fullRoute });
    },
    async typing(call) {
      const fullRoute = Routes.channelTyping(channelOf(call.address));
      await metered("typing", call, { method: Post, fullRoute });
    },
    async openThread(title, call) {
      // A thread takes the id of the message that it hangs from.
      const fullRoute = Routes.threads(call.address.chat, call.address.thread);
      try {
        await metered("openThread", call, { method: Post, fullRoute, body: named(title) });
      } catch (error) {
        if (!hasCode(error, Code.ThreadAlreadyCreatedForMessage)) throw error;
      }
    },
    async setTitle(title, call) {
      const fullRoute = Routes.channel(channelOf(call.address));
      await metered("setTitle", call, { method: Patch, fullRoute, body: named(title) });
    },
    async acknowledge(press, note, { signal }) {
      const [id = "", secret = ""] = press.id.split(" ");
      const fullRoute = Routes.interactionCallback(id, secret);
      const body =
        note === undefined
          ? { type: InteractionResponseType.DeferredMessageUpdate }
          : privateNote(note);
      await request(endpoint, { method: Post, fullRoute, body, auth: false, signal });
    },
  };
}

/** A thread's name is one line, is not read as Markdown, and may not be empty. */
function named(title: string): { name: string } {
  return { name: shorten(title.replace(/\s+/g, " ").trim(), MAX_TITLE_UNITS) || "…" };
}
