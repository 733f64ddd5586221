import { type Agent, fromTextStream } from "@underway/core";
import { complete } from "./model-client.ts";

export function modelAgent(baseUrl: string): Agent {
  return ({ text }) => fromTextStream(complete(baseUrl, text));
}
