import type { ModelApi } from "../model.ts";

interface Body {
  readonly model: string;
  readonly messages: readonly { role: string; content: string | { text?: string }[] }[];
  readonly tools?: readonly unknown[];
}

function chunk(delta: object, finishReason: string | null = null): string {
  const choices = [{ index: 0, delta, finish_reason: finishReason }];
  const data = { id: "1", object: "chat.completion.chunk", created: 0, model: "scripted", choices };
  return `data: ${JSON.stringify(data)}\n\n`;
}

/** OpenAI's Chat Completions. */
export const chatCompletions: ModelApi = {
  path: /^\/v1\/chat\/completions$/,

  read(body) {
    const { model, messages, tools = [] } = body as Body;
    const textsOf = (role: string): string[] =>
      messages
        .filter((message) => message.role === role)
        .map(({ content }) =>
          typeof content === "string" ? content : content.map(({ text }) => text).join("\n"),
        );
    return {
      model,
      userText: textsOf("user").join("\n"),
      toolResults: textsOf("tool"),
      offersTools: tools.length > 0,
    };
  },

  write({ text = "", call }) {
    const content = [chunk({ role: "assistant", content: text })];
    if (call) {
      const named = { name: call.name, arguments: JSON.stringify(call.args) };
      const toolCall = { index: 0, id: call.id, type: "function", function: named };
      content.push(chunk({ tool_calls: [toolCall] }));
    }
    return { content, ending: [chunk({}, call ? "tool_calls" : "stop"), "data: [DONE]\n\n"] };
  },
};
