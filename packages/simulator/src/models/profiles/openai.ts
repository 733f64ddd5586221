import { chatCompletions } from "../apis/chat-completions.ts";
import { type Item, responses } from "../apis/responses.ts";
import * as rule from "../rules.ts";
import { published, reported } from "../rules.ts";
import type { ModelProfile } from "./profile.ts";

/** The settings that nearly every server of Chat Completions knows. */
export const USUAL_FIELDS = "max_tokens temperature top_p stop parallel_tool_calls response_format";
export const OPENAI_FIELDS = `${USUAL_FIELDS} max_completion_tokens reasoning_effort seed user service_tier`;

export const CALLS_ARE_ANSWERED = rule.callsAreAnswered(
  "An assistant message with 'tool_calls' must be followed by tool messages responding to each 'tool_call_id'.",
);

const TOOL_RULES = [
  published(rule.toolNamesMatch(/^[\w-]{1,64}$/, "Invalid 'tools[0].function.name'.")),
  reported(
    rule.noKeyword(
      (keyword, { type, items }) => keyword === "type" && type === "array" && !items,
      () => "Invalid schema for function: array schema missing items.",
    ),
  ),
];

const CHAT_RULES = [
  ...TOOL_RULES,
  reported(CALLS_ARE_ANSWERED),
  reported(rule.callIdsMatch(/^.{1,40}$/, "Invalid 'tool_calls[0].id': string too long.")),
  published(
    rule.noField(
      "max_tokens",
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
    ),
  ),
  reported(({ body, tools }) =>
    "tool_choice" in body && tools.length === 0
      ? "Invalid value for 'tool_choice': 'tool_choice' is only allowed when 'tools' are specified."
      : undefined,
  ),
];

function unrecognized(path: readonly (string | number)[]): string {
  return `Unrecognized request argument supplied: ${path.at(-1)}`;
}

export const openAiChat: ModelProfile = {
  api: chatCompletions(),
  model: "gpt-5.6",
  rules: [
    ...CHAT_RULES,
    reported(({ body, tools }) =>
      tools.length > 0 && body.reasoning_effort !== "none"
        ? "Function tools with reasoning_effort are not supported in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'."
        : undefined,
    ),
    reported(rule.onlyFields({ top: `${OPENAI_FIELDS} stream_options store` }, unrecognized)),
  ],
};

/** With one of the API versions that have no `stream_options`. */
export const azure: ModelProfile = {
  api: chatCompletions(),
  basePath: "/openai/v1",
  model: "my-deployment",
  rules: [...CHAT_RULES, reported(rule.onlyFields({ top: OPENAI_FIELDS }, unrecognized))],
};

/** For an organisation of which OpenAI stores nothing. */
export const openAiResponses: ModelProfile = {
  api: responses,
  model: "gpt-5",
  rules: [
    ...TOOL_RULES,
    reported(rule.callsAreAnswered("No tool output found for function call.")),
    reported(({ body }) => {
      const stored = (body.input as Item[]).find(
        (it) => it.type === "item_reference" || (it.type === "reasoning" && !it.encrypted_content),
      );
      return stored && `Item with id '${stored.id}' not found. Items are not persisted.`;
    }, 404),
    reported(
      rule.noTurn(
        (turn, _, step) => step?.reasoning && turn.signature !== step.signature,
        "Item of type 'function_call' was provided without its required 'reasoning' item.",
      ),
    ),
  ],
  overflow: () => ({
    message: "Your input exceeds the context window of this model.",
    code: "context_length_exceeded",
  }),
};
