export interface Product {
  readonly name: string;
  readonly category: string;
  readonly cents: number;
  /** The most that one customer can buy. */
  readonly stock: number;
  readonly grams: number;
  readonly about: string;
  readonly stars: readonly number[];
}

/** An invented shop. */
// prettier-ignore
export const PRODUCTS: readonly Product[] = [
  { name: "Ridge Runner", category: "shoes", cents: 8900, stock: 6, grams: 620, stars: [5, 4, 5], about: "Trail running shoes with a deep tread" },
  { name: "City Glide", category: "shoes", cents: 7400, stock: 3, grams: 480, stars: [4, 4, 3], about: "Light running shoes for the road" },
  { name: "Moor Boot", category: "shoes", cents: 12900, stock: 0, grams: 1300, stars: [5, 5], about: "Waterproof leather hiking boots" },
  { name: "Drizzle Shell", category: "clothing", cents: 9900, stock: 4, grams: 310, stars: [4, 5], about: "A waterproof jacket that packs small" },
  { name: "Merino Socks", category: "clothing", cents: 1450, stock: 40, grams: 70, stars: [5, 5, 4], about: "Wool socks for running and hiking" },
  { name: "Day Pack", category: "gear", cents: 5400, stock: 9, grams: 750, stars: [4, 3], about: "A 20-litre hiking backpack" },
  { name: "Steel Flask", category: "gear", cents: 2200, stock: 15, grams: 340, stars: [5, 4], about: "An insulated water bottle" },
];

/** Percent off, by code. */
export const COUPONS: ReadonlyMap<string, number> = new Map([["TRAIL10", 10]]);

export const HELP_ARTICLES: readonly string[] = [
  "Returns: cancel an order at any time before it ships, for a full refund.",
  "Shipping: $4.00 and $1.00 for each started kilogram, or free for goods of $100.00 or more.",
  "Sizes: our shoes run small, so take half a size up.",
];

/** Whether `text` has every word of `query`. */
export function mentions(text: string, query: string): boolean {
  const words = query.toLowerCase().split(/\s+/);
  return words.every((word) => text.toLowerCase().includes(word));
}

export function search(query: string): Product[] {
  return PRODUCTS.filter((it) => mentions(`${it.name} ${it.category} ${it.about}`, query));
}

export function rating({ stars }: Product): number {
  return stars.reduce((sum, star) => sum + star, 0) / stars.length;
}

export function dollars(cents: number): string {
  return `$${(cents / 100).toFixed(2)}`;
}
