import { silentLogger } from "@underway/core";
import { generateText } from "ai";
import type { Model } from "./model.ts";
import { streaming } from "./streaming.ts";

/**
 * Has the SDK build its schemas and Node load its HTTP client, which the first message would
 * otherwise wait for. The call is aborted before it is made, so nothing is sent.
 */
export async function warmUp(model: Model): Promise<void> {
  await generateText({
    model: streaming(model, { logger: silentLogger, onEvent() {} }),
    messages: [{ role: "user", content: [{ type: "text", text: "Hello" }] }],
    abortSignal: AbortSignal.abort(),
    maxRetries: 0,
  });
}
