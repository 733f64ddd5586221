import type { Model } from "../loop/model.ts";
import type { Connection } from "./provider.ts";

interface Provider {
  /** If the provider is that of one service: its own server, and the usual variable for its key. */
  readonly service?: { readonly name: string; readonly baseUrl: string; readonly variable: string };
  /** Whether its API has a place for audio. */
  readonly carriesAudio: boolean;
  /** Loads its SDK, which no other provider needs. */
  load(): Promise<{ createModel(connection: Connection): Model }>;
}

export const PROVIDER_NAMES = [
  "openai-compatible",
  "anthropic",
  "openai",
  "google",
  "openrouter",
] as const;

export const DEFAULT_PROVIDER = "openai-compatible";

export const PROVIDERS: Readonly<Record<(typeof PROVIDER_NAMES)[number], Provider>> = {
  "openai-compatible": { carriesAudio: true, load: () => import("./openai-compatible.ts") },
  anthropic: {
    service: {
      name: "Anthropic",
      baseUrl: "https://api.anthropic.com/v1",
      variable: "ANTHROPIC_API_KEY",
    },
    carriesAudio: false,
    load: () => import("./anthropic.ts"),
  },
  openai: {
    service: { name: "OpenAI", baseUrl: "https://api.openai.com/v1", variable: "OPENAI_API_KEY" },
    carriesAudio: false,
    load: () => import("./openai.ts"),
  },
  google: {
    service: {
      name: "Google",
      baseUrl: "https://generativelanguage.googleapis.com/v1beta",
      variable: "GEMINI_API_KEY",
    },
    carriesAudio: true,
    load: () => import("./google.ts"),
  },
  openrouter: {
    service: {
      name: "OpenRouter",
      baseUrl: "https://openrouter.ai/api/v1",
      variable: "OPENROUTER_API_KEY",
    },
    carriesAudio: true,
    load: () => import("./openrouter.ts"),
  },
};
