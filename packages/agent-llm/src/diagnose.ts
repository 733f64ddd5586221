import { stat } from "node:fs/promises";
import type { Finding, Logger } from "@underway/core";
import { toFailure } from "@underway/core/internal";
import { classifyError } from "@underway/core/readers";
import { checkToolCalls } from "./diagnose-tools.ts";
import type { Model } from "./loop/model.ts";
import type { ConnectionOptions } from "./mcp/options.ts";
import { offeredModels } from "./model-choice.ts";
import { loadModel } from "./model.ts";
import type { LlmAgentOptions } from "./options.ts";

interface Context {
  readonly logger: Logger;
  readonly signal: AbortSignal;
}

const FIX_BY_KIND: Readonly<Record<string, string>> = {
  auth: 'Put a key that this server accepts in "apiKey"',
  rate_limit: "Check the quota and credit of the key, or try again later",
  unreachable: 'Start the model server, or correct "baseUrl"',
};
const USUAL_FIX = 'Check the name in "model" or "models", and "baseUrl", which usually ends in /v1';

/**
 * Checks the workspace, each model and each MCP server. If the agent has tools, each model also
 * calls one that is made for the check. None of the agent's own is run.
 */
export async function* diagnoseLlmAgent(
  options: LlmAgentOptions,
  context: Context,
): AsyncGenerator<Finding> {
  const { workspace, tools = [], subAgents = [], mcpServers = {}, proxy } = options;
  if (workspace !== undefined) yield await checkWorkspace(workspace);
  const answering: Model[] = [];
  for (const name of offeredModels(options)) {
    const model = await loadModel({ ...options, model: name });
    const finding = await checkModel(model, context);
    if (finding.level === "ok") answering.push(model);
    yield finding;
  }
  const servers = Object.entries(mcpServers).map(([name, it]) =>
    checkServer(name, { ...it, proxy }, context),
  );
  for (const server of servers) yield await server;
  if (tools.length + subAgents.length + servers.length === 0) return;
  // Last, since it takes longest, and what comes after a timeout is never reported.
  for (const model of answering) yield await checkToolCalls(model, context);
}

async function checkWorkspace(path: string): Promise<Finding> {
  const stats = await stat(path).catch(() => undefined);
  if (stats?.isDirectory()) return { level: "ok", message: `The workspace is ${path}` };
  const message = `The workspace ${path} is not a folder`;
  return { level: "failure", message, fix: 'Create it, or correct "workspace"' };
}

/** A list of models would be free, but some servers give theirs to any key. */
async function checkModel(model: Model, { signal }: Context): Promise<Finding> {
  try {
    await hearFirstWord(model, signal);
    return { level: "ok", message: `The model ${model.modelId} answers` };
  } catch (error) {
    signal.throwIfAborted();
    const { kind, message } = classifyError(error);
    return {
      level: "failure",
      message: `The model ${model.modelId} did not answer: ${message}`,
      fix: FIX_BY_KIND[kind] ?? USUAL_FIX,
    };
  }
}

async function hearFirstWord(model: Model, abortSignal: AbortSignal): Promise<void> {
  const { stream } = await model.doStream({
    prompt: [{ role: "user", content: [{ type: "text", text: "Reply with one word." }] }],
    abortSignal,
  });
  for await (const part of stream) {
    if (part.type === "error") throw part.error;
    if (part.type === "text-delta" || part.type === "reasoning-delta") return;
  }
  throw new Error("The response held no text");
}

async function checkServer(
  name: string,
  options: ConnectionOptions,
  { logger, signal }: Context,
): Promise<Finding> {
  const { Connection } = await import("./mcp/connection.ts");
  signal.throwIfAborted();
  const connection = new Connection(name, options, logger);
  const close = (): void => void connection.close();
  signal.addEventListener("abort", close);
  try {
    await connection.open();
    const count = connection.definitions.length;
    const tools = count === 1 ? "1 tool" : `${count} tools`;
    return { level: "ok", message: `The MCP server "${name}" offers ${tools}` };
  } catch (error) {
    const keys = options.url ? '"url" and "headers"' : '"command", "args" and "env"';
    return {
      level: "failure",
      message: `The MCP server "${name}" cannot be used: ${toFailure(error).message}`,
      fix: `Check its ${keys}. With --log-level debug you see what it reports`,
    };
  } finally {
    signal.removeEventListener("abort", close);
    await connection.close();
  }
}
