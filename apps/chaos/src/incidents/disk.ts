import { appendFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { NOT_SAVED } from "../judge.ts";
import { until } from "../until.ts";
import { BURST, type Incident, PATIENCE_MS, PAUSE_MS } from "./incident.ts";

const BLANK_LINES = "\n".repeat(64 * 1024);

/** The disk that holds the store and the log fills under runs at work, and is freed again. */
export const fillDisk: Incident = async (scene) => {
  const { stage, probes, violation, expectFinished, expectAnswers } = scene;
  const { service, platforms, traffic, signal } = stage;
  const ballast = join(dirname(service.files.log), "ballast");

  await stage.ask(BURST);
  const runs = await probes.startRuns(platforms, PAUSE_MS);
  // SQLite would go on writing over the old pages of its write-ahead log, which this empties.
  await service.stored();
  const from = Date.now();
  appendUntilFull(ballast);
  // The log's last block still has room.
  appendUntilFull(service.files.log);

  const latecomers = platforms.map((platform) => traffic.probe(platform));
  const isRefusing = (): boolean => latecomers.some((it) => it.shownAt(NOT_SAVED));
  await stage.ask(BURST / 2);
  await expectFinished(runs, "the disk is full");
  await until(() => service.node.hasEnded || isRefusing(), PATIENCE_MS, signal);
  if (!isRefusing()) violation("the disk is full: nobody was told that a message was not saved");

  rmSync(ballast);
  stage.fullDisks.push({ from, to: Date.now() });
  if (service.node.hasEnded) {
    violation("the disk is full: the process ended");
    service.start();
    await service.listening();
  }
  await expectAnswers("the disk is freed");
};

function appendUntilFull(file: string): void {
  try {
    for (;;) appendFileSync(file, BLANK_LINES);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOSPC") throw error;
  }
}
