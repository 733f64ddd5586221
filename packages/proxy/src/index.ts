export { proxyFor } from "./choice.ts";
export { ProxyError } from "./error.ts";
export { proxiedFetch } from "./fetch.ts";
export { SocketRelay } from "./relay.ts";
export { proxySchema } from "./schema.ts";
