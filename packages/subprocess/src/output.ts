import type { Readable } from "node:stream";

const QUIET_MS = 250;

/**
 * Reads a child's pipe no faster than the caller takes it. A daemon that has left the process group
 * can hold the pipe open for ever, so it is closed once it has been quiet after `groupEnded`.
 */
export function readOutput(pipe: Readable, groupEnded: Promise<void>): AsyncIterable<Buffer> {
  let isQuiet = false;
  // Without a listener, Node throws away what is unread when the child exits.
  pipe.on("readable", () => (isQuiet = false));
  pipe.on("error", () => undefined);

  void groupEnded.then(() => {
    if (pipe.destroyed) return;
    const timer = setInterval(() => {
      if (isQuiet) pipe.destroy();
      isQuiet = pipe.readableLength === 0;
    }, QUIET_MS).unref();
    pipe.once("close", () => clearInterval(timer));
  });

  return (async function* () {
    try {
      yield* pipe;
    } catch (error) {
      if (!isQuiet) throw error;
    }
  })();
}
