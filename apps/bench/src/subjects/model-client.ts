import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";

interface Chunk {
  readonly choices: readonly { readonly delta: { readonly content?: string } }[];
}

/** The model client that every subject but the host shares, so that it costs them all the same. */
export async function* complete(baseUrl: string, prompt: string): AsyncGenerator<string> {
  const body = { model: "scripted", stream: true, messages: [{ role: "user", content: prompt }] };
  const call = request(`${baseUrl}/chat/completions`, { method: "POST" }).end(JSON.stringify(body));
  const [response] = (await once(call, "response")) as [IncomingMessage];
  if (response.statusCode !== 200) throw new Error(`The model answered ${response.statusCode}.`);
  let unfinished = "";
  for await (const data of response.setEncoding("utf8") as AsyncIterable<string>) {
    const events = (unfinished + data).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const event of events) {
      if (!event.startsWith("data: {")) continue;
      const text = (JSON.parse(event.slice("data: ".length)) as Chunk).choices[0]?.delta.content;
      if (text) yield text;
    }
  }
}
