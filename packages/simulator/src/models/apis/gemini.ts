import type { ModelApi, ModelError, ToolCall, Turn } from "../exchange.ts";
import { data, textOf } from "./wire.ts";

interface Part {
  readonly text?: string;
  readonly thought?: boolean;
  readonly thoughtSignature?: string;
  readonly inlineData?: { readonly mimeType: string };
  readonly functionCall?: ToolCall;
  readonly functionResponse?: {
    readonly parts?: readonly Part[];
    readonly id?: string;
    readonly response: unknown;
  };
}

interface Body {
  readonly systemInstruction?: { readonly parts: readonly Part[] };
  readonly contents: readonly { role: string; parts: readonly Part[] }[];
  readonly tools?: readonly {
    functionDeclarations?: readonly { name: string; parameters?: unknown }[];
  }[];
  readonly toolConfig?: { readonly functionCallingConfig?: { readonly mode?: string } };
  readonly generationConfig?: { readonly maxOutputTokens?: number };
}

const PATH = /^\/models\/([^/:]+):streamGenerateContent\?alt=sse$/;
const FINISH_REASONS: Readonly<Record<string, string>> = { stop: "STOP", length: "MAX_TOKENS" };

function chunk(parts: readonly Part[], finishReason?: string, usageMetadata?: object): string {
  const candidates = [{ index: 0, content: { role: "model", parts }, finishReason }];
  return data({ candidates, usageMetadata });
}

export function googleError({ status, message, code = "INVALID_ARGUMENT" }: ModelError): object {
  return { error: { code: status, message, status: code } };
}

/** Google's Gemini API. */
export const gemini: ModelApi = {
  path: PATH,

  read(body, path) {
    const { systemInstruction, contents, tools = [], toolConfig, generationConfig } = body as Body;
    return {
      model: PATH.exec(path)?.[1] ?? "",
      system: textOf(systemInstruction?.parts),
      turns: contents.flatMap(turnsOf),
      tools: tools
        .flatMap((tool) => tool.functionDeclarations ?? [])
        .map(({ name, parameters: schema }) => ({ name, schema })),
      forbidsTools: toolConfig?.functionCallingConfig?.mode === "NONE",
      maxOutputTokens: generationConfig?.maxOutputTokens,
    };
  },

  write({ pieces, calls, signature, finish = "stop", inputTokens, outputTokens }) {
    const parts = [
      ...pieces.map((it) =>
        typeof it === "string" ? { text: it } : { text: it.reasoning, thought: true },
      ),
      ...calls.map((functionCall, index) => ({
        functionCall,
        thoughtSignature: index === 0 ? signature : undefined,
      })),
    ];
    const usage = { promptTokenCount: inputTokens, candidatesTokenCount: outputTokens };
    return {
      content: parts.map((part) => chunk([part])),
      ending: [chunk([{ text: "" }], FINISH_REASONS[finish] ?? finish, usage)],
    };
  },

  errorBody: googleError,
  errorEvent: (error) => data(googleError(error)),
};

function turnsOf({ role, parts }: Body["contents"][number]): Turn[] {
  const results = parts.flatMap(({ functionResponse: it }): Turn[] =>
    it
      ? [
          {
            role: "tool",
            text: JSON.stringify(it.response),
            files: filesOf(it.parts),
            callId: it.id,
          },
        ]
      : [],
  );
  if (results.length > 0 && results.length === parts.length) return results;
  const turn: Turn = {
    role: role === "model" ? "assistant" : "user",
    text: textOf(parts.filter((part) => !part.thought)),
    files: filesOf(parts),
    calls: parts.flatMap(({ functionCall: call }) => (call ? { id: "", ...call } : [])),
    reasoning: parts.find((part) => part.thought)?.text,
    signature: parts.find((part) => part.functionCall)?.thoughtSignature,
  };
  return [...results, turn];
}

function filesOf(parts: readonly Part[] = []): string[] {
  return parts.flatMap(({ inlineData }) => inlineData?.mimeType ?? []);
}
