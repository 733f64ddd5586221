import { isDeepStrictEqual } from "node:util";
import { type Message, messages } from "../apis/messages.ts";
import { partsOf } from "../apis/wire.ts";
import type { ModelPrompt, Turn } from "../exchange.ts";
import * as rule from "../rules.ts";
import { type Check, published, reported } from "../rules.ts";
import type { ModelProfile } from "./profile.ts";

const BINDING_BETA = "thinking-binding-controls-2026-08-01";

interface Thinking {
  readonly type?: string;
  readonly block_binding?: { readonly prefix_mismatch_behavior: string };
}

function thinkingOf({ body }: ModelPrompt): Thinking {
  return body.thinking ?? {};
}

function prefixOf({ system, tools }: ModelPrompt, turns: readonly Turn[]): unknown {
  return [system, tools, turns.map(({ role, text, calls }) => [role, text, calls])];
}

export const THINKING_IS_UNCHANGED = rule.noTurn(
  ({ reasoning, signature }, _, step) =>
    step &&
    reasoning !== undefined &&
    (reasoning !== step.reasoning || signature !== step.signature),
  "Invalid `signature` in `thinking` block",
);

/** A thinking block holds only after the system prompt, tools and turns that it was written after. */
export const PREFIX_IS_UNCHANGED: Check = (prompt, stepOf) => {
  if (thinkingOf(prompt).block_binding?.prefix_mismatch_behavior === "drop_block") return undefined;
  return rule.noTurn(
    (turn, before, step) =>
      step &&
      turn.signature &&
      !isDeepStrictEqual(prefixOf(prompt, before), prefixOf(step.prompt, step.prompt.turns)),
    'Invalid `signature` in `thinking` block. The block is bound to a different conversation. Remove the block, or set `thinking.block_binding.prefix_mismatch_behavior` to "drop_block".',
  )(prompt, stepOf);
};

export const anthropic: ModelProfile = {
  api: messages,
  model: "claude-sonnet-5-5",
  callId: (count) => `toolu_${count}`,
  rules: [
    published(({ maxOutputTokens }) =>
      maxOutputTokens ? undefined : "max_tokens: Field required",
    ),
    published(
      rule.callsAreAnswered(
        "`tool_use` ids were found without `tool_result` blocks immediately after",
      ),
    ),
    published(rule.toolNamesMatch(/^[\w-]{1,128}$/, "tools.0.name: String should match pattern")),
    reported(rule.callIdsMatch(/^[\w-]+$/, "tool_use.id: String should match pattern")),
    published(rule.argumentsAreObjects("tool_use.input: Input should be a valid dictionary")),
    published(rule.endsWithUserOrTool("This model does not support assistant message prefill.")),
    reported(rule.noEmptyTurn("messages: all messages must have non-empty content")),
    reported(({ body }) =>
      (body.messages as Message[])
        .flatMap(({ content }) => partsOf(content))
        .some(({ text }) => text?.trim() === "")
        ? "messages: text content blocks must contain non-whitespace text"
        : undefined,
    ),
    published((prompt) => {
      const { type = "adaptive", block_binding: binding } = thinkingOf(prompt);
      const isAllowed =
        type === "adaptive" && prompt.headers["anthropic-beta"]?.includes(BINDING_BETA);
      return binding && !isAllowed
        ? "thinking.block_binding: Extra inputs are not permitted"
        : undefined;
    }),
    published(THINKING_IS_UNCHANGED),
    published(PREFIX_IS_UNCHANGED),
  ],
  overflow: (tokens, limit) => ({
    message: `prompt is too long: ${tokens} tokens > ${limit} maximum`,
  }),
};
