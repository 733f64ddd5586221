import {
  type Address,
  BUTTON_PREFIX,
  type InboundMessage,
  type InboundPress,
  type InboundStop,
} from "@underway/delivery/channel";
import { z } from "zod";
import { isDirect } from "./limits.ts";
import { withoutMention } from "./mrkdwn.ts";
import { isWritten, markupOf, messageSchema, read, type SlackMessage } from "./read.ts";

const optional = z.string().optional();

/** Either of the two events that carry a message. An edit has both versions inside it. */
const messageBody = z.object({
  team_id: optional,
  event: messageSchema.extend({
    type: z.enum(["message", "app_mention"]),
    channel: z.string(),
    channel_type: optional,
    message: messageSchema.optional().catch(undefined),
    previous_message: messageSchema.optional().catch(undefined),
  }),
});
type MessageEvent = z.output<typeof messageBody>["event"];

/** Begins a message that is for another person, a user group or the whole channel. */
const FOR_OTHERS = /^\s*<(@|!(subteam|here|channel|everyone))/;

const openedBody = z.object({
  event: z.object({
    type: z.literal("app_home_opened"),
    tab: z.literal("messages"),
    channel: z.string(),
    user: z.string(),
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
 * Every copy of a message gives the same result, but for the name that some copies carry.
 * `addressed` speaks for the message alone: its thread may yet make it true.
 */
export function toMessage(
  body: unknown,
  botUser: string | undefined,
  directThreads = false,
): InboundMessage | undefined {
  const { data } = messageBody.safeParse(body);
  const message = data && writtenIn(data.event);
  if (!data || message?.user === undefined || message.user === botUser) return undefined;

  const { event } = data;
  const { user, user_team: team = data.team_id, text, ts, thread_ts, bot_id } = message;
  const place = addressOf(event.channel, thread_ts === ts ? undefined : thread_ts, user, team);
  const address = event.channel_type === "im" ? { ...place, isGroup: false } : place;
  const opensThread = (address.isGroup || directThreads) && address.thread === undefined;
  return {
    type: "message",
    ...read(message, botUser),
    address: { ...address, replyTo: ts, ...(opensThread && { thread: ts, newThread: true }) },
    addressed: !address.isGroup || mentions(`${text} ${markupOf(message)}`, botUser),
    ...(message !== event && { edited: true }),
    ...(bot_id !== undefined && { viaApp: true }),
  };
}

/** The message that an event brings, unless it is a webhook's, Slack's own, or no real edit. */
function writtenIn(event: MessageEvent): SlackMessage | undefined {
  const isEdit = event.subtype === "message_changed";
  const message = isEdit ? event.message : event;
  if (!message || !isWritten(message) || message.subtype === "bot_message") return undefined;
  // Slack also repeats an edited mention as `app_mention`, and reports a link preview as a change.
  if (!isEdit) return message.edited ? undefined : message;
  const earlier = event.previous_message;
  return message.edited && (!earlier || markupOf(earlier) !== markupOf(message))
    ? message
    : undefined;
}

export function mentions(mrkdwn: string, botUser: string | undefined): boolean {
  return withoutMention(mrkdwn, botUser) !== mrkdwn;
}

/** Whether the message begins with a mention, which in a followed thread says who it is for. */
export function beginsWithMention(body: unknown): boolean {
  const event = messageBody.safeParse(body).data?.event;
  return FOR_OTHERS.test((event?.message ?? event)?.text ?? "");
}

/** Who has opened their direct chat with the bot. */
export function toOpened(body: unknown): z.output<typeof openedBody>["event"] | undefined {
  return openedBody.safeParse(body).data?.event;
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
