import { z } from "zod";
import { TOOL_NAMES } from "./tools/catalog.ts";

export const DEFAULT_MAX_STEPS = 20;

const baseUrlSchema = z
  .url({ protocol: /^https?$/, error: "Expected a URL such as http://127.0.0.1:11434/v1" })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Put credentials in "apiKey", not in the URL');

const countSchema = z.preprocess(
  (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
  z.int().positive(),
);

/** The keys of an `llm` agent in the config file. */
export const llmAgentSchema = z
  .strictObject({
    /** `openai-compatible` if missing. */
    provider: z.enum(["openai-compatible", "anthropic"]).optional(),
    baseUrl: baseUrlSchema.optional(),
    model: z.string().min(1),
    apiKey: z.string().trim().optional(),
    system: z.string().optional(),
    workspace: z.string().min(1).optional(),
    tools: z.array(z.enum(TOOL_NAMES)).optional(),
    maxSteps: countSchema.optional(),
  })
  .superRefine(({ provider, baseUrl, apiKey, workspace, tools = [] }, context) => {
    const missing = (key: string, message: string): void =>
      context.addIssue({ code: "custom", path: [key], message });

    if (baseUrl === undefined && provider !== "anthropic") {
      missing("baseUrl", 'An OpenAI-compatible model needs a "baseUrl", usually ending in /v1');
    }
    if (baseUrl === undefined && provider === "anthropic" && !apiKey) {
      missing("apiKey", 'Anthropic needs an "apiKey", such as "${ANTHROPIC_API_KEY}"');
    }
    if (workspace === undefined && tools.length > 0) {
      missing("workspace", `Name the "workspace" folder that ${tools.join(", ")} may read`);
    }
  });

export type LlmAgentOptions = z.output<typeof llmAgentSchema>;
