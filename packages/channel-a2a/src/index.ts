export { a2a } from "./channel.ts";
