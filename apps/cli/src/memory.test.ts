import { fileURLToPath } from "node:url";
import { startTelegram } from "@underway/simulator";
import { expect, it, vi } from "vitest";
import { folder, underway } from "./testing/cli.ts";

const path = fileURLToPath(new URL("../fixtures/file-agent.mjs", import.meta.url));

it("holds no file that it was sent, and only the newest that it sent", async (test) => {
  const sim = await startTelegram();
  test.onTestFinished(() => sim.close());
  const config = {
    agents: { default: { type: "module", path } },
    channels: { telegram: { apiRoot: sim.apiRoot, botToken: sim.token, allowFrom: ["*"] } },
  };
  underway(test, await folder(test, { "config.json": config }), ["run"]);

  let people = 0;
  /** Somebody new asks. Resolves to the megabytes that the bot held during that run. */
  function ask(text, files) {
    const from = { id: String(3000 + people++), name: "Ann" };
    const chat = sim.dm(from);
    chat.say(text, { from, files });
    const answer = () => {
      const last = chat.botMessages().at(-1);
      expect(last).toMatchObject({ text: expect.stringMatching(/^Holding \d+ MB$/), buttons: [] });
      return Number(last.text.split(" ")[1]);
    };
    return vi.waitFor(answer, { timeout: 60_000 });
  }

  const image = { name: "a.png", mimeType: "image/png", data: Buffer.alloc(10e6) };
  for (let run = 0; run < 4; run++) await ask("Look", [image]);
  expect(await ask("How much?")).toBeLessThan(30);

  for (let run = 0; run < 4; run++) await ask("40");
  // Two of the files fit the limit, and each is held as bytes and as Base64.
  expect(await ask("How much?")).toBeLessThan(230);
}, 180_000);
