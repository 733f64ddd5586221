import type { Message } from "grammy/types";

/** The fields that each hold one kind of content. `read.ts` has a reader for each. */
export type ContentField =
  | "rich_message"
  | "photo"
  | "live_photo"
  | "document"
  | "voice"
  | "audio"
  | "location"
  | "venue"
  | "contact"
  | "poll"
  | "checklist"
  | "dice"
  | "game"
  | "invoice"
  | "animation"
  | "sticker"
  | "video"
  | "video_note"
  | "story"
  | "paid_media"
  | "giveaway"
  | "giveaway_winners";

/**
 * - `read`: the reader or `inbound.ts` uses it.
 * - `detail`: it says how a message was sent or is shown, and changes none of its words.
 * - `service`: Telegram reports an event. Nobody asked anything, so the message is ignored.
 */
type Use = "read" | "detail" | "service";

/**
 * Every other field of a message. A field that a newer grammy adds is a type error until it has a
 * place here or in `ContentField`. The table in `docs/incoming.md` follows both.
 */
const FIELDS: Record<Exclude<keyof Message, ContentField>, Use> = {
  message_id: "read",
  ephemeral_message_id: "read",
  date: "read",
  chat: "read",
  message_thread_id: "read",
  is_topic_message: "read",
  direct_messages_topic: "read",
  from: "read",
  sender_chat: "read",
  text: "read",
  entities: "read",
  caption: "read",
  caption_entities: "read",
  link_preview_options: "read",
  reply_markup: "read",
  media_group_id: "read",
  forward_origin: "read",
  is_automatic_forward: "read",
  reply_to_message: "read",
  reply_to_checklist_task_id: "read",
  reply_to_poll_option_id: "read",
  reply_to_story: "read",
  external_reply: "read",
  quote: "read",

  author_signature: "detail",
  business_connection_id: "detail",
  edit_date: "detail",
  effect_id: "detail",
  guest_bot_caller_chat: "detail",
  guest_bot_caller_user: "detail",
  guest_query_id: "detail",
  has_media_spoiler: "detail",
  has_protected_content: "detail",
  is_from_offline: "detail",
  is_paid_post: "detail",
  paid_star_count: "detail",
  receiver_user: "detail",
  sender_boost_count: "detail",
  sender_business_bot: "detail",
  sender_tag: "detail",
  show_caption_above_media: "detail",
  suggested_post_info: "detail",
  via_bot: "detail",

  boost_added: "service",
  channel_chat_created: "service",
  chat_background_set: "service",
  chat_owner_changed: "service",
  chat_owner_left: "service",
  chat_shared: "service",
  checklist_tasks_added: "service",
  checklist_tasks_done: "service",
  community_chat_added: "service",
  community_chat_joined: "service",
  community_chat_removed: "service",
  connected_website: "service",
  delete_chat_photo: "service",
  direct_message_price_changed: "service",
  forum_topic_closed: "service",
  forum_topic_created: "service",
  forum_topic_edited: "service",
  forum_topic_reopened: "service",
  general_forum_topic_hidden: "service",
  general_forum_topic_unhidden: "service",
  gift: "service",
  gift_upgrade_sent: "service",
  giveaway_completed: "service",
  giveaway_created: "service",
  group_chat_created: "service",
  left_chat_member: "service",
  managed_bot_created: "service",
  message_auto_delete_timer_changed: "service",
  migrate_from_chat_id: "service",
  migrate_to_chat_id: "service",
  new_chat_members: "service",
  new_chat_photo: "service",
  new_chat_title: "service",
  paid_message_price_changed: "service",
  passport_data: "service",
  pinned_message: "service",
  poll_option_added: "service",
  poll_option_deleted: "service",
  proximity_alert_triggered: "service",
  refunded_payment: "service",
  successful_payment: "service",
  suggested_post_approval_failed: "service",
  suggested_post_approved: "service",
  suggested_post_declined: "service",
  suggested_post_paid: "service",
  suggested_post_refunded: "service",
  supergroup_chat_created: "service",
  unique_gift: "service",
  users_shared: "service",
  video_chat_ended: "service",
  video_chat_participants_invited: "service",
  video_chat_scheduled: "service",
  video_chat_started: "service",
  web_app_data: "service",
  write_access_allowed: "service",
};

const SERVICE_FIELDS = Object.entries(FIELDS).flatMap(([field, use]) =>
  use === "service" ? [field] : [],
);

/** Whether it is Telegram's report of an event, such as a new member or a pinned message. */
export function isService(message: Message): boolean {
  return SERVICE_FIELDS.some((field) => field in message);
}
