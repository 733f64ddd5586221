import type { Incoming, Reply } from "../loopback.ts";
import type { Attempt } from "../switchboard.ts";
import { readBody } from "./body.ts";
import type { Buckets, Spending } from "./buckets.ts";
import { feigned, httpRefusal, Refusal } from "./errors.ts";
import { OLD_MESSAGE_MS } from "./limits.ts";
import { ROUTES } from "./routes.ts";
import type { Invocation, World } from "./world.ts";

const JSON_TYPE = { "content-type": "application/json" };

/** Turns an HTTP request into a call of Discord's API. */
export function toAttempt(request: Incoming, world: World, buckets: Buckets): Attempt {
  const { verb, url, headers, signal } = request;
  const onPath = ROUTES.filter(({ pattern }) => pattern.test(url.pathname));
  const route = onPath.find((each) => each.verb === verb);
  const groups = route?.pattern.exec(url.pathname)?.groups;
  const path = { channel: "", message: "", id: "", token: "", command: "", emoji: "", ...groups };
  const interaction = world.interactions.get(path.token);
  const bot =
    interaction?.bot ?? world.bots.find(({ token }) => headers.authorization === `Bot ${token}`);
  const read = caught(() => readBody(request));
  const { body, files } = read instanceof Refusal ? { body: {}, files: [] } : read;
  const invocation = {
    world,
    bot: bot ?? world.bots[0],
    path,
    query: url.searchParams,
    body,
    files,
  };

  const room = interaction?.room ?? world.rooms.get(path.channel);
  const chatId = room?.thread?.parent.id ?? room?.id ?? path.channel;
  const call = {
    method: route?.name ?? `${verb} ${url.pathname}`,
    params: {
      ...body,
      ...(path.channel && { channel_id: path.channel }),
      ...(path.message && { message_id: path.message }),
    },
    bot: bot?.username ?? "",
    ...(chatId && { chatId }),
  };
  const spending: Spending = {
    bot: call.bot,
    method: call.method,
    channel: path.channel || path.token,
    global: !route?.open,
    bucket: route?.bucket,
    hidden: hiddenLimit(call.method, invocation),
  };

  const reply = (result: object | undefined): Reply => {
    const answer = toReply(result);
    return { ...answer, headers: { ...buckets.headers(spending), ...answer.headers } };
  };

  return {
    call,
    signal,
    poll: false,
    screen() {
      if (!route) return toReply(httpRefusal(onPath.length > 0 ? 405 : 404));
      if (!route.open && (!bot || bot.revoked)) return toReply(httpRefusal(401));
      const refusal = caught(() => buckets.check(spending)) ?? read;
      return refusal instanceof Refusal ? reply(refusal) : undefined;
    },
    spend: () => buckets.spend(spending),
    apply: () => reply(caught(() => route?.run(invocation))),
    feign(fault) {
      if (fault.type === "rate-limit") buckets.close(spending, fault.retryAfterMs);
      return fault.type === "server-error" ? toReply(feigned(fault)) : reply(feigned(fault));
    },
  };
}

function hiddenLimit(method: string, { world, path, body }: Invocation): Spending["hidden"] {
  const room = world.rooms.get(path.channel);
  if (method === "modifyChannel" && "name" in body && body["name"] !== room?.name) return "rename";
  const post = method === "editMessage" ? room?.posts.get(path.message) : undefined;
  return post && world.now() - post.sentAt > OLD_MESSAGE_MS ? "oldEdit" : undefined;
}

/** A fault in the simulator itself shows up among the refused calls, where a test will see it. */
function caught<T>(step: () => T): T | Refusal {
  try {
    return step();
  } catch (error) {
    if (error instanceof Refusal) return error;
    const message = `The simulator failed: ${String(error)}`;
    return new Refusal(500, message, { code: 0, message });
  }
}

function toReply(result: object | undefined): Reply {
  if (result === undefined) return { status: 204, headers: {}, body: "" };
  if (result instanceof Uint8Array) {
    return { status: 200, headers: { "content-type": "application/octet-stream" }, body: result };
  }
  if (result instanceof Refusal) {
    const { status, headers, body, message: error } = result;
    return { status, headers: { ...JSON_TYPE, ...headers }, body: JSON.stringify(body), error };
  }
  return { status: 200, headers: JSON_TYPE, body: JSON.stringify(result) };
}
