/** Time that moves only when a test says so. */
export function virtualClock() {
  let time = 1_800_000_000_000;
  let sleepers: { until: number; wake: () => void }[] = [];
  return {
    now: () => time,
    sleep: (ms: number) => new Promise<void>((wake) => sleepers.push({ until: time + ms, wake })),
    advance(ms: number) {
      time += ms;
      for (const { until, wake } of sleepers) if (until <= time) wake();
      sleepers = sleepers.filter(({ until }) => until > time);
    },
  };
}
