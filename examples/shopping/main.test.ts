import { once } from "node:events";
import { createServer } from "node:net";
import { words } from "@underway/testkit";
import { expect, test } from "vitest";
import { startExample } from "../testing/example.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return String(port);
}

test("Telegram shows the shop's tools over A2A, and an order waits for approval", async (context) => {
  const { sim, chat, sees, press, stop } = await startExample(context, "shopping", {
    SHOP_PORT: await freePort(),
  });

  chat.say("find running shoes, then add ridge runner");
  await sees("Your cart has 1 × Ridge Runner.");
  await sees("City Glide, $74.00");
  await sees('Searching for "running shoes"...');
  await sees("Adding item to cart...");

  chat.say("check out");
  await sees("$94.00");
  expect(words(chat)).not.toContain("is placed");
  await press("Approve");
  await sees("Order 1 is placed, for $94.00.");
  expect(sim.refused()).toEqual([]);
  expect(await stop()).toBe(0);
});
