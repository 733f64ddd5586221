import { createDm, getChannel, modifyChannel, startThread } from "./channels.ts";
import { createCommand, deleteCommand, editCommand, listCommands } from "./commands.ts";
import { httpRefusal } from "./errors.ts";
import {
  createFollowup,
  deleteFollowup,
  editFollowup,
  interactionCallback,
} from "./interactions.ts";
import { IDENTIFY_RATE } from "./limits.ts";
import type { DiscordLimits } from "./limits.ts";
import {
  createMessage,
  deleteMessage,
  editMessage,
  getMessage,
  listMessages,
  triggerTyping,
} from "./messages.ts";
import { addReaction, removeReaction } from "./reactions.ts";
import { gatewayUrl, wireApplication, wireListedGuild, wireUser } from "./wire.ts";
import type { Invocation } from "./world.ts";

/** One endpoint. */
export interface Route {
  /** Its name in the call log. */
  readonly name: string;
  readonly verb: string;
  readonly pattern: RegExp;
  /** Gives JSON, a file's bytes, or nothing. */
  readonly run: (call: Invocation) => object | undefined;
  readonly bucket?: keyof DiscordLimits;
  /** Its URL is its credential, so it takes no token and is outside the global limit. */
  readonly open?: boolean;
}

function route(
  name: string,
  line: string,
  run: Route["run"],
  traits: Pick<Route, "bucket" | "open"> = {},
): Route {
  const [verb = "", path = ""] = line.split(" ");
  const source = path.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)").replace("@", "(?:@|%40)");
  return { name, verb, pattern: new RegExp(`^${source}$`), run, ...traits };
}

const API = "/api/v10";
const CHANNEL = `${API}/channels/{channel}`;
const MESSAGE = `${CHANNEL}/messages/{message}`;
const REACTION = `${MESSAGE}/reactions/{emoji}/@me`;
const COMMANDS = `${API}/applications/{id}/commands`;
const WEBHOOK = `${API}/webhooks/{id}/{token}`;
const CALLBACK = `${API}/interactions/{id}/{token}/callback`;
const open = { open: true };

export const ROUTES: readonly Route[] = [
  route("getGateway", `GET ${API}/gateway/bot`, getGateway),
  route("getCurrentUser", `GET ${API}/users/@me`, ({ bot }) => wireUser(bot.user)),
  route("getApplication", `GET ${API}(?:/oauth2)?/applications/@me`, ({ bot }) =>
    wireApplication(bot),
  ),
  route("getGuilds", `GET ${API}/users/@me/guilds`, ({ world }) => [wireListedGuild(world)]),
  route("createDm", `POST ${API}/users/@me/channels`, createDm),
  route("getChannel", `GET ${CHANNEL}`, getChannel),
  route("modifyChannel", `PATCH ${CHANNEL}`, modifyChannel, { bucket: "thread" }),
  route("triggerTyping", `POST ${CHANNEL}/typing`, triggerTyping, { bucket: "typing" }),
  route("createMessage", `POST ${CHANNEL}/messages`, createMessage, { bucket: "send" }),
  route("listMessages", `GET ${CHANNEL}/messages`, listMessages),
  route("getMessage", `GET ${MESSAGE}`, getMessage),
  route("editMessage", `PATCH ${MESSAGE}`, editMessage, { bucket: "edit" }),
  route("deleteMessage", `DELETE ${MESSAGE}`, deleteMessage, { bucket: "delete" }),
  route("startThread", `POST ${MESSAGE}/threads`, startThread, { bucket: "thread" }),
  route("addReaction", `PUT ${REACTION}`, addReaction, { bucket: "reaction" }),
  route("removeReaction", `DELETE ${REACTION}`, removeReaction, { bucket: "reaction" }),
  route("listCommands", `GET ${COMMANDS}`, listCommands),
  route("createCommand", `POST ${COMMANDS}`, createCommand),
  route("editCommand", `PATCH ${COMMANDS}/{command}`, editCommand),
  route("deleteCommand", `DELETE ${COMMANDS}/{command}`, deleteCommand),
  route("interactionCallback", `POST ${CALLBACK}`, interactionCallback, open),
  route("createFollowup", `POST ${WEBHOOK}`, createFollowup, open),
  route("editFollowup", `PATCH ${WEBHOOK}/messages/{message}`, editFollowup, open),
  route("deleteFollowup", `DELETE ${WEBHOOK}/messages/{message}`, deleteFollowup, open),
  route("download", "GET /attachments/{id}/{name}", download, open),
];

function getGateway({ world, bot }: Invocation): object {
  return {
    url: gatewayUrl(world),
    shards: 1,
    session_start_limit: {
      total: IDENTIFY_RATE.calls,
      remaining: Math.max(0, IDENTIFY_RATE.calls - bot.identifies),
      reset_after: IDENTIFY_RATE.perMs,
      max_concurrency: 1,
    },
  };
}

function download({ world, path, query }: Invocation): Uint8Array {
  const file = world.files.get(path.id);
  const live = world.now() < Number.parseInt(query.get("ex") ?? "", 16) * 1000;
  if (!file || !live) throw httpRefusal(404);
  return file.data;
}
