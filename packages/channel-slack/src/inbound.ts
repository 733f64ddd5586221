import {
  type Address,
  BUTTON_PREFIX,
  type InboundMessage,
  type InboundPress,
  type InboundStop,
} from "@underway/delivery";
import { z } from "zod";
import { fileSchema } from "./files.ts";
import { isDirect } from "./limits.ts";
import { decode } from "./mrkdwn.ts";

const optional = z.string().optional();

/** What a person wrote, as either of the two events that carry it. Bots and edits do not match. */
const messageBody = z.object({
  team_id: optional,
  event: z.object({
    type: z.enum(["message", "app_mention"]),
    subtype: z.enum(["file_share", "thread_broadcast", "me_message"]).optional(),
    bot_id: z.null().optional(),
    edited: z.null().optional(),
    channel: z.string(),
    channel_type: optional,
    user: z.string(),
    user_team: optional,
    text: z.string().default(""),
    ts: z.string(),
    thread_ts: optional,
    files: z.array(fileSchema).catch([]),
  }),
});

const pressBody = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id: z.string(), name: optional, team_id: optional }),
  container: z.object({ channel_id: z.string(), message_ts: z.string(), thread_ts: optional }),
  message: z.object({ thread_ts: optional }).optional(),
  actions: z.tuple([z.object({ action_id: z.string().startsWith(BUTTON_PREFIX) })]),
});

const stopBody = z.object({
  event: z.object({
    type: z.literal("agent_session_stopped"),
    channel: z.string(),
    thread_ts: z.string(),
    user: z.string(),
  }),
});

/**
 * Every copy of a message gives the same result, because nothing is read that differs between them.
 * `addressed` speaks for the message alone: its thread may yet make it true.
 */
export function toMessage(body: unknown, botUser: string | undefined): InboundMessage | undefined {
  const { data } = messageBody.safeParse(body);
  if (!data || data.event.user === botUser) return undefined;

  const { channel, user, user_team: team = data.team_id, text, ts, thread_ts, files } = data.event;
  const place = addressOf(channel, thread_ts === ts ? undefined : thread_ts, user, team);
  const address = data.event.channel_type === "im" ? { ...place, isGroup: false } : place;
  const opensThread = address.isGroup && address.thread === undefined;
  const rest = withoutMention(text, botUser);
  return {
    type: "message",
    id: ts,
    address: { ...address, replyTo: ts, ...(opensThread && { thread: ts, newThread: true }) },
    user: { id: user },
    text: decode(rest).trim(),
    addressed: !address.isGroup || rest !== text,
    ...(files.length > 0 && { files }),
  };
}

/** A press, if the button is one of ours. */
export function toPress(body: unknown): InboundPress | undefined {
  const { data } = pressBody.safeParse(body);
  if (!data) return undefined;
  const { user, container, message, actions } = data;
  const { channel_id, message_ts, thread_ts = message?.thread_ts } = container;
  // A message that has replies names itself as its thread, though it stands outside it.
  const thread = thread_ts === message_ts ? undefined : thread_ts;
  return {
    type: "press",
    id: message_ts,
    address: addressOf(channel_id, thread, user.id, user.team_id),
    user: { id: user.id, name: user.name },
    messageId: message_ts,
    data: actions[0].action_id,
  };
}

export function toStop(body: unknown): InboundStop | undefined {
  const event = stopBody.safeParse(body).data?.event;
  if (!event) return undefined;
  const address = addressOf(event.channel, event.thread_ts);
  return { type: "stop", address, user: { id: event.user } };
}

/** `user` and `team` name the reader for whom a stream in a channel is shown. */
export function addressOf(chat: string, thread?: string, user?: string, team?: string): Address {
  const hasRecipient = user !== undefined && team !== undefined;
  return { chat, thread, isGroup: !isDirect(chat), ...(hasRecipient && { extra: { user, team } }) };
}

export function withoutMention(text: string, botUser: string | undefined): string {
  return text.replace(/<@(\w+)(?:\|[^<>]*)?>[,:]? ?/g, (mention, user) =>
    user === botUser ? "" : mention,
  );
}
