import { BURST, type Incident, PAUSE_MS } from "./incident.ts";

const HOUR_MS = 3_600_000;
/** Enough to use up any allowance that the passing of time should renew. */
const REQUESTS_AFTER_STEP = 60;

/** The node's clock is stepped under runs at work: back an hour, forward two, and back to true. */
export const stepClock: Incident = async ({ stage, probes, expectFinished, expectAnswers }) => {
  const steps = [
    ["the clock steps back", -HOUR_MS],
    ["the clock steps forward", HOUR_MS],
    ["the clock is put right", 0],
  ] as const;
  for (const [name, offsetMs] of steps) {
    await stage.ask(BURST);
    const runs = await probes.startRuns(stage.platforms, PAUSE_MS);
    stage.service.node.setClock(offsetMs);
    await stage.ask(REQUESTS_AFTER_STEP);
    await expectFinished(runs, name);
    if (await expectAnswers(name)) continue;
    // The node is stuck, and only a restart lets the rest be checked.
    await stage.service.kill();
    stage.service.start();
    await stage.service.listening();
  }
};
