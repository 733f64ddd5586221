// What the four agents have in common: a model's address, and a shop with two functions.
import { z } from "zod";

export const llm = {
  baseURL: process.env.LLM_URL ?? "http://127.0.0.1:11434/v1",
  model: process.env.LLM_MODEL ?? "qwen3",
  apiKey: process.env.LLM_KEY ?? "none",
};

export const INSTRUCTIONS = "You refund a shop's orders. Ask the clerk about anything else.";
export const CLERK = "You are a shop's clerk. Look orders up, and answer in one sentence.";

export const orderSchema = z.object({ order: z.string().describe("Such as 1001") });
type Order = z.infer<typeof orderSchema>;

const ORDERS = new Map([
  ["1001", "a kettle, for $30"],
  ["1002", "a lamp, for $45"],
]);

export async function findOrder({ order }: Order): Promise<string> {
  const goods = ORDERS.get(order);
  if (!goods) throw new Error(`There is no order ${order}.`);
  return `Order ${order} is ${goods}.`;
}

export async function refundOrder({ order }: Order): Promise<string> {
  await findOrder({ order });
  console.error(`Refunded order ${order}`);
  return `Order ${order} is refunded.`;
}
