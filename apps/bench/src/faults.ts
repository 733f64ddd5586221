import { createHash } from "node:crypto";
import type { Call, Fault, Simulator } from "@underway/simulator";

const TELEGRAM_WRITE = /^(?:send(?:Rich)?Message|editMessage\w+|deleteMessage)$/;
const FAULTY_SHARE = 0.1;
const FAULTS: readonly Fault[] = [
  { type: "server-error", status: 502 },
  { type: "rate-limit", retryAfterMs: 3000 },
  { type: "reset-before" },
  { type: "reset-after" },
];

/** Fails a tenth of the writes. With one seed, the nth write to a chat fares alike for every subject. */
export function injectFaults(simulator: Simulator, seed: number): void {
  const faultOf = (call: Call): Fault | undefined => {
    const place = simulator.calls
      .filter(({ chatId, method }) => chatId === call.chatId && TELEGRAM_WRITE.test(method))
      .indexOf(call);
    const hash = createHash("sha256").update(`${seed} ${call.chatId} ${place}`).digest();
    return FAULTS[Math.floor((hash.readUInt32BE() / 2 ** 32 / FAULTY_SHARE) * FAULTS.length)];
  };
  for (const fault of FAULTS) {
    const when = (call: Call): boolean => faultOf(call) === fault;
    simulator.inject({ method: TELEGRAM_WRITE, when, times: Infinity }, fault);
  }
}
