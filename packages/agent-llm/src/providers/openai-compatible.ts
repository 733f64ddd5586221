import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { wrapLanguageModel } from "ai";
import type { Model, ModelPart } from "../loop/model.ts";
import { adapting } from "./adapt.ts";
import { CHAT_FALLBACKS } from "./chat-fallbacks.ts";
import { joiningTokens } from "./join-tokens.ts";
import type { Connection, Message, ProviderOptions } from "./provider.ts";
import { StepFields } from "./step-fields.ts";
import { inChatOrder } from "./turn-order.ts";

/** The SDK copies options under this name into the request, a message or a call. */
const NAME = "openaiCompatible";

type ToolCall = Extract<ModelPart, { type: "tool-call" }>;

/** Any server of Chat Completions. It is known only by what it sends and what it refuses. */
export function createModel({ model, options, fetch, ...server }: Connection): Model {
  const provider = createOpenAICompatible({
    ...server,
    name: NAME,
    includeUsage: true,
    fetch: joiningTokens(adapting(fetch, CHAT_FALLBACKS)),
  });
  return wrapLanguageModel({
    model: provider(model),
    middleware: {
      specificationVersion: "v3",
      transformParams: async ({ params }) => ({
        ...params,
        prompt: inChatOrder(params.prompt).map(asItCame),
        providerOptions: { [NAME]: options },
        includeRawChunks: true,
      }),
      async wrapStream({ doStream }) {
        const result = await doStream();
        return { ...result, stream: result.stream.pipeThrough(attachingFields()) };
      },
    },
  });
}

/**
 * Puts a step's fields on its calls, from where the SDK takes them into the next prompt. The
 * provider gives its calls only after the last chunk, so the fields are whole by then.
 */
function attachingFields(): TransformStream<ModelPart, ModelPart> {
  const fields = new StepFields();
  let position = 0;
  function withFields(call: ToolCall): ToolCall {
    const { message, thinkingInContent } = fields;
    const step = position === 0 ? { step: { message, thinkingInContent } } : {};
    const providerMetadata = { [NAME]: fields.ofCall(call.toolCallId, position++), ...step };
    return { ...call, providerMetadata: providerMetadata as ToolCall["providerMetadata"] };
  }
  return new TransformStream({
    transform(part, output) {
      if (part.type === "raw") fields.add(part.rawValue);
      else output.enqueue(part.type === "tool-call" ? withFields(part) : part);
    },
  });
}

/** Gives a step the fields that its server wrote, in place of the SDK's `reasoning_content`. */
function asItCame(message: Message): Message {
  if (message.role !== "assistant") return message;
  const content = message.content.filter(({ type }) => type !== "reasoning");
  const step = content.find(({ type }) => type === "tool-call")?.providerOptions?.step;
  const fields = { ...(step?.message as ProviderOptions | undefined) };
  if (step?.thinkingInContent) {
    fields.content = [
      { type: "thinking", thinking: [{ type: "text", text: step.thinkingInContent }] },
      ...content.flatMap((part) => (part.type === "text" ? { type: "text", text: part.text } : [])),
    ];
  }
  return { ...message, content, providerOptions: { [NAME]: fields } };
}
