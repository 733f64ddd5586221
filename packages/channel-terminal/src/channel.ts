import type { Strings } from "@underway/core";
import { printable } from "@underway/core/internal";
import { AccountError, type Channel, defineChannel } from "@underway/delivery/channel";
import { z } from "zod";
import { PipedSession } from "./piped.ts";
import { type Session, USER } from "./session.ts";

const ADDRESS = { chat: "terminal", isGroup: false };

/** Ink reads these as it loads. Under `CI` it would draw nothing live, and so no approval. */
const INK_ENVIRONMENT = { CI: "false", CONTINUOUS_INTEGRATION: "false", NODE_ENV: "production" };

/** Options of `createTerminal`. */
export interface TerminalOptions {
  /**
   * The texts shown outside any run, such as the hints for keys. `resolveSettings().strings` has
   * them.
   */
  readonly strings: Strings;
  /** Called when the person leaves, or when piped input has ended and its last run is done. */
  readonly onEnd: (summary: { readonly failedRuns: number }) => void;
}

/** This process's stdin and stdout, as a place to talk to an agent. */
export interface Terminal {
  /** The channel to give to one account. */
  readonly channel: Channel;
  /** Whether a person can be asked. Otherwise stdin or stdout is a pipe or a file. */
  readonly interactive: boolean;
  /** Writes a line of the log, literally and without tearing the screen. */
  log(text: string): void;
}

/**
 * Makes a channel for chatting in this process's terminal, as `underway chat` does. It touches the
 * terminal only between `connect` and `close`.
 */
export function createTerminal({ strings, onEnd }: TerminalOptions): Terminal {
  const { stdin, stdout, stderr, env } = process;
  const interactive = Boolean(stdin.isTTY && stdout.isTTY) && env.TERM !== "dumb";
  let current: Session | undefined;

  const channel = defineChannel({
    id: "terminal",
    accountSchema: z.strictObject({}),
    guardsItself: true,
    local: true,
    streamModes: ["partial"],
    levels: ["minimal", "normal"],
    isDirect: () => true,
    async connect() {
      const session = interactive ? await openInteractive(strings) : new PipedSession();
      current = session;
      let messages = 0;
      let failedRuns = 0;
      return {
        name: "this terminal",
        presenter: {
          present(run) {
            run.state$.subscribe(({ end }) => {
              if (end?.outcome === "failed" || end?.outcome === "interrupted") failedRuns += 1;
            });
            return session.present(run);
          },
          say: async (lines) => session.say(lines),
        },
        async listen(intake) {
          const reading = session.read((text) => {
            const id = `${process.pid}-${Date.now()}-${(messages += 1)}`;
            const message = { id, text, address: ADDRESS, user: USER, addressed: true };
            return intake.receive({ type: "message", ...message });
          });
          reading.then(
            () => onEnd({ failedRuns }),
            (error: unknown) => intake.fail(new AccountError(`Input failed: ${String(error)}`)),
          );
        },
        stopListening: async () => session.stopReading(),
        async close() {
          current = undefined;
          session.close();
        },
      };
    },
  });

  return {
    channel,
    interactive,
    log: (text) => (current ? current.log(text) : void stderr.write(`${printable(text)}\n`)),
  };
}

/** Ink and React are loaded here, and nowhere else. */
async function openInteractive(strings: Strings): Promise<Session> {
  const { env } = process;
  const before = Object.keys(INK_ENVIRONMENT).map((name) => [name, env[name]] as const);
  Object.assign(env, INK_ENVIRONMENT);
  try {
    const { InteractiveSession } = await import("./interactive/session.ts");
    return new InteractiveSession(strings);
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) delete env[name];
      else env[name] = value;
    }
  }
}
