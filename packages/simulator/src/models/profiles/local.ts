// Servers that people run themselves. Much of what they refuse comes from a model's chat template.
import { chatCompletions } from "../apis/chat-completions.ts";
import * as rule from "../rules.ts";
import { published, reported } from "../rules.ts";
import type { ModelProfile } from "./profile.ts";

const IMAGES = /^image\//;

/** As in the templates of Gemma's and Mistral's models. */
const ROLES_ALTERNATE = rule.rolesAlternate(
  "Conversation roles must alternate user/assistant/user/assistant/...",
);

export const ollama: ModelProfile = {
  api: chatCompletions({ reasoning: "reasoning", ignoresToolChoice: true }),
  model: "qwen3",
  rules: [
    published(rule.argumentsAreObjects("invalid tool call arguments")),
    published(rule.filesMatch(IMAGES, "invalid message format")),
  ],
};

export const vllm: ModelProfile = {
  api: chatCompletions({
    reasoning: "reasoning",
    errorBody: ({ status, message }) => ({ object: "error", message, code: status }),
  }),
  model: "google/gemma-3-27b-it",
  callId: (count) => `chatcmpl-tool-${String(count).padStart(32, "0")}`,
  rules: [
    published(ROLES_ALTERNATE),
    reported(rule.argumentsAreObjects("Expecting value: line 1 column 1 (char 0)")),
    reported(rule.filesMatch(/^(image|audio)\//, "Unknown part type: file"), 501),
  ],
};

export const llamaCpp: ModelProfile = {
  api: chatCompletions({ reasoning: "reasoning_content" }),
  model: "ministral-3",
  rules: [
    published(ROLES_ALTERNATE, 500),
    reported(rule.argumentsAreObjects("Failed to parse tool call arguments as JSON"), 500),
    reported(rule.filesMatch(/^(image|audio)\//, "unsupported content[].type")),
  ],
  overflow: (tokens, limit) => ({
    message: `request (${tokens} tokens) exceeds the available context size (${limit} tokens), try increasing it`,
    code: "exceed_context_size_error",
  }),
};

export const lmStudio: ModelProfile = {
  api: chatCompletions({
    reasoning: "reasoning_content",
    errorBody: ({ message }) => ({ error: message }),
  }),
  model: "google/gemma-3-12b",
  rules: [
    published(ROLES_ALTERNATE),
    reported(({ tools }) =>
      tools.every(({ schema }) => "properties" in Object(schema))
        ? undefined
        : 'Required at "function.parameters.properties"',
    ),
    reported(
      rule.filesMatch(IMAGES, "'content' objects must have a 'type' of 'text' or 'image_url'."),
    ),
  ],
  overflow: (tokens, limit) => ({
    message: `Trying to keep the first ${tokens} tokens when context overflows. However, the model is loaded with context length of only ${limit} tokens.`,
  }),
};
