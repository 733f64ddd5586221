// `@underway/store-sqlite/internal`: for our own packages. Nothing here is promised.
export { readAllRecords } from "./read-all.ts";
