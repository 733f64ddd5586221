// The host's agent in the growth workloads. It calls no model, so that the figures are the host's.
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { AgentEvent, AgentRequest } from "@underway/core";
import { watchForBlocks } from "./blocks.ts";
import { SCRIPT } from "./growth-script.ts";

const FIRST_TOKEN_MS = 400;
const AFTER_FILE = { words: 150, everyMs: 40 };

watchForBlocks();

export default async function* agent({ text }: AgentRequest): AsyncGenerator<AgentEvent> {
  await sleep(FIRST_TOKEN_MS);
  if (text === SCRIPT.fileQuestion) {
    const data = (await promisify(randomBytes)(SCRIPT.fileBytes)).toString("base64");
    yield { type: "file", name: "large.bin", mediaType: "application/octet-stream", data };
    for (let word = 0; word < AFTER_FILE.words; word++) {
      yield { type: "text_delta", text: `word${word} ` };
      await sleep(AFTER_FILE.everyMs);
    }
  }
  yield { type: "text_delta", text: SCRIPT.ending };
}
