import type { Hint } from "./failure.ts";

/** How much of an error is searched. A server may quote the whole request after its reason. */
const MAX_SEARCHED_CHARS = 4000;

/**
 * The codes and words by which model servers name a cause. Few have a code for it, and an agent in
 * between passes on only the words. A file comes before the model, as its refusals name both.
 */
const SIGNS: readonly (readonly [Hint, readonly RegExp[]])[] = [
  [
    "no_credit",
    [
      // Not "exceeded your current quota", which Gemini also says of its limits per minute.
      /insufficient[_ ](?:quota|credits?|balance)|^HTTP 402\b/i,
      /credit balance (?:is )?too low|requires more credits/i, // Anthropic, OpenRouter
    ],
  ],
  [
    "too_long",
    [
      /context[_ ](?:length|window)[_ ]exceeded|maximum (?:context|prompt) length/i, // OpenAI, vLLM, xAI
      /(?:prompt|input) is too long/i, // Anthropic, Bedrock
      /(?:exceeds|greater than) the (?:available )?context (?:window|size|length)/i, // llama.cpp, LM Studio
      /input token count.{0,40} exceeds|reduce the length of the messages/i, // Gemini, Groq
      /context length of only|exceeded model token limit|exceed context limit/i, // LM Studio, Moonshot, Anthropic
      /request[_ ]too[_ ]large|^HTTP 413\b/i, // Limits on bytes, or on tokens per minute
    ],
  ],
  [
    "unsupported_file",
    [
      /(?:not|no endpoints found that) support (?:images|image input)/i, // Ollama, LM Studio, OpenRouter
      /image_url is only supported|unsupported (?:image|mime type)/i, // OpenAI, Gemini
      /image input is not supported|not a multimodal model|unsupported content part type/i, // llama.cpp, vLLM
      /unknown part type|unsupported content\[\]\.type/i, // vLLM, with a 501, and llama.cpp
      /could not process (?:image|pdf)/i, // Anthropic
      /media type:? .{0,100} not supported/i, // The AI SDK
    ],
  ],
  [
    "unknown_model",
    [
      /model_not_found|AI_NoSuchModelError|is not a valid model ID/i, // OpenAI, the AI SDK, OpenRouter
      /\bmodel(?:s\/\S{1,200}| \S{1,200})? (?:is )?(?:not found|does not exist)/i, // Ollama, Gemini, vLLM
      /not_found_error[^]{0,40}\bmodel: /, // Anthropic
    ],
  ],
];

/** What the reader can do about an error from a model's server, if its text names a known cause. */
export function hintIn(text: string): Hint | undefined {
  const start = text.slice(0, MAX_SEARCHED_CHARS);
  return SIGNS.find(([, signs]) => signs.some((sign) => sign.test(start)))?.[0];
}

/** Whether this kind of failure is a server's refusal. Any other error could hold anybody's words. */
export function isRefusal(kind: string | undefined): boolean {
  return kind === "provider" || kind === "rate_limit" || kind === "auth";
}
