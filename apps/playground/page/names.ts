import type { Lane } from "../src/protocol.ts";

export const NAMES: Readonly<Record<Lane["id"], string>> = {
  agent: "Agent",
  telegram: "Telegram",
  discord: "Discord",
  slack: "Slack",
};

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
