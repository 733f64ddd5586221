import { allowCommandsSchema, covers, policySchema } from "@underway/policy";
import { proxySchema } from "@underway/proxy";
import { z } from "zod";
import { isWorkspaceTool, TOOL_NAMES } from "./builtins/catalog.ts";
import { subAgentToolName } from "./builtins/sub-agent.ts";
import { REPORT_TOOL } from "./loop/report.ts";
import { mcpServersSchema } from "./mcp/options.ts";
import { DEFAULT_PROVIDER, PROVIDER_NAMES, PROVIDERS } from "./providers/catalog.ts";

const baseUrlSchema = z
  .url({ protocol: /^https?$/, error: "Expected a URL such as http://127.0.0.1:11434/v1" })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'Put credentials in "apiKey", not in the URL');

const countSchema = z.preprocess(
  (value) => (typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value),
  z.int().positive(),
);

const OPTIONS_BY_PROVIDER =
  'Put options under the name of the provider, as in { "openai": { "reasoningEffort": "low" } }';

/** The keys of an `llm` agent in the config file. */
export const llmAgentSchema = z
  .strictObject({
    provider: z
      .enum(PROVIDER_NAMES)
      .optional()
      .describe("The model's service, or else openai-compatible, which is the default."),
    baseUrl: baseUrlSchema.optional().describe("The model's server, usually ending in /v1."),
    model: z.string().min(1).describe("The model's name."),
    models: z
      .array(z.string().trim().min(1))
      .optional()
      .describe("Other models of the same server, which /model offers in a chat."),
    apiKey: z.string().trim().optional().describe("The key for the model's server."),
    proxy: proxySchema,
    system: z.string().optional().describe("The system prompt."),
    workspace: z
      .string()
      .min(1)
      .optional()
      .describe("The one folder that file tools may use, relative to this file."),
    tools: z
      .array(z.enum(TOOL_NAMES))
      .optional()
      .describe("The built-in tools to offer. None by default."),
    mcpServers: mcpServersSchema
      .optional()
      .describe("MCP servers by name, whose tools are offered."),
    subAgents: z
      .array(z.string().min(1))
      .optional()
      .describe("Other agents, each offered as a tool."),
    policy: policySchema.optional().describe("By tool name or pattern: allow, confirm or block."),
    allowCommands: allowCommandsSchema,
    maxSteps: countSchema.optional().describe("How many times one run may call the model."),
    contextTokens: countSchema.optional().describe("The size of the model's context window."),
    maxOutputTokens: countSchema
      .optional()
      .describe("The most tokens that the model may write in one step, reasoning included."),
    providerOptions: z
      .record(z.string(), z.record(z.string(), z.json(), OPTIONS_BY_PROVIDER))
      .optional()
      .describe("Options for the AI SDK's provider, under the name that is in provider."),
    takesAudio: z
      .boolean()
      .optional()
      .describe("Whether the model can listen to WAV and MP3. By default it cannot."),
    /** `false` withholds the report tool, even where progress is shown. */
    headendWantsProgressUpdates: z
      .boolean()
      .optional()
      .describe("Whether the model gets the tool that reports progress."),
  })
  .superRefine((options, context) => {
    const { provider = DEFAULT_PROVIDER, baseUrl, apiKey, workspace, tools = [] } = options;
    const { service, carriesAudio } = PROVIDERS[provider];
    const fault = (path: string[], message: string): void =>
      context.addIssue({ code: "custom", path, message });

    if (baseUrl === undefined && !service) {
      fault(["baseUrl"], 'An OpenAI-compatible model needs a "baseUrl", usually ending in /v1');
    }
    if (baseUrl === undefined && service && !apiKey) {
      fault(["apiKey"], `${service.name} needs an "apiKey", such as "\${${service.variable}}"`);
    }
    if (options.takesAudio && !carriesAudio) {
      const advice = 'Set "transcription" at the top level instead';
      fault(["takesAudio"], `The provider ${provider} takes no audio. ${advice}`);
    }
    for (const name of Object.keys(options.providerOptions ?? {})) {
      if (name === provider) continue;
      fault(["providerOptions", name], `This would be ignored. Put options under "${provider}"`);
    }
    const homeless = workspace === undefined ? tools.filter(isWorkspaceTool) : [];
    if (homeless.length > 0) {
      fault(["workspace"], `Name the "workspace" folder that ${homeless.join(", ")} may use`);
    }
  })
  .superRefine(({ subAgents = [], policy = {}, mcpServers = {} }, context) => {
    const fault = (path: (string | number)[], message: string): void =>
      context.addIssue({ code: "custom", path, message });

    const agentTools = subAgents.map(subAgentToolName);
    for (const [index, name] of agentTools.entries()) {
      if (name === REPORT_TOOL || agentTools.indexOf(name) < index) {
        fault(["subAgents", index], `There is already a tool called ${name}`);
      }
    }
    // A server's tools are known only once it runs.
    if (Object.keys(mcpServers).length > 0) return;
    const known = [...TOOL_NAMES.filter(isWorkspaceTool), ...agentTools];
    for (const pattern of Object.keys(policy)) {
      if (known.some((name) => covers(pattern, name))) continue;
      fault(["policy", pattern], `This fits no tool that a policy governs: ${known.join(", ")}`);
    }
  });

export type LlmAgentOptions = z.output<typeof llmAgentSchema>;
