export { type PlaygroundOptions, runPlayground } from "./playground.ts";
