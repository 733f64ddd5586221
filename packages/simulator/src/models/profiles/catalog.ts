import { anthropic } from "./anthropic.ts";
import { google, googleChat } from "./google.ts";
import {
  cerebras,
  deepSeek,
  groq,
  mistral,
  moonshot,
  openRouter,
  together,
  xai,
} from "./hosted.ts";
import { llamaCpp, lmStudio, ollama, vllm } from "./local.ts";
import { azure, openAiChat, openAiResponses } from "./openai.ts";

/** All but `openai-responses`, `anthropic` and `google` speak Chat Completions. */
export const MODEL_PROFILES = {
  "openai-chat": openAiChat,
  "openai-responses": openAiResponses,
  azure,
  anthropic,
  google,
  "google-chat": googleChat,
  openrouter: openRouter,
  deepseek: deepSeek,
  mistral,
  groq,
  cerebras,
  xai,
  moonshot,
  together,
  ollama,
  vllm,
  "llama.cpp": llamaCpp,
  "lm-studio": lmStudio,
};
