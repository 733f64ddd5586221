import { expect, it } from "vitest";
import { world } from "./testing/world.ts";

it.each([
  "invalid_auth",
  "token_revoked",
  "token_expired",
  "account_inactive",
  "accesslimited",
  "org_login_required",
])("an answer is not given up for %s", async (description) => {
  const { group, ask, sim } = await world({ streamMode: "off" });
  sim.inject({ method: "chat.postMessage", times: 2 }, { type: "refuse", code: 200, description });
  const run = await ask(group, ["Hello."]);
  expect(await run.done()).toMatchObject({ delivered: true, unconfirmedSends: 0 });
  expect(sim.calls.filter((it) => it.injected)).toHaveLength(2);
});

it("a send that meets a 500 may have happened, so it is repeated only once", async () => {
  const { group, ask, sim } = await world({ streamMode: "off" });
  sim.inject(
    { method: "chat.postMessage", times: Infinity },
    { type: "server-error", status: 500 },
  );
  const run = await ask(group, ["Hello."]);
  expect(await run.done()).toMatchObject({ delivered: false, unconfirmedSends: 2 });
  expect(sim.calls.filter((it) => it.injected)).toHaveLength(2);
});
