/** What a subject is started with, as JSON in its only argument. Both URLs are on 127.0.0.1. */
export interface Setup {
  readonly apiRoot: string;
  readonly token: string;
  readonly appToken?: string | undefined;
  readonly modelUrl: string;
  readonly drafts: boolean;
  readonly rich: boolean;
  readonly baseline: boolean;
}

export interface Usage {
  readonly cpuSeconds: number;
  readonly residentMegabytes: number;
  readonly peakMegabytes: number;
  /** To disks. It is 0 where the system does not count them. */
  readonly writtenBytes: number;
  /** Of the event loop, in a subject that watches for blocks. */
  readonly longestBlockSeconds: number;
}

/** What a subject tells the benchmark. */
export type Notice = "ready" | Usage;

/** Refuses to go on without loopback URLs, since each SDK would fall back on the real platform. */
export function readSetup(): Setup {
  const setup = JSON.parse(process.argv[2] ?? "{}") as Setup;
  if (
    [setup.apiRoot, setup.modelUrl].every((url) => /^http:\/\/127\.0\.0\.1:\d+(?:\/|$)/.test(url))
  ) {
    return setup;
  }
  throw new Error("A subject needs local servers. Start it with `npm run bench`.");
}

export function tell(notice: Notice): void {
  process.send?.(notice);
}
