// A command agent that plays only the answer of a script.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { answerTo, readScript } from "../script.ts";

const [request] = (await once(createInterface(process.stdin), "line")) as [string];
const { text } = JSON.parse(request) as { text: string };
console.log(JSON.stringify({ type: "text_delta", text: answerTo(readScript(text)).join(" ") }));
console.log(JSON.stringify({ type: "run_end", outcome: "completed" }));
