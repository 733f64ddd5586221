import type { ModelApi, ModelError, Step, Turn } from "../exchange.ts";
import { argumentsOf, type Content, event, partsOf, textOf, textsOf } from "./wire.ts";

interface Block {
  readonly type: string;
  readonly text?: string;
  readonly thinking?: string;
  readonly signature?: string;
  readonly id?: string;
  readonly name?: string;
  readonly input?: object;
  readonly tool_use_id?: string;
  readonly content?: Content<Block>;
  readonly source?: { readonly media_type: string };
}

export interface Message {
  readonly role: "user" | "assistant";
  readonly content: Content<Block>;
}

interface Body {
  readonly model: string;
  readonly system?: Content<Block>;
  readonly messages: readonly Message[];
  readonly tools?: readonly { name: string; input_schema: unknown }[];
  readonly tool_choice?: { readonly type: string };
  readonly max_tokens?: number;
}

const STOP_REASONS: Readonly<Record<string, string>> = { stop: "end_turn", length: "max_tokens" };

function errorBody({ message, code = "invalid_request_error" }: ModelError): object {
  return { type: "error", error: { type: code, message } };
}

/** Anthropic's Messages API. */
export const messages: ModelApi = {
  path: /^\/messages$/,

  read(body) {
    const { model, system, tools = [], ...rest } = body as Body;
    return {
      model,
      system: textOf(system),
      turns: rest.messages.flatMap(turnsOf),
      tools: tools.map(({ name, input_schema: schema }) => ({ name, schema })),
      forbidsTools: rest.tool_choice?.type === "none",
      maxOutputTokens: rest.max_tokens,
    };
  },

  write(step) {
    const { prompt, calls, finish = calls.length > 0 ? "tool_use" : "stop" } = step;
    const usage = { input_tokens: step.inputTokens, output_tokens: 0 };
    const message = { id: "msg_1", role: "assistant", model: prompt.model, content: [], usage };
    const content = [event("message_start", { message })];
    const ending: string[] = [];
    for (const [index, [content_block, ...deltas]] of blocksOf(step).entries()) {
      content.push(
        ...ending.splice(0),
        event("content_block_start", { index, content_block }),
        ...deltas.map((delta) => event("content_block_delta", { index, delta })),
      );
      ending.push(event("content_block_stop", { index }));
    }
    const delta = { stop_reason: STOP_REASONS[finish] ?? finish, stop_sequence: null };
    ending.push(
      event("message_delta", { delta, usage: { output_tokens: step.outputTokens } }),
      event("message_stop"),
    );
    return { content, ending };
  },

  errorBody,
  errorEvent: (error) => event("error", errorBody(error)),
};

function turnsOf({ role, content }: Message): Turn[] {
  const blocks = partsOf(content);
  const ofType = (type: string): Block[] => blocks.filter((block) => block.type === type);
  const results = ofType("tool_result").map((block): Turn => ({
    role: "tool",
    text: textOf(block.content),
    files: partsOf(block.content).flatMap(({ source }) => source?.media_type ?? []),
    callId: block.tool_use_id,
  }));
  if (results.length > 0 && results.length === blocks.length) return results;
  const turn: Turn = {
    role,
    text: textOf(content),
    files: blocks.flatMap(({ source }) => source?.media_type ?? []),
    calls: ofType("tool_use").map(({ id = "", name = "", input = "" }) => ({
      id,
      name,
      args: input,
    })),
    reasoning: blocks[0]?.thinking,
    signature: blocks[0]?.signature,
  };
  return blocks[0]?.type === "tool_result" ? [...results, turn] : [turn, ...results];
}

/** Each block's start, and then its deltas. */
function blocksOf({ pieces, reasoning, signature, calls }: Step): object[][] {
  const thinking = [
    { type: "thinking", thinking: "" },
    { type: "thinking_delta", thinking: reasoning },
    { type: "signature_delta", signature },
  ];
  const texts = textsOf(pieces).map((text) => ({ type: "text_delta", text }));
  return [
    ...(reasoning ? [thinking] : []),
    ...(texts.length > 0 ? [[{ type: "text", text: "" }, ...texts]] : []),
    ...calls.map((call) => [
      { type: "tool_use", id: call.id, name: call.name, input: {} },
      { type: "input_json_delta", partial_json: argumentsOf(call) },
    ]),
  ];
}
