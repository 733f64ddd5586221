// A graph built by hand, whose one node runs all of a step's calls, and whose tool interrupts it.
import { setTimeout } from "node:timers/promises";
import {
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { type Agent, fromLangGraph } from "@underway/core";
import { tool } from "langchain";
import { llm, orderSchema, refundOrder } from "../shop.ts";

const refund = tool(
  async (order) => {
    if (!interrupt(order)) return "It was denied.";
    // The call is still running when the next one interrupts the node.
    return setTimeout(1000, await refundOrder(order));
  },
  { name: "refund_order", schema: orderSchema },
);
const configuration = { baseURL: llm.baseURL };
const model = new ChatOpenAI({ ...llm, configuration }).bindTools([refund]);
const graph = new StateGraph(MessagesAnnotation)
  .addNode("model", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
  .addNode("tools", new ToolNode([refund]))
  .addEdge(START, "model")
  .addConditionalEdges("model", toolsCondition)
  .addEdge("tools", "model")
  .compile({ checkpointer: new MemorySaver() });

const agent: Agent = ({ text }, context) =>
  fromLangGraph({ graph, input: { messages: [{ role: "user", content: text }] } }, context);
export default agent;
