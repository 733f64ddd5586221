import { COUPONS, dollars, type Product } from "../catalogue.ts";
import { billFor, type Customer } from "../customer.ts";
import { list, oneProduct, Refusal, type Tool } from "./tool.ts";

function setQuantity({ cart }: Customer, { name, stock }: Product, quantity: number): string {
  if (quantity > stock) {
    throw new Refusal(stock > 0 ? `We have only ${stock} of ${name}.` : `${name} is sold out.`);
  }
  cart[name] = quantity;
  return quantity > 0 ? `Your cart has ${quantity} × ${name}.` : `Your cart has no ${name}.`;
}

function billForGoods(customer: Customer): ReturnType<typeof billFor> {
  const bill = billFor(customer);
  if (bill.items.length === 0) throw new Refusal("Your cart is empty.");
  return bill;
}

export const CART_TOOLS: readonly Tool[] = [
  {
    name: "add_to_cart",
    phrase: /^add (?:(?<quantity>\d+) )?(?<product>.+?)(?: to (?:my |the )?cart)?$/i,
    example: "add 2 merino socks",
    run({ product: words, quantity = "1" }, customer) {
      const product = oneProduct(words);
      return setQuantity(customer, product, (customer.cart[product.name] ?? 0) + Number(quantity));
    },
  },
  {
    name: "update_quantity",
    phrase: /^change (?<product>.+) to (?<quantity>\d+)$/i,
    example: "change merino socks to 3",
    run: ({ product, quantity }, customer) =>
      setQuantity(customer, oneProduct(product), Number(quantity)),
  },
  {
    name: "remove_from_cart",
    phrase: /^remove (?<product>.+?)(?: from (?:my |the )?cart)?$/i,
    example: "remove day pack",
    run: ({ product }, customer) => setQuantity(customer, oneProduct(product), 0),
  },
  {
    name: "apply_coupon",
    phrase: /^(?:apply|use) coupon (?<code>\S+)$/i,
    example: "use coupon TRAIL10",
    run({ code = "" }, customer) {
      const percent = COUPONS.get(code.toUpperCase());
      if (percent === undefined) throw new Refusal("That coupon is not valid.");
      customer.coupon = code.toUpperCase();
      return `The coupon takes ${percent}% off.`;
    },
  },
  {
    name: "view_cart",
    phrase: /^(?:show |view )?(?:my )?cart$/i,
    example: "show my cart",
    run(_, customer) {
      const { items, discount, total } = billFor(customer);
      if (items.length === 0) return "Your cart is empty.";
      const saving = discount > 0 ? ` You save ${dollars(discount)}.` : "";
      return `${list(items)}\n\n**${dollars(total)}** with shipping.${saving}`;
    },
  },
  {
    name: "estimate_shipping",
    phrase: /^(?:estimate )?shipping$/i,
    example: "estimate shipping",
    run(_, customer) {
      const { shipping } = billForGoods(customer);
      return `Shipping is ${shipping > 0 ? dollars(shipping) : "free"}.`;
    },
  },
  {
    name: "checkout",
    phrase: /^check ?out$/i,
    example: "check out",
    approval(customer) {
      const { items, total } = billForGoods(customer);
      return { items: items.join(", "), total: dollars(total) };
    },
    run(_, customer) {
      const { total } = billForGoods(customer);
      const number = customer.orders.push({ cents: total, cancelled: false });
      customer.cart = {};
      customer.coupon = null;
      return `Order **${number}** is placed, for ${dollars(total)}.`;
    },
  },
];
