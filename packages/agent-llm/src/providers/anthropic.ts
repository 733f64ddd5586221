import { createAnthropic } from "@ai-sdk/anthropic";
import type { Model } from "../loop/model.ts";
import { adapting, type Fallback } from "./adapt.ts";
import { editCalls } from "../loop/edit-calls.ts";
import { type Fields, isFields, objectsIn, without } from "./fields.ts";
import { PLAIN_SCHEMAS } from "./plain-schemas.ts";
import { type Connection, type Message, type ProviderOptions, withDefaults } from "./provider.ts";

/** Each step of a run sends all the earlier ones again, and a cached token costs a tenth. */
const DEFAULTS = { cacheControl: { type: "ephemeral" } };

/** Other servers speak this API too, and know less of it. */
const FALLBACKS: readonly Fallback[] = [
  // Where the block cannot be dropped by the server. This comes first, as it names `block_binding`.
  {
    signs: [/bound to a different conversation/],
    isForOneRequest: true,
    edit: (body) => ({ ...body, messages: objectsIn(body.messages).map(withoutThinking) }),
  },
  { signs: [/binding|thinking\W+type|beta/i], edit: withoutBlockBinding },
  { signs: [/cache_control/], edit: (body) => without(body, (key) => key === "cache_control") },
  PLAIN_SCHEMAS,
];

export function createModel({ model, options, fetch, ...server }: Connection): Model {
  const provider = createAnthropic({ ...server, fetch: adapting(fetch, FALLBACKS) });
  const usual = withDefaults(options, DEFAULTS);
  return editCalls(provider(model), ({ prompt }) => ({
    prompt: prompt.map(withoutBlankText),
    providerOptions: { anthropic: prompt.some(hasReasoning) ? withBlockBinding(usual) : usual },
  }));
}

function hasReasoning({ role, content }: Message): boolean {
  return role === "assistant" && content.some(({ type }) => type === "reasoning");
}

/** Claude may write a blank line before a call, and refuses to be sent one. */
function withoutBlankText(message: Message): Message {
  if (message.role !== "assistant") return message;
  const content = message.content.filter((part) => part.type !== "text" || part.text.trim());
  return { ...message, content };
}

/**
 * Recent models refuse a thinking block if anything before it has changed, as it has after trimming
 * and on the last step. This has them drop the block instead. Only adaptive thinking allows it.
 */
function withBlockBinding(options: ProviderOptions): ProviderOptions {
  const thinking = (options.thinking ?? {}) as ProviderOptions;
  if ((thinking.type ?? "adaptive") !== "adaptive") return options;
  const blockBinding = { prefixMismatchBehavior: "drop_block" };
  return { ...options, thinking: { blockBinding, ...thinking } };
}

function withoutBlockBinding(body: Fields, headers: Headers): Fields {
  if (!isFields(body.thinking)) return body;
  const betas = (headers.get("anthropic-beta") ?? "").split(",");
  const others = betas.filter((beta) => !beta.includes("thinking-binding")).join(",");
  if (others) headers.set("anthropic-beta", others);
  else headers.delete("anthropic-beta");
  const thinking = without(body.thinking, (key) => key === "block_binding");
  return { ...body, thinking: thinking.type ? thinking : undefined };
}

function withoutThinking(message: Fields): Fields {
  if (message.role !== "assistant") return message;
  const isThinking = ({ type }: Fields): boolean =>
    type === "thinking" || type === "redacted_thinking";
  return { ...message, content: objectsIn(message.content).filter((it) => !isThinking(it)) };
}
