import { once } from "node:events";
import { appendFileSync, existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Acts on the first word of a request. It notes each run in `runs`, in the working folder. */
export default async function* ({ text, history }, { confirm, ask, signal }) {
  appendFileSync("runs", `${text}\n`);
  const say = (words) => ({ type: "text_delta", text: words });
  const [word] = text.split(" ");

  if (word === "draft") {
    yield say("The start of an answer. And more ");
    await once(signal, "abort");
  } else if (word === "search") {
    yield { type: "tool_execution_start", callId: "1", toolName: "grep", args: { pattern: "tea" } };
    while (!existsSync("found")) await sleep(20, undefined, { signal });
    yield { type: "tool_execution_end", callId: "1" };
    const allowed = await confirm({ toolName: "order", args: { item: "tea" }, risk: "medium" });
    yield say(allowed ? "The **tea** is ordered." : "Nothing was ordered.");
  } else if (word === "risky") {
    yield say(`Allowed: ${await confirm({ toolName: "wipe", risk: "high" })}`);
  } else if (word === "ask") {
    yield say(`You chose ${await ask({ text: "Which one?", options: ["Green", "Black"] })}.`);
  } else if (word === "leak") {
    const secret = process.env.REAL_TOKEN;
    yield { type: "tool_execution_start", callId: secret, toolName: secret, args: { secret } };
    yield { type: "tool_execution_end", callId: secret, status: "failed", error: secret };
    for (const character of `It is ${secret}. The end.`) yield say(character);
  } else if (word === "throw") {
    throw new Error("The kettle is broken.");
  } else if (word === "paths") {
    const options = ["a", "b"].map((name) => `${"packages/".repeat(12)}${name}.ts`);
    yield say(`You chose ${(await ask({ text: "Which file?", options })).slice(-4)}`);
  } else if (word === "recall") {
    yield say(`History: ${history.map((turn) => turn.text).join(" / ")}.`);
  } else if (word === "file") {
    yield { type: "file", name: "page.html", mediaType: "text/html", data: btoa("<b>Hi</b>") };
  } else {
    yield say(`Heard after ${history.length} turns: ${text}`);
  }
}
