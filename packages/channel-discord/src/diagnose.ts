import type { Finding } from "@underway/core";
import type { ConnectContext } from "@underway/delivery/channel";
import {
  type APIApplication,
  ApplicationFlags,
  PermissionsBitField,
  RequestMethod,
  type RESTAPIPartialCurrentUserGuild as Guild,
  type RouteLike,
  Routes,
} from "discord.js";
import type { Account } from "./account.ts";
import { endpointOf, request } from "./client.ts";
import { INTENT_REFUSED } from "./errors.ts";
import { LABELS, type Permission, wantedPermissions } from "./permissions.ts";

/** Discord sets the first for a verified application, and the second for any other. */
const CONTENT_INTENT =
  ApplicationFlags.GatewayMessageContent | ApplicationFlags.GatewayMessageContentLimited;

/** Checks the intent and the bot's roles. It stays off the Gateway, whose logins are rationed. */
export async function* diagnose(
  account: Account,
  { signal }: ConnectContext,
): AsyncGenerator<Finding> {
  const endpoint = endpointOf(account);
  const get = (fullRoute: RouteLike): Promise<unknown> =>
    request(endpoint, { method: RequestMethod.Get, fullRoute, signal });

  const application = (await get(Routes.currentApplication())) as APIApplication;
  if (account.messageContent) {
    yield application.flags & CONTENT_INTENT
      ? { level: "ok", message: "The Message Content intent is on" }
      : { level: "failure", message: INTENT_REFUSED };
  }

  const wanted = wantedPermissions(account.threads);
  const bits = PermissionsBitField.resolve([...wanted, "AddReactions"]);
  const invitation = `https://discord.com/oauth2/authorize?client_id=${application.id}&scope=bot&permissions=${bits}`;
  const guilds = (await get(Routes.userGuilds())) as Guild[];
  if (guilds.length === 0) {
    yield {
      level: "warning",
      message: "The bot is in no server, so people cannot find it",
      fix: `Add it to one at ${invitation}`,
    };
  }
  for (const guild of guilds) {
    yield checkRoles(guild, wanted, invitation);
    if (new PermissionsBitField(BigInt(guild.permissions)).has("AddReactions")) continue;
    yield {
      level: "warning",
      message: `In "${guild.name}" the bot would need ${LABELS.AddReactions} for progress.reactions. All else works without it`,
      fix: allowAt(invitation),
    };
  }
}

/** No more than a warning, since a channel may grant what the server's roles do not. */
function checkRoles(
  { name, permissions }: Guild,
  wanted: readonly Permission[],
  invitation: string,
): Finding {
  const granted = new PermissionsBitField(BigInt(permissions));
  const missing = wanted.filter((it) => !granted.has(it)).map((it) => LABELS[it]);
  if (missing.length === 0) {
    return { level: "ok", message: `In "${name}" the bot's roles allow all that it needs` };
  }
  return {
    level: "warning",
    message: `In "${name}" the bot's roles lack ${missing.join(", ")}`,
    fix: allowAt(invitation),
  };
}

function allowAt(invitation: string): string {
  return `Allow that under Server Settings, Roles, or add the bot again at ${invitation}`;
}
