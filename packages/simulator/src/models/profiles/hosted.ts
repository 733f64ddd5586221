// Other hosted services, which all speak Chat Completions.
import { chatCompletions } from "../apis/chat-completions.ts";
import * as rule from "../rules.ts";
import { assumed, published, reported } from "../rules.ts";
import { PREFIX_IS_UNCHANGED, THINKING_IS_UNCHANGED } from "./anthropic.ts";
import { CALLS_ARE_ANSWERED, OPENAI_FIELDS, USUAL_FIELDS } from "./openai.ts";
import type { ModelProfile } from "./profile.ts";

const IMAGES = /^image\//;
const NO_FILES = /^$/;

/** With a Claude model behind it. */
export const openRouter: ModelProfile = {
  api: chatCompletions({ reasoning: "reasoning_details" }),
  basePath: "/api/v1",
  model: "anthropic/claude-sonnet-5.5",
  rules: [
    assumed(CALLS_ARE_ANSWERED),
    published(THINKING_IS_UNCHANGED),
    assumed(PREFIX_IS_UNCHANGED),
  ],
  overflow: (tokens, limit) => ({
    message: `This endpoint's maximum context length is ${limit} tokens. However, you requested about ${tokens} tokens.`,
  }),
};

const REASONING_IS_MISSING =
  "The `reasoning_content` in the thinking mode must be passed back to the API.";

export const deepSeek: ModelProfile = {
  api: chatCompletions({ reasoning: "reasoning_content" }),
  model: "deepseek-v4-pro",
  rules: [
    assumed(CALLS_ARE_ANSWERED),
    published(rule.reasoningComesBack(REASONING_IS_MISSING)),
    // Even of a step that had none.
    reported(
      rule.noTurn((it) => it.calls?.length && it.reasoning === undefined, REASONING_IS_MISSING),
    ),
    reported(
      rule.noTurn(
        ({ role }, before) => role !== "tool" && role === before.at(-1)?.role,
        "The model does not support successive user or assistant messages.",
      ),
    ),
    reported(
      rule.filesMatch(
        NO_FILES,
        "Failed to deserialize the JSON body into the target type: unknown variant `image_url`, expected `text`",
      ),
    ),
  ],
};

export const mistral: ModelProfile = {
  api: chatCompletions({
    reasoning: "content",
    errorBody: ({ status, message }) =>
      status === 422
        ? { detail: JSON.parse(message) as unknown }
        : { object: "error", message, type: "invalid_request_error" },
  }),
  model: "magistral-medium-latest",
  callId: (count) => `c${String(count).padStart(8, "0")}`,
  rules: [
    reported(
      rule.onlyFields({ top: `${USUAL_FIELDS} random_seed reasoning_effort` }, (path) =>
        JSON.stringify([
          {
            type: "extra_forbidden",
            loc: ["body", ...path],
            msg: "Extra inputs are not permitted",
          },
        ]),
      ),
      422,
    ),
    published(rule.callsAreAnswered("Not the same number of function calls and responses")),
    published(
      rule.callIdsMatch(/^[a-z\d]{9}$/i, "Tool call id must be a-z, A-Z, 0-9, with a length of 9."),
    ),
    published(
      rule.noTurn(
        ({ role }, before) => role === "user" && before.at(-1)?.role === "tool",
        "Unexpected role 'user' after role 'tool'",
      ),
    ),
    published(rule.endsWithUserOrTool("Expected last role User or Tool but got assistant")),
    published(rule.noEmptyTurn("Assistant message must have either content or tool_calls.")),
  ],
  overflow: (tokens, limit) => ({
    message: `Prompt contains ${tokens} tokens, too large for model with ${limit} maximum context length`,
  }),
};

const FIELDS_WITH_REASONING = { top: `${OPENAI_FIELDS} stream_options`, message: "reasoning" };

const tooLong: ModelProfile["overflow"] = () => ({
  message: "Please reduce the length of the messages or completion.",
  code: "context_length_exceeded",
});

export const groq: ModelProfile = {
  api: chatCompletions({ reasoning: "reasoning" }),
  basePath: "/openai/v1",
  model: "openai/gpt-oss-120b",
  rules: [
    assumed(CALLS_ARE_ANSWERED),
    reported(
      rule.onlyFields(FIELDS_WITH_REASONING, (path) => `property '${path.at(-1)}' is unsupported`),
    ),
    reported(rule.filesMatch(NO_FILES, "messages[0].content must be a string")),
  ],
  overflow: tooLong,
};

export const cerebras: ModelProfile = {
  api: chatCompletions({
    reasoning: "reasoning",
    errorBody: ({ message, code }) => ({ message, type: "invalid_request_error", code }),
  }),
  model: "gpt-oss-120b",
  rules: [
    assumed(CALLS_ARE_ANSWERED),
    reported(
      rule.onlyFields(
        FIELDS_WITH_REASONING,
        (path) => `${path.join(".")}: property '${path.join(".")}' is unsupported`,
      ),
    ),
  ],
  overflow: tooLong,
};

export const xai: ModelProfile = {
  api: chatCompletions({
    reasoning: "reasoning_content",
    errorBody: ({ message }) => ({ code: "Client specified an invalid argument", error: message }),
  }),
  model: "grok-4",
  rules: [
    assumed(rule.noEmptyTurn("An empty message was provided.")),
    reported(
      rule.noKeyword(
        (keyword) => /^(min|max)(Length|Items|Contains)$/.test(keyword),
        () => "Invalid arguments passed to the model.",
      ),
    ),
  ],
  overflow: (tokens, limit) => ({
    message: `This model's maximum prompt length is ${limit} but the request contains ${tokens} tokens.`,
  }),
};

export const moonshot: ModelProfile = {
  api: chatCompletions({ reasoning: "reasoning_content" }),
  model: "kimi-k2.5",
  callId: (count) => `functions.tool:${count}`,
  rules: [
    assumed(CALLS_ARE_ANSWERED),
    reported(
      rule.noTurn(
        ({ calls, reasoning }) => calls?.length && !reasoning,
        "thinking is enabled but reasoning_content is missing in assistant tool call message",
      ),
    ),
    reported(rule.noEmptyTurn("the message with role 'assistant' must not be empty")),
    reported(rule.filesMatch(IMAGES, "invalid part type: file")),
  ],
  overflow: (_, limit) => ({ message: `Your request exceeded model token limit: ${limit}` }),
};

export const together: ModelProfile = {
  api: chatCompletions({ reasoning: "reasoning" }),
  model: "openai/gpt-oss-120b",
  rules: [
    assumed(rule.argumentsAreObjects("Input validation error")),
    assumed(rule.filesMatch(IMAGES, "Input validation error")),
  ],
};
