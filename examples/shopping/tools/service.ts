import { dollars, HELP_ARTICLES, mentions } from "../catalogue.ts";
import type { Customer } from "../customer.ts";
import { list, Refusal, type Tool } from "./tool.ts";

function orderOf({ orders }: Customer, number = ""): Customer["orders"][number] {
  const order = orders[Number(number) - 1];
  if (!order) throw new Refusal("You have no order with that number.");
  return order;
}

export const SERVICE_TOOLS: readonly Tool[] = [
  {
    name: "track_order",
    phrase: /^(?:track|where is) order (?<order>\d+)$/i,
    example: "track order 1",
    run: ({ order }, customer) =>
      `That order is ${orderOf(customer, order).cancelled ? "cancelled" : "being packed"}.`,
  },
  {
    name: "cancel_order",
    phrase: /^cancel order (?<order>\d+)$/i,
    example: "cancel order 1",
    run(args, customer) {
      const order = orderOf(customer, args.order);
      if (order.cancelled) throw new Refusal("That order is already cancelled.");
      order.cancelled = true;
      return `The order is cancelled, and ${dollars(order.cents)} is refunded.`;
    },
  },
  {
    name: "search_help",
    phrase: /^help with (?<topic>.+)$/i,
    example: "help with returns",
    run: ({ topic = "" }) =>
      list(HELP_ARTICLES.filter((text) => mentions(text, topic))) || "No article covers that.",
  },
  {
    name: "open_ticket",
    phrase: /^report (?<problem>.+)$/i,
    example: "report a torn lace",
    run: ({ problem = "" }, { tickets }) => `Ticket **${tickets.push(problem)}** is open.`,
  },
];
