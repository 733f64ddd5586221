import { type Product, search } from "../catalogue.ts";
import type { Customer } from "../customer.ts";

export type Args = Readonly<Record<string, string | undefined>>;

export interface Tool {
  readonly name: string;
  /** The requests that call it. Its named groups are the arguments. */
  readonly phrase: RegExp;
  readonly example: string;
  /** What a person must agree to before it runs. */
  approval?(customer: Customer): Args;
  /** Gives the answer as Markdown, which never quotes the customer's own words. */
  run(args: Args, customer: Customer): string;
}

/** A call that cannot be done, with a message for the customer. */
export class Refusal extends Error {}

export function oneProduct(words = ""): Product {
  const [product, ...others] = search(words);
  if (!product) throw new Refusal("We have no such product.");
  if (others.length === 0) return product;
  throw new Refusal(`Which one: ${[product, ...others].map(({ name }) => name).join(", ")}?`);
}

export function list(lines: readonly string[]): string {
  return lines.map((line) => `- ${line}`).join("\n");
}
