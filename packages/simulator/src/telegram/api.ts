import type { Incoming, Reply } from "../loopback.ts";
import type { Attempt } from "../switchboard.ts";
import { feigned, Refusal } from "./errors.ts";
import { download } from "./files.ts";
import type { FloodControl } from "./flood.ts";
import { findMethod } from "./methods.ts";
import type { Method } from "./methods.ts";
import { Params, readParams } from "./params.ts";
import type { Invocation, World } from "./world.ts";

const JSON_TYPE = { "content-type": "application/json" };

/** A bot stops polling at these codes, so `idle` must stop waiting for it. */
const FATAL_TO_POLLING = new Set([401, 409]);

/** Turns an HTTP request into a call of the Bot API. */
export function toAttempt(request: Incoming, world: World, flood: FloodControl): Attempt {
  const { signal, url } = request;
  const [, file, token, path = ""] = /^(\/file)?\/bot([^/]+)\/(.*)$/.exec(url.pathname) ?? [];
  const bot = world.bots.find((each) => each.token === token?.replace(/%3A/i, ":"));
  const method = file ? downloadOf(path) : findMethod(path);
  const read = caught(() => readParams(request));
  const params = read instanceof Refusal ? new Params({}) : read;
  const chatId = params.values["chat_id"];
  const call = {
    method: method?.name ?? path,
    params: params.values,
    bot: bot?.username ?? "",
    ...((typeof chatId === "string" || typeof chatId === "number") && { chatId: String(chatId) }),
  };
  const poll = call.method === "getUpdates";
  const spending = { ...call, cost: method?.cost ?? "free" };

  const resolve = (): { run: Method["run"]; invocation: Invocation } => {
    if (token === undefined) throw new Refusal(404, "Not Found");
    if (!bot) throw new Refusal(401, "Unauthorized: invalid token specified");
    if (bot.revoked) throw new Refusal(401, "Unauthorized");
    if (!method) throw new Refusal(404, "Not Found: method not found");
    if (read instanceof Refusal) throw read;
    return { run: method.run, invocation: { world, bot, params, signal } };
  };

  return {
    call,
    signal,
    poll,
    screen() {
      const refusal = caught(() => {
        resolve();
        flood.check(spending);
      });
      return refusal instanceof Refusal ? refuse(refusal) : undefined;
    },
    spend: () => flood.spend(spending),
    async apply() {
      try {
        const { run, invocation } = resolve();
        return succeed(await run(invocation));
      } catch (error) {
        return refuse(asRefusal(error));
      }
    },
    feign(fault) {
      if (fault.type === "rate-limit") flood.close(spending, fault.retryAfterMs);
      const refusal = feigned(fault, call);
      if (poll && FATAL_TO_POLLING.has(refusal.code)) bot?.updates.setListening(false);
      return refuse(refusal);
    },
  };
}

function downloadOf(path: string): Method {
  return {
    name: "download",
    cost: "free",
    run: ({ bot, world }) => download(bot, path, world.now()),
  };
}

function caught<T>(step: () => T): T | Refusal {
  try {
    return step();
  } catch (error) {
    return asRefusal(error);
  }
}

/** A fault in the simulator itself shows up among the refused calls, where a test will see it. */
function asRefusal(error: unknown): Refusal {
  return error instanceof Refusal
    ? error
    : new Refusal(500, `The simulator failed: ${String(error)}`);
}

function succeed(result: unknown): Reply {
  return result instanceof Uint8Array
    ? { status: 200, headers: { "content-type": "application/octet-stream" }, body: result }
    : { status: 200, headers: JSON_TYPE, body: JSON.stringify({ ok: true, result }) };
}

function refuse({ code, message, parameters }: Refusal): Reply {
  const seconds = parameters?.retry_after;
  return {
    status: code,
    headers: { ...JSON_TYPE, ...(seconds && { "retry-after": String(seconds) }) },
    body: JSON.stringify({ ok: false, error_code: code, description: message, parameters }),
    error: message,
  };
}
