import { randomUUID } from "node:crypto";
import type { ModelApi, Step, ToolCall, Turn } from "../exchange.ts";
import { openAiError } from "./chat-completions.ts";
import {
  argumentsOf,
  type Content,
  event,
  mediaTypesOf,
  partsOf,
  textOf,
  textsOf,
} from "./wire.ts";

interface Part {
  readonly text?: string;
  readonly image_url?: string;
  readonly file_data?: string;
}

export interface Item {
  readonly type?: string;
  readonly id?: string;
  readonly role?: string;
  readonly content?: Content<Part>;
  readonly output?: Content<Part>;
  readonly summary?: Content<Part>;
  readonly encrypted_content?: string;
  readonly call_id?: string;
  readonly name?: string;
  readonly arguments?: string;
  readonly input?: string;
}

interface Body {
  readonly model: string;
  readonly instructions?: string;
  readonly input: readonly Item[];
  readonly tools?: readonly { name?: string; type: string; parameters?: unknown }[];
  readonly tool_choice?: unknown;
  readonly max_output_tokens?: number;
}

/** OpenAI's Responses API. */
export const responses: ModelApi = {
  path: /^\/responses$/,

  read(body) {
    const { model, instructions, input, tools = [], ...rest } = body as Body;
    const system = input.filter(({ role }) => role === "system" || role === "developer");
    return {
      model,
      system: instructions ?? system.map(({ content }) => textOf(content)).join("\n"),
      turns: turnsOf(input.filter((item) => !system.includes(item))),
      tools: tools.map(({ name, type, parameters }) => ({
        name: name ?? type,
        schema: parameters,
      })),
      forbidsTools: rest.tool_choice === "none",
      maxOutputTokens: rest.max_output_tokens,
    };
  },

  write(step) {
    const { prompt, finish = "stop", inputTokens, outputTokens } = step;
    const response = { id: `resp_${randomUUID()}`, created_at: 0, model: prompt.model };
    const outputs = outputsOf(step);
    const content = [event("response.created", { response })];
    const ending: string[] = [];
    for (const [output_index, { start, deltas, end }] of outputs.entries()) {
      content.push(
        ...ending.splice(0),
        event("response.output_item.added", { output_index, item: start }),
        ...deltas.map(([type, it]) => event(type, { output_index, item_id: start.id, ...it })),
      );
      ending.push(event("response.output_item.done", { output_index, item: { ...start, ...end } }));
    }
    const usage = {
      input_tokens: inputTokens,
      output_tokens: outputTokens,
      total_tokens: inputTokens + outputTokens,
    };
    const incomplete_details = { reason: finish === "length" ? "max_output_tokens" : finish };
    ending.push(
      finish === "stop"
        ? event("response.completed", { response: { ...response, usage } })
        : event("response.incomplete", { response: { ...response, usage, incomplete_details } }),
    );
    return { content, ending };
  },

  errorBody: openAiError,
  errorEvent: (error) => event("error", { sequence_number: 0, ...openAiError(error) }),
};

/** The items that the model wrote one after another make one turn. */
function turnsOf(items: readonly Item[]): Turn[] {
  const turns: Turn[] = [];
  for (const item of items) {
    const { role, content, output, call_id: callId } = item;
    const files = partsOf(content ?? output).flatMap((it) =>
      mediaTypesOf(it.image_url, it.file_data),
    );
    if (role === "user") {
      turns.push({ role, text: textOf(content), files });
    } else if (output !== undefined) {
      turns.push({ role: "tool", text: textOf(output), files, callId });
    } else {
      const turn = turns.at(-1)?.role === "assistant" ? turns.pop() : undefined;
      turns.push(withItem(turn ?? { role: "assistant", text: "" }, item));
    }
  }
  return turns;
}

function withItem(turn: Turn, item: Item): Turn {
  const { type, call_id: id, name = "", arguments: args = item.input ?? "" } = item;
  if (type === "reasoning") {
    return { ...turn, reasoning: textOf(item.summary), signature: item.encrypted_content };
  }
  if (id !== undefined) return { ...turn, calls: [...(turn.calls ?? []), { id, name, args }] };
  return { ...turn, text: turn.text + textOf(item.content) };
}

interface Output {
  readonly start: Item;
  readonly deltas: readonly (readonly [type: string, fields: object])[];
  readonly end: object;
}

function outputsOf({ prompt, pieces, reasoning, signature, calls }: Step): Output[] {
  const outputs: Output[] = [];
  if (reasoning) {
    const isWanted = JSON.stringify(prompt.body.include ?? []).includes("encrypted_content");
    outputs.push({
      start: { type: "reasoning", id: `rs_${randomUUID()}`, summary: [] },
      deltas: [
        ["response.reasoning_summary_part.added", { summary_index: 0 }],
        ["response.reasoning_summary_text.delta", { summary_index: 0, delta: reasoning }],
        ["response.reasoning_summary_part.done", { summary_index: 0 }],
      ],
      end: {
        summary: [{ type: "summary_text", text: reasoning }],
        encrypted_content: isWanted ? signature : null,
      },
    });
  }
  const texts = textsOf(pieces);
  if (texts.length > 0) {
    outputs.push({
      start: { type: "message", id: `msg_${randomUUID()}`, role: "assistant", content: [] },
      deltas: texts.map((delta) => ["response.output_text.delta", { delta }]),
      end: { content: [{ type: "output_text", text: texts.join("") }] },
    });
  }
  const takesJson = ({ name, args }: ToolCall): boolean =>
    typeof args !== "string" || prompt.tools.some((tool) => tool.name === name && tool.schema);
  for (const call of calls) {
    const [type, key] = takesJson(call)
      ? ["function_call", "arguments"]
      : ["custom_tool_call", "input"];
    outputs.push({
      start: { type, id: `fc_${randomUUID()}`, call_id: call.id, name: call.name, [key]: "" },
      deltas: [],
      end: { [key]: argumentsOf(call), status: "completed" },
    });
  }
  return outputs;
}
