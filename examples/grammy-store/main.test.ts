import { labels, texts, words } from "@underway/testkit";
import { expect, test } from "vitest";
import { startExample } from "../testing/example.ts";

test("killed mid-run, it leaves no stale status, and its buttons work", async (context) => {
  const { sim, chat, sees, until, press, restart, stop } = await startExample(
    context,
    "grammy-store",
  );

  /** A send that is cut off before its id is stored cannot be found again, so this waits for a later one. */
  async function killAt(label) {
    await until(() => expect(labels(chat)).toContain(label));
    const { length } = chat.botMessages();
    chat.say("/help");
    await until(() => expect(chat.botMessages().length).toBeGreaterThan(length));
    await restart();
  }

  chat.say("check");
  await killAt("Stop");
  await until(() => expect(labels(chat)).toContain("Retry"));
  const others = () => texts(chat).filter((text) => !text.includes("/help"));
  await until(() => expect(others()).toEqual(["⚠️ Interrupted"]));
  expect(labels(chat)).not.toContain("Stop");
  await press("Retry");
  await press("Stop");
  await sees("Stopped");

  chat.say("1.2.0");
  await killAt("Approve");
  await press("Approve");
  await sees("Released 1.2.0.");
  await until(() => expect(labels(chat).filter((it) => it !== "Details")).toEqual([]));
  expect(words(chat).match(/Released 1\.2\.0|Interrupted/g)).toEqual([
    "Interrupted",
    "Released 1.2.0",
  ]);
  expect(sim.calls.map(({ method }) => method)).not.toContain("setMyCommands");
  expect(await stop()).toBe(0);
}, 180_000);
