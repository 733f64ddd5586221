// The ways in which servers of Chat Completions depart from OpenAI's first form of it.
import type { Fallback } from "./adapt.ts";
import { type Fields, objectsIn, without } from "./fields.ts";
import { PLAIN_SCHEMAS } from "./plain-schemas.ts";
import { isReasoningField } from "./step-fields.ts";

/** The words in which validators refuse a field. */
const UNKNOWN_FIELD =
  /unsupported|not (supported|permitted|allowed)|unrecogni[sz]ed|unknown|unexpected|extra_forbidden/i;

/** What a request can do without, at its top, on the model's messages or on their tool calls. */
const OPTIONAL_FIELDS = [
  "stream_options",
  "tool_choice",
  "reasoning_content",
  "reasoning_details",
  "extra_content",
];

export const CHAT_FALLBACKS: readonly Fallback[] = [
  // OpenAI's reasoning models.
  {
    signs: [/max_tokens/, UNKNOWN_FIELD],
    edit: ({ max_tokens, ...body }) => ({ ...body, max_completion_tokens: max_tokens }),
  },
  // OpenAI's recent models reason beside tools only in its Responses API.
  {
    signs: [/tools with reasoning_effort are not supported/],
    edit: (body) => ({ ...body, reasoning_effort: "none" }),
  },
  ...OPTIONAL_FIELDS.map((name): Fallback => ({
    signs: [new RegExp(`\\b${name}\\b`), UNKNOWN_FIELD],
    edit: (body) =>
      withoutStepFields(
        without(body, (key) => key === name),
        (key) => key === name,
      ),
  })),
  // DeepSeek and Moonshot want it even where the model gave none, and Moonshot wants it not empty.
  {
    signs: [/reasoning_content/, /missing|passed back|required/i],
    edit: (body) =>
      withMessages(body, "assistant", (it) => ({
        ...it,
        reasoning_content: it.reasoning_content || " ",
      })),
  },
  // Claude behind a gateway, once the prompt before a step has changed.
  {
    signs: [/bound to a different conversation|invalid .?signature/i],
    isForOneRequest: true,
    edit: (body) => withoutStepFields(body, isReasoningField),
  },
  // A server that refuses a field which it wrote itself.
  {
    signs: [/reasoning|think|thought|signature|encrypted/i, UNKNOWN_FIELD],
    edit: (body) => withoutStepFields(body, isReasoningField),
  },
  // A server or chat template that takes text only as a string, even beside tool calls.
  {
    signs: [/content/, /\bnull\b|\bnil\b|NoneType|must be a string|valid string|required/i],
    edit: (body) => ({ ...body, messages: objectsIn(body.messages).map(withStringContent) }),
  },
  // Gemini, and gateways to it.
  { signs: [/\bname\b/i, /cannot be empty|required|missing/i], edit: withNamedResults },
  PLAIN_SCHEMAS,
];

function withMessages(body: Fields, role: string, edit: (message: Fields) => Fields): Fields {
  const messages = objectsIn(body.messages).map((it) => (it.role === role ? edit(it) : it));
  return { ...body, messages };
}

function withoutStepFields(body: Fields, isUnwanted: (key: string) => boolean): Fields {
  return withMessages(body, "assistant", (message) => {
    const calls = objectsIn(message.tool_calls).map((call) => without(call, isUnwanted));
    return { ...without(message, isUnwanted), tool_calls: calls.length > 0 ? calls : undefined };
  });
}

function withStringContent(message: Fields): Fields {
  const parts = objectsIn(message.content);
  if (typeof message.content === "string" || parts.some(({ type }) => type !== "text")) {
    return message;
  }
  return { ...message, content: parts.map(({ text }) => text).join("\n\n") };
}

function withNamedResults(body: Fields): Fields {
  const calls = objectsIn(body.messages).flatMap((message) => objectsIn(message.tool_calls));
  return withMessages(body, "tool", (result) => {
    const [called] = objectsIn([calls.find(({ id }) => id === result.tool_call_id)?.function]);
    return { ...result, name: called?.name };
  });
}
