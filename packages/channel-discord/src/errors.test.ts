import { expect, it } from "vitest";
import { world } from "./testing/world.ts";

it.each([["a refused token", 401, "401: Unauthorized"]])(
  "an answer is not given up for %s",
  async (_, code, description) => {
    const { dm, run, sim } = await world({ streamMode: "off" });
    sim.inject({ method: "createMessage", times: 2 }, { type: "refuse", code, description });
    expect((await run(dm, ["Hello."])).result).toMatchObject({
      delivered: true,
      unconfirmedSends: 0,
    });
    expect(sim.calls.filter((it) => it.injected)).toHaveLength(2);
  },
);
