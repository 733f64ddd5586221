import type { User } from "../chat.ts";
import type { WebhookPost } from "../courier.ts";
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
import { RequestUrl } from "./request-url.ts";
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
  readonly signingSecret: string;
  /** Every request made to the Request URL. */
  readonly posts: readonly WebhookPost[];
  readonly teamId: string;
  readonly botUserId: string;
  /** How many sockets are taking events. */
  readonly sockets: number;
  dm(user?: User): SlackChat;
  /** A new public channel with the app in it. Every channel has threads. */
  group(options?: { readonly forum?: boolean }): SlackChat;
  /** Moves the app from Socket Mode to a Request URL. Rejects unless that answers the challenge. */
  setRequestUrl(url: string): Promise<void>;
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
  /** Accepts a revoked token again. Events from while the bot's was revoked never arrive. */
  restoreToken(which?: "bot" | "app"): void;
}

/**
 * Starts a strict Slack Web API and Socket Mode server on 127.0.0.1. Give Bolt its `token` and
 * `appToken`, and its `apiRoot` followed by `/api/` as `slackApiUrl`.
 */
export async function startSlack(options: SlackOptions = {}): Promise<SlackSimulator> {
  const workspace = new Workspace(options);
  const { sockets, courier, changes } = workspace;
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
    signingSecret: workspace.signingSecret,
    posts: courier.posts,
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
    idle: () =>
      workspace.outlet === sockets ? sockets.idle() : courier.changes.until(() => !courier.busy),
    onChange: (listener) => changes.subscribe(listener),
    async setRequestUrl(url) {
      const outlet = new RequestUrl(url, workspace);
      if (!(await outlet.verify())) throw new Error(`${url} did not answer the challenge.`);
      workspace.outlet = outlet;
    },
    dropSocket: () => sockets.drop(),
    refreshSocket: () => sockets.refresh(),
    loseAcks(count = 1) {
      sockets.acksToLose = count;
      courier.answersToLose = count;
    },
    removeScope(scope) {
      if (!workspace.scopes.delete(scope)) throw new Error(`The app has no scope called ${scope}.`);
    },
    revokeToken(which = "bot") {
      workspace.revoked.add(which);
      if (which === "app") sockets.shut();
    },
    restoreToken(which = "bot") {
      workspace.revoked.delete(which);
    },
    async close() {
      switchboard.close();
      courier.close();
      sockets.shut();
      await loopback.close();
    },
  };
}
