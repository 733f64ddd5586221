import { APP_ID, BOT_ID, BOT_USER, TEAM_ID } from "./app.ts";
import { Refusal } from "./errors.ts";
import { completeUpload, describeFile, reserveUpload } from "./files.ts";
import type { SlackLimits } from "./limits.ts";
import { deleteFile, deleteMessage, postEphemeral, postMessage, update } from "./messages.ts";
import type { Params } from "./params.ts";
import { addReaction, removeReaction } from "./reactions.ts";
import { replies } from "./replies.ts";
import {
  rename,
  setAssistantStatus,
  setAssistantTitle,
  setStatus,
  setSuggestedPrompts,
} from "./sessions.ts";
import { appendStream, startStream, stopStream } from "./streaming.ts";
import type { Workspace } from "./workspace.ts";

export interface Method {
  readonly run: (workspace: Workspace, params: Params) => object;
  readonly costs: readonly (keyof SlackLimits)[];
  /** The token that it takes. Defaults to the bot's. */
  readonly token?: "app";
  readonly scope?: string;
}

const writes = (run: Method["run"], ...costs: Method["costs"]): Method => ({
  run,
  costs,
  scope: "chat:write",
});

export const METHODS = new Map<string, Method>([
  ["auth.test", { run: identify, costs: [] }],
  ["apps.connections.open", { run: openConnection, costs: ["tier1"], token: "app" }],
  ["chat.postMessage", writes(postMessage, "channel", "posts")],
  ["chat.update", writes(update, "tier3")],
  ["chat.delete", writes(deleteMessage, "tier3")],
  ["files.delete", { run: deleteFile, costs: ["tier3"], scope: "files:write" }],
  ["chat.postEphemeral", writes(postEphemeral, "tier4")],
  ["chat.startStream", writes(startStream, "tier2")],
  ["chat.appendStream", writes(appendStream, "tier4")],
  ["chat.stopStream", writes(stopStream, "tier2")],
  ["agents.sessions.setStatus", writes(setStatus, "tier5")],
  ["agents.sessions.rename", writes(rename, "tier3")],
  ["assistant.threads.setStatus", writes(setAssistantStatus, "assistantStatus")],
  [
    "assistant.threads.setTitle",
    { run: setAssistantTitle, costs: ["tier3"], scope: "assistant:write" },
  ],
  ["files.getUploadURLExternal", { run: reserveUpload, costs: ["tier4"], scope: "files:write" }],
  ["files.completeUploadExternal", { run: completeUpload, costs: ["tier4"], scope: "files:write" }],
  ["files.info", { run: describeFile, costs: ["tier4"], scope: "files:read" }],
  [
    "assistant.threads.setSuggestedPrompts",
    { run: setSuggestedPrompts, costs: ["tier3"], scope: "assistant:write" },
  ],
  ["reactions.add", { run: addReaction, costs: ["tier3"], scope: "reactions:write" }],
  ["reactions.remove", { run: removeReaction, costs: ["tier2"], scope: "reactions:write" }],
  ["conversations.replies", { run: replies, costs: ["tier3"] }],
  ["users.info", { run: describeUser, costs: ["tier4"], scope: "users:read" }],
]);

function identify({ origin }: Workspace): object {
  return {
    url: `${origin}/`,
    team: "Simulated",
    team_id: TEAM_ID,
    user: BOT_USER.name,
    user_id: BOT_USER.id,
    bot_id: BOT_ID,
    app_id: APP_ID,
    is_enterprise_install: false,
  };
}

function openConnection({ origin, sockets }: Workspace): object {
  return { url: `${origin.replace("http", "ws")}/link/?ticket=${sockets.ticket()}` };
}

function describeUser({ people }: Workspace, params: Params): object {
  const person = people.get(String(params["user"]));
  if (!person) throw new Refusal("user_not_found");
  const { id, name } = person;
  const profile = { display_name: name, real_name: name };
  return {
    user: { id, team_id: TEAM_ID, name, real_name: name, profile, is_bot: id === BOT_USER.id },
  };
}
