import { useEffect, useState } from "preact/hooks";
import { type Command, faultOfMessage, type Snapshot } from "../src/protocol.ts";
import { followSnapshots } from "./snapshots.ts";

const MIB = 1024 * 1024;
const GONE = "The playground has stopped. Start it again, and this page will carry on.";

/** Resolves to whether the server did it. If not, the page says why. */
export type Send = (command: Command) => Promise<boolean>;

export interface Connection {
  readonly snapshot: Snapshot | undefined;
  readonly problem: string | undefined;
  readonly send: Send;
  readonly play: (file: File) => void;
}

/** The server's latest snapshot, and the ways to ask something of it. */
export function useConnection(): Connection {
  const [snapshot, setSnapshot] = useState<Snapshot>();
  const [problem, setProblem] = useState<string>();

  useEffect(
    () =>
      followSnapshots((news) => {
        if (news === "gone") return setProblem(GONE);
        setSnapshot(news);
        setProblem((shown) => (shown === GONE ? undefined : shown));
      }),
    [],
  );

  // A refusal during a recording says to wait for it, which is no longer true at its end.
  useEffect(() => setProblem(undefined), [snapshot?.playing]);

  async function post(path: string, type: string, body: BodyInit): Promise<boolean> {
    setProblem(undefined);
    try {
      const response = await fetch(path, {
        method: "POST",
        headers: { "Content-Type": type },
        body,
      });
      if (!response.ok) setProblem(await response.text());
      return response.ok;
    } catch {
      setProblem(GONE);
      return false;
    }
  }

  return {
    snapshot,
    problem,
    async send(command) {
      // Checked here too, since the server would refuse a very long one by its size in bytes.
      const fault = command.type === "say" ? faultOfMessage(command.text) : undefined;
      if (!fault) return post("/command", "application/json", JSON.stringify(command));
      setProblem(fault);
      return false;
    },
    play(file) {
      const limit = snapshot?.maxRecordingBytes ?? 0;
      if (file.size > limit) return setProblem(`${file.name} is over ${limit / MIB} MiB.`);
      const query = new URLSearchParams({ name: file.name }).toString();
      void post(`/recording?${query}`, "application/octet-stream", file);
    },
  };
}
