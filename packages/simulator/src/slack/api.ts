import type { Incoming, Reply } from "../loopback.ts";
import type { Attempt } from "../switchboard.ts";
import { BOT_USER } from "./app.ts";
import { feigned, Refusal } from "./errors.ts";
import { download, upload } from "./files.ts";
import { respond } from "./messages.ts";
import { METHODS } from "./methods.ts";
import type { Method } from "./methods.ts";
import { readParams } from "./params.ts";
import type { Params } from "./params.ts";
import type { RateLimits } from "./rates.ts";
import { expireStreams } from "./streaming.ts";
import type { Workspace } from "./workspace.ts";

/** What a path leads to. Uploads, downloads and responses have their own rules of access. */
interface Route {
  readonly name: string;
  readonly method?: Method;
  run(params: Params): Reply;
}

/** Turns an HTTP request into a call of the Web API, or of a URL that it gave out. */
export function toAttempt(request: Incoming, workspace: Workspace, rates: RateLimits): Attempt {
  const { token: given, ...params } = readParams(request);
  const token = request.headers.authorization?.replace(/^Bearer /, "") ?? given;
  const holder = (["bot", "app"] as const).find((kind) => workspace.tokens[kind] === token);
  const route = routeOf(request, workspace);
  const { method } = route;
  const chatId = params["channel"] ?? params["channel_id"];
  const call = {
    method: route.name,
    params,
    bot: holder ? BOT_USER.name : "",
    ...(typeof chatId === "string" && { chatId }),
  };
  const spending = { ...call, costs: method?.costs ?? [] };

  const admit = (): undefined => {
    if (!method) return;
    if (!token) throw new Refusal("not_authed");
    if (!holder) throw new Refusal("invalid_auth");
    if (workspace.revoked.has(holder)) throw new Refusal("token_revoked");
    if (holder !== (method.token ?? "bot")) throw new Refusal("not_allowed_token_type");
    if (method.scope) workspace.requireScope(method.scope);
    rates.check(spending);
  };

  const withScopes = (reply: Reply): Reply => {
    if (!method || !holder) return reply;
    const scopes = holder === "app" ? "connections:write" : [...workspace.scopes].join();
    return { ...reply, headers: { ...reply.headers, "x-oauth-scopes": scopes } };
  };

  const answer = <T>(step: () => T): T | Reply => {
    try {
      return step();
    } catch (error) {
      return withScopes(refuse(error));
    }
  };

  return {
    call,
    signal: request.signal,
    poll: false,
    screen: () => answer(admit),
    spend: () => rates.spend(spending),
    apply() {
      expireStreams(workspace);
      return answer(() => withScopes(route.run(params)));
    },
    feign(fault) {
      if (fault.type === "rate-limit") rates.close(spending, fault.retryAfterMs);
      return refuse(feigned(fault, route.name));
    },
  };
}

function routeOf(request: Incoming, workspace: Workspace): Route {
  const [, area, name = ""] = request.url.pathname.split("/");
  const method = area === "api" ? METHODS.get(name) : undefined;
  if (method) return { name, method, run: (params) => succeed(method.run(workspace, params)) };
  switch (area) {
    case "upload":
      return { name: "upload", run: () => upload(workspace, request, name) };
    case "files":
      return { name: "download", run: () => download(workspace, request, name) };
    case "actions":
      return { name: "response_url", run: (params) => succeed(respond(workspace, params, name)) };
    default: {
      const status = area === "api" ? 200 : 404;
      return {
        name: name || (area ?? ""),
        run: () => refuse(new Refusal("unknown_method", { status })),
      };
    }
  }
}

function succeed(result: object): Reply {
  return json(200, { ok: true, ...result });
}

/** A fault in the simulator itself shows up among the refused calls, where a test will see it. */
function refuse(thrown: unknown): Reply {
  const { message: error, particulars } =
    thrown instanceof Refusal
      ? thrown
      : new Refusal(`The simulator failed: ${String(thrown)}`, { status: 500 });
  const { status = 200, retryAfterSeconds, fields } = particulars;
  const headers = retryAfterSeconds ? { "retry-after": String(retryAfterSeconds) } : undefined;
  return { ...json(status, { ok: false, error, ...fields }, headers), error };
}

function json(status: number, body: object, headers?: Reply["headers"]): Reply {
  return {
    status,
    headers: { "content-type": "application/json; charset=utf-8", ...headers },
    body: JSON.stringify(body),
  };
}
