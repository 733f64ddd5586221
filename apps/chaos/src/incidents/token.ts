import { until } from "../until.ts";
import { BURST, type Incident, PAUSE_MS } from "./incident.ts";

/** Long enough for the runs at work to end, and for a new node to be refused. */
const REFUSED_MS = 10_000;

/** Every token is revoked under runs at work. A restart does not help, until they are restored. */
export const revokeTokens: Incident = async ({ stage, probes, expectAnswers }) => {
  const { service, platforms, traffic, signal } = stage;
  const restart = async (meanwhile = (): void => {}): Promise<void> => {
    // A process may end by itself once none of its accounts can run.
    await until(() => service.node.hasEnded, REFUSED_MS, signal);
    await service.node.stop();
    meanwhile();
    service.start();
  };

  await stage.ask(BURST);
  await probes.startRuns(platforms, PAUSE_MS);
  await stage.sleep(stage.random.between(PAUSE_MS, 3 * PAUSE_MS));
  service.noteOutage();
  for (const { simulator } of platforms) simulator.revokeToken();
  // Only Telegram keeps a message for a bot whose token is revoked.
  for (const platform of platforms) if (platform.name === "telegram") traffic.probe(platform);

  await restart();
  await restart(() => platforms.forEach(({ simulator }) => simulator.restoreToken()));
  await service.listening();
  await expectAnswers("the tokens are restored");
};
