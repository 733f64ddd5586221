import { closeSync } from "node:fs";
import { isatty } from "node:tty";

const STANDARD_STREAMS = [0, 1, 2];

/**
 * Calls `reload` for each SIGHUP, one call at a time. It listens until the process exits, so that
 * the signal does not cut a shutdown short.
 */
export function onHangUp(reload: () => Promise<void>): void {
  const terminals = STANDARD_STREAMS.filter((fd) => isatty(fd));
  const closed = (): number[] => terminals.filter((fd) => !isatty(fd));
  // At exit Node restores the mode of each terminal that is open, and aborts if one has gone.
  process.once("exit", () => closed().forEach((fd) => closeSync(fd)));
  let last = Promise.resolve();
  process.on("SIGHUP", () => {
    // The same signal says that the terminal was closed, after which Ctrl+C could not be pressed.
    if (closed().length > 0) process.kill(process.pid, "SIGTERM");
    // Only a start that has failed makes it reject, and that is reported where it happened.
    else last = last.then(reload).catch(() => {});
  });
}
