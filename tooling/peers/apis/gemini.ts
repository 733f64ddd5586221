import type { ModelApi } from "../model.ts";

interface Part {
  readonly text?: string;
  readonly functionResponse?: { readonly response: unknown };
}

interface Body {
  readonly contents: readonly { role: string; parts: readonly Part[] }[];
  readonly tools?: readonly { functionDeclarations?: readonly unknown[] }[];
}

const PATH = /^\/v1beta\/models\/([^/:]+):streamGenerateContent\?alt=sse$/;

function chunk(parts: readonly object[], finishReason?: string): string {
  const candidates = [{ index: 0, content: { role: "model", parts }, finishReason }];
  return `data: ${JSON.stringify({ candidates })}\n\n`;
}

/** Google's Gemini API. */
export const gemini: ModelApi = {
  path: PATH,

  read(body, path) {
    const { contents, tools = [] } = body as Body;
    const parts = contents.filter(({ role }) => role === "user").flatMap((turn) => turn.parts);
    return {
      model: PATH.exec(path)?.[1] ?? "",
      userText: parts.flatMap(({ text }) => text ?? []).join("\n"),
      toolResults: parts.flatMap(({ functionResponse: result }) =>
        result ? JSON.stringify(result.response) : [],
      ),
      offersTools: tools.some((tool) => tool.functionDeclarations?.length),
    };
  },

  write({ text, call }) {
    const parts = [...(text ? [{ text }] : []), ...(call ? [{ functionCall: call }] : [])];
    return { content: [chunk(parts)], ending: [chunk([{ text: "" }], "STOP")] };
  },
};
