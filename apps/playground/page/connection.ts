import { useEffect, useState } from "preact/hooks";
import type { Command, Snapshot } from "../src/protocol.ts";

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

  useEffect(() => {
    const source = new EventSource("/snapshots");
    source.onmessage = ({ data }: MessageEvent<string>) =>
      setSnapshot(JSON.parse(data) as Snapshot);
    source.onopen = () => setProblem(undefined);
    source.onerror = () => setProblem(GONE);
    return () => source.close();
  }, []);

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
    send: (command) => post("/command", "application/json", JSON.stringify(command)),
    play(file) {
      const limit = snapshot?.maxRecordingBytes ?? 0;
      if (file.size > limit) return setProblem(`${file.name} is over ${limit / MIB} MiB.`);
      const query = new URLSearchParams({ name: file.name }).toString();
      void post(`/recording?${query}`, "application/octet-stream", file);
    },
  };
}
