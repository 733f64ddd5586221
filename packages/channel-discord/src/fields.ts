import { type APIMessage, MessageType } from "discord.js";

/**
 * What becomes of a field. Its content is `read`, or its sender gets a `notice`. The others are
 * ignored as content: `routing` says who wrote to whom and where, `appearance` changes no word, and
 * `service` comes only with Discord's own messages.
 */
type Decision = "read" | "notice" | "routing" | "appearance" | "service" | `repeats ${string}`;

/** A field that an upgrade of discord.js adds does not compile until it is decided here. */
const FIELDS = {
  content: "read",
  mentions: "read",
  attachments: "read",
  embeds: "read",
  components: "read",
  poll: "read",
  message_snapshots: "read",

  sticker_items: "notice",
  activity: "notice",
  shared_client_theme: "notice",

  id: "routing",
  channel_id: "routing",
  type: "routing",
  flags: "routing",
  author: "routing",
  webhook_id: "routing",
  application_id: "routing",
  interaction_metadata: "routing",
  message_reference: "routing",
  referenced_message: "routing",
  thread: "routing",
  position: "routing",
  nonce: "routing",
  timestamp: "routing",
  edited_timestamp: "routing",

  tts: "appearance",
  pinned: "appearance",
  reactions: "appearance",

  call: "service",
  role_subscription_data: "service",

  mention_everyone: "repeats content",
  mention_roles: "repeats content",
  mention_channels: "repeats content",
  resolved: "repeats components",
  application: "repeats activity",
  interaction: "repeats interaction_metadata",
  stickers: "repeats sticker_items",
} as const satisfies Record<keyof APIMessage, Decision>;

/** The fields that the reader must deal with. */
export type ContentField = {
  [Field in keyof APIMessage]-?: (typeof FIELDS)[Field] extends "read" | "notice" ? Field : never;
}[keyof APIMessage];

/** A `request` can ask the bot. `context` is read only when pointed at, and `service` never. */
type Use = "request" | "context" | "service";

const TYPES: Readonly<Record<MessageType, Use>> = {
  [MessageType.Default]: "request",
  [MessageType.Reply]: "request",

  [MessageType.ChatInputCommand]: "context",
  [MessageType.ContextMenuCommand]: "context",
  [MessageType.AutoModerationAction]: "context",
  [MessageType.PollResult]: "context",

  [MessageType.RecipientAdd]: "service",
  [MessageType.RecipientRemove]: "service",
  [MessageType.Call]: "service",
  [MessageType.ChannelNameChange]: "service",
  [MessageType.ChannelIconChange]: "service",
  [MessageType.ChannelPinnedMessage]: "service",
  [MessageType.UserJoin]: "service",
  [MessageType.GuildBoost]: "service",
  [MessageType.GuildBoostTier1]: "service",
  [MessageType.GuildBoostTier2]: "service",
  [MessageType.GuildBoostTier3]: "service",
  [MessageType.ChannelFollowAdd]: "service",
  [MessageType.GuildDiscoveryDisqualified]: "service",
  [MessageType.GuildDiscoveryRequalified]: "service",
  [MessageType.GuildDiscoveryGracePeriodInitialWarning]: "service",
  [MessageType.GuildDiscoveryGracePeriodFinalWarning]: "service",
  [MessageType.ThreadCreated]: "service",
  [MessageType.ThreadStarterMessage]: "service",
  [MessageType.GuildInviteReminder]: "service",
  [MessageType.RoleSubscriptionPurchase]: "service",
  [MessageType.InteractionPremiumUpsell]: "service",
  [MessageType.StageStart]: "service",
  [MessageType.StageEnd]: "service",
  [MessageType.StageSpeaker]: "service",
  [MessageType.StageRaiseHand]: "service",
  [MessageType.StageTopic]: "service",
  [MessageType.GuildApplicationPremiumSubscription]: "service",
  [MessageType.GuildIncidentAlertModeEnabled]: "service",
  [MessageType.GuildIncidentAlertModeDisabled]: "service",
  [MessageType.GuildIncidentReportRaid]: "service",
  [MessageType.GuildIncidentReportFalseAlarm]: "service",
  [MessageType.PurchaseNotification]: "service",
};

/** A type that is newer than discord.js counts as a service message. */
export function useOf(type: MessageType): Use {
  return TYPES[type] ?? "service";
}
