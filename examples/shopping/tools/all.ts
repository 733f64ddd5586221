import { CART_TOOLS } from "./cart.ts";
import { PRODUCT_TOOLS } from "./products.ts";
import { SERVICE_TOOLS } from "./service.ts";
import type { Tool } from "./tool.ts";

export const TOOLS: readonly Tool[] = [...PRODUCT_TOOLS, ...CART_TOOLS, ...SERVICE_TOOLS];
