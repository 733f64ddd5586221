import type { Fields, ModelApi, ModelError, Step, Turn } from "../exchange.ts";
import { argumentsOf, type Content, data, mediaTypesOf, partsOf, textOf } from "./wire.ts";

/** How one server's Chat Completions differ from OpenAI's. */
interface Dialect {
  /** The field that holds reasoning. `content` means chunks of the type `thinking` in it. */
  readonly reasoning?: "reasoning" | "reasoning_content" | "reasoning_details" | "content";
  /** A step's first call carries a signature, as Gemini's does. */
  readonly signsCalls?: boolean;
  /** Each call comes in one delta with no `index`, and the step finishes with `stop`. */
  readonly sendsWholeCalls?: boolean;
  readonly ignoresToolChoice?: boolean;
  readonly errorBody?: (error: ModelError) => unknown;
}

interface Part {
  readonly text?: string;
  readonly thinking?: Content<Part>;
  readonly image_url?: { readonly url: string };
  readonly file?: { readonly file_data: string };
  readonly input_audio?: { readonly format: string };
}

export interface ChatMessage {
  readonly role: Turn["role"] | "system" | "developer";
  readonly content?: Content<Part>;
  readonly tool_call_id?: string;
  readonly tool_calls?: readonly {
    readonly id: string;
    readonly function: { readonly name: string; readonly arguments: string };
    readonly extra_content?: { readonly google?: { readonly thought_signature?: string } };
  }[];
  readonly reasoning?: string;
  readonly reasoning_content?: string;
  readonly reasoning_details?: readonly { readonly text?: string; readonly signature?: string }[];
}

interface Body {
  readonly model: string;
  readonly messages: readonly ChatMessage[];
  readonly tools?: readonly { function: { name: string; parameters?: unknown } }[];
  readonly tool_choice?: unknown;
  readonly max_tokens?: number;
  readonly max_completion_tokens?: number;
}

export function openAiError({ status, message, code }: ModelError): Fields {
  const type = status >= 500 ? "server_error" : "invalid_request_error";
  return { error: { message, type, param: null, code: code ?? null } };
}

/** OpenAI's Chat Completions, which most other servers also speak. */
export function chatCompletions(dialect: Dialect = {}): ModelApi {
  return {
    path: /^\/chat\/completions$/,
    read: (body) => read(body as Body, dialect),
    write: (step) => write(step, dialect),
    errorBody: dialect.errorBody ?? openAiError,
    errorEvent: (error) => data(openAiError(error)),
  };
}

function read(body: Body, dialect: Dialect): ReturnType<ModelApi["read"]> {
  const system: string[] = [];
  const turns: Turn[] = [];
  for (const message of body.messages) {
    const { role, content, tool_calls: calls, tool_call_id: callId } = message;
    if (role === "system" || role === "developer") {
      system.push(textOf(content));
      continue;
    }
    turns.push({
      role,
      text: textOf(content),
      files: partsOf(content).flatMap(({ image_url: image, file, input_audio: audio }) =>
        audio ? `audio/${audio.format}` : mediaTypesOf(image?.url, file?.file_data),
      ),
      calls: calls?.map(({ id, function: { name, arguments: args } }) => ({ id, name, args })),
      callId,
      reasoning: reasoningOf(message, dialect),
      signature:
        calls?.[0]?.extra_content?.google?.thought_signature ??
        message.reasoning_details?.[0]?.signature,
    });
  }
  return {
    model: body.model,
    system: system.join("\n"),
    turns,
    tools: (body.tools ?? []).map((it) => ({
      name: it.function.name,
      schema: it.function.parameters,
    })),
    forbidsTools: body.tool_choice === "none" && !dialect.ignoresToolChoice,
    maxOutputTokens: body.max_completion_tokens ?? body.max_tokens,
  };
}

function reasoningOf(message: ChatMessage, { reasoning: field }: Dialect): string | undefined {
  if (field === "reasoning_details") return message.reasoning_details?.[0]?.text;
  if (field !== "content") return field && message[field];
  const thinking = partsOf(message.content).find((part) => part.thinking)?.thinking;
  return thinking ? textOf(thinking) : undefined;
}

function write(step: Step, dialect: Dialect): ReturnType<ModelApi["write"]> {
  const { prompt, pieces, calls, signature, inputTokens, outputTokens } = step;
  const head = { id: "1", object: "chat.completion.chunk", created: 0, model: prompt.model };
  const chunk = (delta: object, reason: string | null = null): string =>
    data({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] });

  const deltas: object[] = [{ role: "assistant", content: "" }];
  for (const piece of pieces) {
    deltas.push(typeof piece === "string" ? { content: piece } : thought(piece.reasoning, dialect));
  }
  if (step.reasoning && dialect.reasoning === "reasoning_details") {
    deltas.push({ reasoning_details: [detail({ signature })] });
  }
  for (const [index, call] of calls.entries()) {
    const isSigned = dialect.signsCalls && index === 0;
    const extra = isSigned ? { extra_content: { google: { thought_signature: signature } } } : {};
    const start = (args: string): object => ({
      id: call.id,
      type: "function",
      function: { name: call.name, arguments: args },
      ...extra,
    });
    const rest = { index, function: { arguments: argumentsOf(call) } };
    const parts = dialect.sendsWholeCalls
      ? [start(argumentsOf(call))]
      : [{ index, ...start("") }, rest];
    deltas.push(...parts.map((part) => ({ tool_calls: [part] })));
  }

  const finish = calls.length > 0 && !dialect.sendsWholeCalls ? "tool_calls" : "stop";
  const usage = {
    prompt_tokens: inputTokens,
    completion_tokens: outputTokens,
    total_tokens: inputTokens + outputTokens,
  };
  return {
    content: deltas.map((delta) => chunk(delta)),
    ending: [
      chunk({}, step.finish ?? finish),
      ...(prompt.body.stream_options ? [data({ ...head, choices: [], usage })] : []),
      "data: [DONE]\n\n",
    ],
  };
}

function thought(text: string, { reasoning: field }: Dialect): object {
  if (field === "reasoning_details") {
    return { reasoning: text, reasoning_details: [detail({ text })] };
  }
  if (field === "content") {
    return { content: [{ type: "thinking", thinking: [{ type: "text", text }] }] };
  }
  return field ? { [field]: text } : {};
}

function detail(fields: object): object {
  return { type: "reasoning.text", format: "anthropic-claude-v1", index: 0, ...fields };
}
