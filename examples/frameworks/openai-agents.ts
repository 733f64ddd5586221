import {
  Agent,
  OpenAIProvider,
  run,
  setDefaultModelProvider,
  setTracingDisabled,
  tool,
} from "@openai/agents";
import {
  type AgentContext,
  type AgentRequest,
  type AgentStream,
  fromOpenAiAgents,
} from "@underway/core";
import { CLERK, findOrder, INSTRUCTIONS, llm, orderSchema, refundOrder } from "./shop.ts";

const { model, ...server } = llm;
setDefaultModelProvider(new OpenAIProvider({ ...server, useResponses: false }));
setTracingDisabled(true);

const find = tool({
  name: "find_order",
  description: "Looks up an order.",
  parameters: orderSchema,
  execute: findOrder,
});
const refund = tool({
  name: "refund_order",
  description: "Refunds an order.",
  parameters: orderSchema,
  needsApproval: true,
  execute: refundOrder,
});
const clerk = new Agent({ name: "clerk", instructions: CLERK, model, tools: [find, refund] });
const agent = new Agent({
  name: "shop",
  instructions: INSTRUCTIONS,
  model,
  tools: [find, refund],
  handoffs: [clerk],
});

export default ({ text }: AgentRequest, context: AgentContext): AgentStream =>
  fromOpenAiAgents({ run, agent, input: text }, context);
