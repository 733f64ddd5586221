import { recorder } from "@underway/testkit";
import { Api } from "grammy";
import { expect, it, vi } from "vitest";
import { retryConflicts } from "./conflicts.ts";
import { listening } from "./testing/listening.ts";

it("polls on after another program's poll, and asks for its own kinds of update again", async () => {
  const { sim, heard, hear } = await listening();
  const dm = sim.dm();
  const [{ id }] = await hear(() => dm.say("one"));
  const other = new Api(sim.token, { apiRoot: sim.apiRoot });
  await other.getUpdates({ limit: 1, allowed_updates: ["message"] });
  dm.say("two");
  await vi.waitFor(() => expect(heard).toMatchObject([{ text: "two" }]), { timeout: 20_000 });
  heard.length = 0;
  expect(await hear(() => dm.edit(id, "three"))).toMatchObject([{ text: "three" }]);
});

it("says once that a conflict lasts, although some polls work, and then that it is over", async () => {
  const { logs, logger } = recorder();
  const transformer = retryConflicts(logger);
  const poll = (response) => transformer(async () => response, "getUpdates", { timeout: 30 });
  for (let round = 0; round < 5; round++) {
    await expect(poll({ ok: false, error_code: 409, description: "Conflict" })).rejects.toThrow(
      "Conflict",
    );
    await poll({ ok: true, result: [{}] });
  }
  expect(
    logs.filter(({ message }) => message.includes("is taking this bot's updates")),
  ).toHaveLength(1);
  await poll({ ok: true, result: [] });
  expect(logs.at(-1).message).toBe("This bot has its updates to itself again");
});
