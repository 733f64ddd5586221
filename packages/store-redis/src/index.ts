export { openRedisStore, type RedisStoreOptions } from "./open.ts";
