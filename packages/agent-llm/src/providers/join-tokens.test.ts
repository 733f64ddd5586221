import { setImmediate as nextTurn } from "node:timers/promises";
import { VirtualTimeScheduler } from "rxjs";
import { expect, it } from "vitest";
import { joiningTokens } from "./join-tokens.ts";

const event = (delta) => `data: ${JSON.stringify({ choices: [{ index: 0, delta }] })}\n\n`;
const tokens = (...texts) => texts.map((content) => event({ content })).join("");

/** Opens this many answers, and gives the server's end of the last and what its reader has got. */
async function openAnswers(count) {
  const clock = new VirtualTimeScheduler();
  const seen = { text: "", error: undefined, isOver: false };
  let server;
  const send = async () => new Response(new ReadableStream({ start: (it) => void (server = it) }));
  const fetch = joiningTokens(send, clock);
  for (let other = 1; other < count; other++) await fetch("");
  const { body } = await fetch("");
  const read = async () => {
    for await (const text of body.pipeThrough(new TextDecoderStream())) seen.text += text;
    seen.isOver = true;
  };
  read().catch((error) => (seen.error = error));
  const write = async (text, size = 7) => {
    const bytes = Buffer.from(text);
    for (let at = 0; at < bytes.length; at += size) server.enqueue(bytes.subarray(at, at + size));
    await nextTurn();
  };
  return { clock, seen, server, write };
}

it("holds back and joins no token while few answers stream", async () => {
  const { seen, write } = await openAnswers(9);
  await write(tokens("One"));
  await write(tokens(" two", " three"), 1000);
  expect(seen.text).toBe(tokens("One", " two", " three"));
});

it("joins the tokens of a moment while many do, and leaves every other event as it is", async () => {
  const { clock, seen, write } = await openAnswers(10);
  const call = event({ content: "", tool_calls: [{ index: 0, function: { arguments: "0" } }] });
  await write(tokens("Gr", "ü", '"}\\', "\n\n😀") + call + call + tokens("a", "b") + "data: {");
  clock.flush();
  await nextTurn();
  expect(clock.now()).toBe(30);
  expect(seen.text).toBe(tokens('Grü"}\\\n\n😀') + call + call + tokens("ab") + "data: {");
});

it.each(["close", "error"])("passes on what it holds at once when it meets %s", async (ending) => {
  const { seen, server, write } = await openAnswers(10);
  await write(tokens("One", " two"));
  server[ending]("Cut");
  await nextTurn();
  const error = ending === "error" ? "Cut" : undefined;
  expect(seen).toEqual({ text: tokens("One two"), error, isOver: !error });
});
