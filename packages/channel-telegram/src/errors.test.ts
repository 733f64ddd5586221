import { expect, it } from "vitest";
import { world } from "./testing/world.ts";

it.each([
  ["a refused token", 401, "Unauthorized"],
  ["a bot that is logged out", 400, "Logged out"],
])("an answer is not given up for %s", async (_, code, description) => {
  const { dm, run, sim } = await world({ streamMode: "off" });
  sim.inject({ method: "sendMessage", times: 2 }, { type: "refuse", code, description });
  expect(await run(dm, ["Hello."])).toMatchObject({ delivered: true, unconfirmedSends: 0 });
  expect(sim.calls.filter((it) => it.injected)).toHaveLength(2);
});

it("a send that meets a 500 may have happened, so it is repeated only once", async () => {
  const { dm, run, sim } = await world({ streamMode: "off" });
  sim.inject({ method: "sendMessage", times: Infinity }, { type: "server-error", status: 500 });
  expect(await run(dm, ["Hello."])).toMatchObject({ delivered: false, unconfirmedSends: 2 });
  expect(sim.calls.filter((it) => it.injected)).toHaveLength(2);
});
