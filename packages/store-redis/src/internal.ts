// `@underway/store-redis/internal`: for our own packages. Nothing here is promised.
export { copyToRedis } from "./copy.ts";
