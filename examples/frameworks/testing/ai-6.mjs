// Preloaded, this gives the example AI SDK 6 in place of 7, and says so for the test.
import { registerHooks } from "node:module";

registerHooks({
  resolve(specifier, context, next) {
    if (specifier !== "ai" || !context.parentURL.endsWith("/ai-sdk.ts")) return next(specifier);
    console.error("Using AI SDK 6");
    return next("ai-6");
  },
});
