import { Mastra } from "@mastra/core";
import { Agent } from "@mastra/core/agent";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { type AgentContext, type AgentRequest, type AgentStream, fromMastra } from "@underway/core";
import { CLERK, findOrder, INSTRUCTIONS, llm, orderSchema, refundOrder } from "./shop.ts";

const model = { providerId: "llm", modelId: llm.model, url: llm.baseURL, apiKey: llm.apiKey };

const tools = {
  find_order: createTool({
    id: "find_order",
    description: "Looks up an order.",
    inputSchema: orderSchema,
    execute: findOrder,
  }),
  refund_order: createTool({
    id: "refund_order",
    description: "Refunds an order.",
    inputSchema: orderSchema,
    requireApproval: true,
    execute: refundOrder,
  }),
};
const clerk = new Agent({ id: "clerk", name: "clerk", instructions: CLERK, model, tools });
const shop = new Agent({
  id: "shop",
  name: "shop",
  instructions: INSTRUCTIONS,
  model,
  tools,
  agents: { clerk },
});
// A run that waits for approval is kept in the storage. The logger would print errors unredacted.
const mastra = new Mastra({ agents: { shop }, storage: new InMemoryStore(), logger: false });

export default ({ text }: AgentRequest, context: AgentContext): AgentStream =>
  fromMastra({ agent: mastra.getAgent("shop"), input: text }, context);
