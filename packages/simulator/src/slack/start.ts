import type { User } from "../chat.ts";
import { listen } from "../loopback.ts";
import type { Simulator } from "../simulator.ts";
import { Switchboard } from "../switchboard.ts";
import { toAttempt } from "./api.ts";
import { BOT_USER, TEAM_ID } from "./app.ts";
import { chatAt } from "./chat.ts";
import type { SlackChat } from "./chat.ts";
import { resolveLimits } from "./limits.ts";
import type { LimitsChoice } from "./limits.ts";
import { RateLimits } from "./rates.ts";
import { Workspace } from "./workspace.ts";
import type { Installation } from "./workspace.ts";

/** Settings for {@link startSlack}. */
export interface SlackOptions extends Installation {
  /** Rate limits: `published` (the default), `none`, or changes to `published`. */
  readonly limits?: LimitsChoice;
}

/** A Slack workspace with one app in it. */
export interface SlackSimulator extends Simulator {
  readonly appToken: string;
  readonly teamId: string;
  readonly botUserId: string;
  /** How many sockets are taking events. */
  readonly sockets: number;
  dm(user?: User): SlackChat;
  /** A new public channel with the app in it. Every channel has threads. */
  group(options?: { readonly forum?: boolean }): SlackChat;
  /** Cuts the app's sockets without warning. Events wait until it is back. */
  dropSocket(): void;
  /** Asks the app to replace its sockets, as Slack does every few hours. */
  refreshSocket(): void;
  /** Loses the next acknowledgements, so that their events are retried under the same id. */
  loseAcks(count?: number): void;
  /** Takes away a scope, with the methods and events that need it. */
  removeScope(scope: string): void;
  /** Makes every call with a token fail with `token_revoked`. The default is the bot's. */
  revokeToken(which?: "bot" | "app"): void;
}

/**
 * Starts a strict Slack Web API and Socket Mode server on 127.0.0.1. Give Bolt its `token` and
 * `appToken`, and its `apiRoot` followed by `/api/` as `slackApiUrl`.
 */
export async function startSlack(options: SlackOptions = {}): Promise<SlackSimulator> {
  const workspace = new Workspace(options);
  const { sockets, changes } = workspace;
  const rates = new RateLimits(resolveLimits(options.limits), workspace.now);
  const switchboard = new Switchboard(options, changes);
  const loopback = await listen(
    options.port ?? 0,
    (request) => switchboard.connect(toAttempt(request, workspace, rates)),
    (socket, url) => {
      sockets.accept(socket, url);
      changes.announce();
    },
  );
  workspace.origin = loopback.url;

  const open = (type: "im" | "channel", user?: User): SlackChat =>
    chatAt({ workspace, room: workspace.room(type, workspace.person(user)), threadTs: undefined });

  return {
    apiRoot: loopback.url,
    token: workspace.tokens.bot,
    appToken: workspace.tokens.app,
    teamId: TEAM_ID,
    botUserId: BOT_USER.id,
    calls: switchboard.calls,
    get held() {
      return switchboard.held;
    },
    get sockets() {
      return sockets.count;
    },
    dm: (user) => open("im", user),
    group: () => open("channel"),
    refused: () => switchboard.refused(),
    inject: (match, fault) => switchboard.faults.add(match, fault),
    idle: () => sockets.idle(),
    onChange: (listener) => changes.subscribe(listener),
    dropSocket: () => sockets.drop(),
    refreshSocket: () => sockets.refresh(),
    loseAcks(count = 1) {
      sockets.acksToLose = count;
    },
    removeScope(scope) {
      if (!workspace.scopes.delete(scope)) throw new Error(`The app has no scope called ${scope}.`);
    },
    revokeToken(which = "bot") {
      workspace.revoked.add(which);
      if (which === "app") sockets.shut();
    },
    async close() {
      switchboard.close();
      sockets.shut();
      await loopback.close();
    },
  };
}
