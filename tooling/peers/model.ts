import { onTestFinished } from "vitest";
import {
  MODEL_PROFILES,
  type ModelPrompt,
  type ModelReply,
  type ModelServer,
  startModelServer,
} from "../../packages/simulator/src/internal.ts";

export type { ToolCall } from "../../packages/simulator/src/internal.ts";

export type ModelApi = keyof typeof MODEL_PROFILES;
export type Reply = ModelReply;
export type Script = (prompt: ModelPrompt) => Reply;

/** Its `prompts` leave out an agent's side requests, such as for a title, which offer no tools. */
export type Model = Pick<ModelServer, "url" | "prompts" | "hanging" | "refused">;

/** Serves a scripted model until the test ends. What a peer sends it is not ours, so is not judged. */
export async function startModel(api: ModelApi, script: Script): Promise<Model> {
  const prompts: ModelPrompt[] = [];
  const server = await startModelServer({ ...MODEL_PROFILES[api], rules: [] }, (prompt) => {
    if (prompt.tools.length === 0) return { text: "A bug in the cart" };
    prompts.push(prompt);
    return script(prompt);
  });
  onTestFinished(() => server.close());
  return {
    url: server.url,
    refused: server.refused,
    prompts,
    get hanging() {
      return server.hanging;
    },
  };
}
