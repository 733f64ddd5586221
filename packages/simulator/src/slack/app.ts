export const TEAM_ID = "T0SIMULATED";
export const APP_ID = "A0UNDERWAY";
export const BOT_ID = "B0UNDERWAY";
export const BOT_USER = { id: "U0UNDERWAY", name: "underway", bot: true };

export const SCOPES = [
  "app_mentions:read",
  "channels:history",
  "chat:write",
  "files:read",
  "files:write",
  "groups:history",
  "im:history",
  "mpim:history",
  "reactions:write",
  "users:read",
];

/** The scope without which each kind of event is not sent. */
export const EVENT_SCOPES = {
  app_home_opened: undefined,
  app_mention: "app_mentions:read",
  "message.im": "im:history",
  "message.channels": "channels:history",
  agent_session_stopped: "assistant:write",
};

/** An event that an app can subscribe to, named as in its manifest. */
export type SlackSubscription = keyof typeof EVENT_SCOPES;
