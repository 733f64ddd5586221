import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { type AgentContext, type AgentRequest, type AgentStream, fromAiSdk } from "@underway/core";
import { stepCountIs, streamText, tool } from "ai";
import { findOrder, llm, orderSchema, refundOrder } from "./shop.ts";

const settings = {
  model: createOpenAICompatible({ name: "llm", includeUsage: true, ...llm })(llm.model),
  system: "You refund a shop's orders.",
  tools: {
    find_order: tool({
      description: "Looks up an order.",
      inputSchema: orderSchema,
      execute: findOrder,
    }),
    refund_order: tool({
      description: "Refunds an order.",
      inputSchema: orderSchema,
      needsApproval: true,
      execute: refundOrder,
    }),
  },
  stopWhen: stepCountIs(10),
  // The error is in the stream too. By default it would also be printed, with nothing redacted.
  onError: () => undefined,
};

export default ({ text }: AgentRequest, context: AgentContext): AgentStream =>
  fromAiSdk({ run: (options) => streamText({ ...settings, ...options }), input: text }, context);
