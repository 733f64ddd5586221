import { MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import {
  type AgentContext,
  type AgentRequest,
  type AgentStream,
  fromLangGraph,
} from "@underway/core";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";
import { z } from "zod";
import { CLERK, findOrder, INSTRUCTIONS, llm, orderSchema, refundOrder } from "./shop.ts";

const model = new ChatOpenAI({
  model: llm.model,
  apiKey: llm.apiKey,
  configuration: { baseURL: llm.baseURL },
});

const tools = [
  tool(findOrder, { name: "find_order", description: "Looks up an order.", schema: orderSchema }),
  tool(refundOrder, {
    name: "refund_order",
    description: "Refunds an order.",
    schema: orderSchema,
  }),
];
const approvals = humanInTheLoopMiddleware({ interruptOn: { refund_order: true } });
const clerk = createAgent({
  name: "clerk",
  systemPrompt: CLERK,
  model,
  tools,
  middleware: [approvals],
});
const askClerk = tool(
  async ({ prompt }) => (await clerk.invoke({ messages: prompt })).messages.at(-1)?.text ?? "",
  { name: "ask_clerk", description: "Asks the clerk.", schema: z.object({ prompt: z.string() }) },
);
const shopTools = [...tools, askClerk];
const graph = createAgent({
  systemPrompt: INSTRUCTIONS,
  model,
  tools: shopTools,
  middleware: [approvals],
  checkpointer: new MemorySaver(),
});

export default ({ text }: AgentRequest, context: AgentContext): AgentStream =>
  fromLangGraph({ graph, input: { messages: text } }, context);
