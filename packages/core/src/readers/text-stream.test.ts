import { describe, expect, it, vi } from "vitest";
import { fromTextStream } from "./text-stream.ts";

async function* streamOf(chunks) {
  for (const chunk of chunks) {
    if (chunk instanceof Error) throw chunk;
    yield chunk;
  }
}

async function read(source) {
  const events = [];
  for await (const event of fromTextStream(source)) events.push(event);
  const end = events.pop();
  return { text: events.map((event) => event.text).join(""), ...end };
}

describe("fromTextStream", () => {
  const bytes = new TextEncoder().encode("é 注意 👩‍👩‍👧");

  it("neither trims nor compares chunks", async () => {
    const run = await read(streamOf(["ha", "ha", "", "\n\n", " ha"]));
    expect(run).toMatchObject({ text: "haha\n\n ha", outcome: "completed" });
  });

  it("gives the same text wherever the bytes are cut", async () => {
    for (let at = 0; at <= bytes.length; at += 1) {
      const run = await read(ReadableStream.from([bytes.slice(0, at), bytes.slice(at)]));
      expect(run).toMatchObject({ text: "é 注意 👩‍👩‍👧", outcome: "completed" });
    }
  });

  it.each([
    ["throws", new Error("terminated"), "interrupted"],
    ["is aborted", new DOMException("Stop", "AbortError"), "stopped"],
    ["ends inside a character", bytes.slice(0, 1), "interrupted"],
    ["sends an object", { delta: "2" }, "failed"],
  ])("keeps the text of a source that %s", async (_, last, outcome) => {
    expect(await read(streamOf(["It is 4", last]))).toMatchObject({ text: "It is 4", outcome });
  });

  it("cancels a stream that has gone quiet", async () => {
    const cancel = vi.fn();
    const events = fromTextStream(new ReadableStream({ cancel }))[Symbol.asyncIterator]();
    void events.next();
    await events.return();
    expect(cancel).toHaveBeenCalledOnce();
  });
});
