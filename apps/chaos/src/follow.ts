import { readSync, fstatSync } from "node:fs";
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";

const POLL_MS = 10;

/** Reports each line that is added to an open file, until the returned function is called. */
export function follow(fd: number, onLine: (line: string) => void): () => void {
  const added = new PassThrough();
  createInterface(added).on("line", onLine);
  let position = fstatSync(fd).size;
  const read = (): void => {
    const bytes = Buffer.alloc(fstatSync(fd).size - position);
    position += readSync(fd, bytes, { position });
    if (bytes.length > 0) added.write(bytes);
  };
  const timer = setInterval(read, POLL_MS);
  return () => {
    clearInterval(timer);
    read();
    added.end();
  };
}
