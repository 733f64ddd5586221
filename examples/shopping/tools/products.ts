import { dollars, type Product, PRODUCTS, rating, search } from "../catalogue.ts";
import { list, oneProduct, type Tool } from "./tool.ts";

const RECOMMENDATIONS = 3;

function offer({ name, cents, about }: Product): string {
  return `**${name}**, ${dollars(cents)}: ${about}`;
}

function facts(product: Product): string {
  return `${offer(product)}. ${product.grams} g, ${rating(product).toFixed(1)} stars.`;
}

export const PRODUCT_TOOLS: readonly Tool[] = [
  {
    name: "search_products",
    phrase: /^(?:find|search for|search) (?<query>.+)$/i,
    example: "find running shoes",
    run: ({ query = "" }) => list(search(query).map(offer)) || "Nothing matches that.",
  },
  {
    name: "list_categories",
    phrase: /^categories$/i,
    example: "categories",
    run: () => list([...new Set(PRODUCTS.map(({ category }) => category))]),
  },
  {
    name: "get_product_details",
    phrase: /^describe (?<product>.+)$/i,
    example: "describe day pack",
    run: ({ product }) => facts(oneProduct(product)),
  },
  {
    name: "compare_products",
    phrase: /^compare (?<first>.+?) (?:and|with) (?<second>.+)$/i,
    example: "compare ridge runner and city glide",
    run: ({ first, second }) => list([oneProduct(first), oneProduct(second)].map(facts)),
  },
  {
    name: "check_stock",
    phrase: /^is (?<product>.+) in stock$/i,
    example: "is moor boot in stock",
    run({ product }) {
      const { name, stock } = oneProduct(product);
      return stock > 0 ? `We have ${stock} of ${name}.` : `${name} is sold out.`;
    },
  },
  {
    name: "get_reviews",
    phrase: /^reviews (?:of|for) (?<product>.+)$/i,
    example: "reviews of steel flask",
    run: ({ product }) => list(oneProduct(product).stars.map((stars) => "★".repeat(stars))),
  },
  {
    name: "get_recommendations",
    phrase: /^recommend(?: something)?$/i,
    example: "recommend something",
    run(_, { cart }) {
      const best = PRODUCTS.filter(({ name, stock }) => stock > 0 && !cart[name])
        .toSorted((a, b) => rating(b) - rating(a))
        .slice(0, RECOMMENDATIONS);
      return list(best.map(offer)) || "Your cart has one of everything.";
    },
  },
];
