import { expect, it } from "vitest";
import { backAt } from "./node.ts";

const began = (at) => [{ account: "discord/default", kind: "began", at }];

it("ends an outage when the successor listens, and not at the killed node's last line", () => {
  const killed = { turns: began(1001), killedAt: 1000 };
  const successor = { turns: began(3500), killedAt: Infinity };
  expect(backAt([killed, successor], "discord/default", 1000)).toBe(3500);
});
