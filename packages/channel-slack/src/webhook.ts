import { createHash } from "node:crypto";
import { isValidSlackRequest } from "@slack/bolt";
import type { Webhook, WebhookRequest, WebhookVerdict } from "@underway/delivery/channel";
import { z } from "zod";
import type { Account } from "./account.ts";
import { toMessage, toOpened, toPress, toStop } from "./inbound.ts";

/** How far from our clock a request's own time may be, as Slack advises. */
const WINDOW_MS = 5 * 60_000;

const bodySchema = z.looseObject({
  type: z.string(),
  event_id: z.string().optional(),
  challenge: z.string().optional(),
  authorizations: z
    .array(z.looseObject({ user_id: z.string(), is_bot: z.boolean() }))
    .optional()
    .catch(undefined),
});

/** One URL takes both events and presses. */
export function webhook({ webhookUrl, signingSecret }: Account): Webhook | undefined {
  if (webhookUrl === undefined || signingSecret === undefined) return undefined;
  return {
    url: webhookUrl,
    verify(request) {
      const reason = whyRefused(request, signingSecret);
      return reason === undefined ? read(request) : { type: "refuse", status: 401, reason };
    },
  };
}

/** The reason to refuse the request, or `undefined` if Slack signed it and has just sent it. */
function whyRefused(
  { headers, body, receivedAt }: WebhookRequest,
  secret: string,
): string | undefined {
  const timestamp = Number(headers.get("x-slack-request-timestamp"));
  const isSigned = isValidSlackRequest({
    signingSecret: secret,
    body: new TextDecoder().decode(body),
    headers: {
      "x-slack-signature": headers.get("x-slack-signature") ?? "",
      "x-slack-request-timestamp": timestamp,
    },
    // The time is checked below: Bolt accepts one in the future, and would not say what was wrong.
    nowMilliseconds: timestamp * 1000,
  });
  if (!isSigned) return "it is not signed with the signingSecret";
  const isFresh = Math.abs(receivedAt - timestamp * 1000) <= WINDOW_MS;
  return isFresh ? undefined : "its time is more than five minutes from this machine's clock";
}

function read({ headers, body }: WebhookRequest): WebhookVerdict {
  const parsed = parse(new TextDecoder().decode(body));
  if (!parsed) return { type: "refuse", status: 400, reason: "it is neither an event nor a press" };
  // `token` is the app's old verification token, a secret that the store has no need of.
  const { token: _token, ...payload } = parsed;
  if (payload.type === "url_verification") return { type: "answer", body: payload.challenge };
  // Most events only echo the bot's own writes.
  const botUser = payload.authorizations?.find(({ is_bot }) => is_bot)?.user_id;
  if (!(toMessage(payload, botUser) ?? toPress(payload) ?? toStop(payload) ?? toOpened(payload))) {
    return { type: "answer" };
  }
  const id = payload.event_id ?? createHash("sha256").update(body).digest("hex");
  return { type: "accept", id, payload, mayRepeat: headers.has("x-slack-retry-num") };
}

/** An event is JSON, and a press is a form with JSON in one field. */
function parse(text: string): z.output<typeof bodySchema> | undefined {
  const json = text.trimStart().startsWith("{") ? text : new URLSearchParams(text).get("payload");
  try {
    return bodySchema.parse(JSON.parse(json ?? ""));
  } catch {
    return undefined;
  }
}
