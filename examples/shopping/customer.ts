import { z } from "zod";
import { COUPONS, PRODUCTS } from "./catalogue.ts";

const FREE_SHIPPING_CENTS = 10_000;
const BASE_SHIPPING_CENTS = 400;
const SHIPPING_CENTS_PER_KG = 100;

/** What the shop remembers of one conversation. An empty object is a new customer. */
export const customerSchema = z.object({
  /** Quantities, by product name. */
  cart: z.record(z.string(), z.number()).default(() => ({})),
  coupon: z.string().nullable().default(null),
  orders: z.array(z.object({ cents: z.number(), cancelled: z.boolean() })).default(() => []),
  tickets: z.array(z.string()).default(() => []),
});

export type Customer = z.output<typeof customerSchema>;

interface Bill {
  readonly items: readonly string[];
  readonly discount: number;
  readonly shipping: number;
  readonly total: number;
}

/** What the cart would cost, in cents. */
export function billFor({ cart, coupon }: Customer): Bill {
  const items: string[] = [];
  let goods = 0;
  let grams = 0;
  for (const product of PRODUCTS) {
    const quantity = cart[product.name];
    if (!quantity) continue;
    items.push(`${quantity} × ${product.name}`);
    goods += quantity * product.cents;
    grams += quantity * product.grams;
  }
  const discount = Math.round((goods * (COUPONS.get(coupon ?? "") ?? 0)) / 100);
  const byWeight = BASE_SHIPPING_CENTS + Math.ceil(grams / 1000) * SHIPPING_CENTS_PER_KG;
  const shipping = goods >= FREE_SHIPPING_CENTS ? 0 : byWeight;
  return { items, discount, shipping, total: goods - discount + shipping };
}
