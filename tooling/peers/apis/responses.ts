import { randomUUID } from "node:crypto";
import type { ModelApi, Reply } from "../model.ts";

type Content = string | readonly { text?: string }[];

interface Body {
  readonly model: string;
  readonly input: readonly { role?: string; content?: Content; output?: Content }[];
  readonly tools?: readonly unknown[];
}

function textOf(content: Content = ""): string {
  return typeof content === "string" ? content : content.map(({ text }) => text).join("\n");
}

function event(type: string, fields: object): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
}

/** A custom tool takes plain text, and a function takes JSON. */
function itemOf({ id, name, args }: NonNullable<Reply["call"]>): object {
  return typeof args === "string"
    ? { type: "custom_tool_call", call_id: id, name, input: args }
    : { type: "function_call", call_id: id, name, arguments: JSON.stringify(args) };
}

/** OpenAI's Responses API. */
export const responses: ModelApi = {
  path: /^\/v1\/responses$/,

  read(body) {
    const { model, input, tools = [] } = body as Body;
    return {
      model,
      userText: input
        .flatMap(({ role, content }) => (role === "user" ? textOf(content) : []))
        .join("\n"),
      toolResults: input.flatMap(({ output }) => (output === undefined ? [] : textOf(output))),
      offersTools: tools.length > 0,
    };
  },

  write({ text, call }) {
    const response = { id: `resp_${randomUUID()}` };
    const content = [event("response.created", { response })];
    const items: object[] = [];
    if (text) {
      const item = { type: "message", id: `msg_${randomUUID()}`, role: "assistant", content: [] };
      content.push(
        event("response.output_item.added", { output_index: 0, item }),
        event("response.output_text.delta", { output_index: 0, item_id: item.id, delta: text }),
      );
      items.push({ ...item, content: [{ type: "output_text", text }] });
    }
    if (call) items.push(itemOf(call));
    const done = items.map((item, output_index) =>
      event("response.output_item.done", { output_index, item }),
    );
    return { content, ending: [...done, event("response.completed", { response })] };
  },
};
