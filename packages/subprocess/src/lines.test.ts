import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { readLines } from "./lines.ts";

it("reads the same lines however the bytes are cut", async () => {
  const bytes = Buffer.from("\uFEFFné 👩‍👧\r\n\n注意\nlast");
  for (let size = 1; size <= bytes.length; size++) {
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
    const lines = await Readable.from(readLines(Readable.from(chunks))).toArray();
    expect(lines).toEqual(["né 👩‍👧", "", "注意", "last"]);
  }
});
