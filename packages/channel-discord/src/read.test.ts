import { texts } from "@underway/testkit";
import { Events, Routes } from "discord.js";
import { describe, expect, it } from "vitest";
import { read } from "./read.ts";
import { ANN, callsTo, world } from "./testing/world.ts";

const message = (fields) => ({
  id: "2",
  channel_id: "1",
  content: "",
  attachments: [],
  embeds: [],
  ...fields,
});

describe("the reader", () => {
  it.each([
    ["<@7> and <@!7>, not <@8>", "@Bob and @Bob, not <@8>"],
    ["<:ship:12> <a:wave:13>", ":ship: :wave:"],
    ["at <t:86400:R>", "at 1970-01-02T00:00:00.000Z"],
    ["at <t:99999999999999999>", "at <t:99999999999999999>"],
    ["`<@7>` and ```\n<@7>\n```", "`<@7>` and ```\n<@7>\n```"],
  ])("reads %j as %j", (content, text) => {
    const mentions = [{ id: "7", username: "bob", global_name: "Bob" }];
    expect(read(message({ content, mentions })).text).toBe(text);
  });

  it("never offers to fetch a picture from an address that a sender chose", () => {
    const media = { url: "https://elsewhere.example/a.png" };
    const { files } = read(
      message({ embeds: [{ image: media }], components: [{ type: 12, items: [{ media }] }] }),
    );
    expect(files.map(({ name, ref }) => [name, ref])).toEqual([
      ["a.png", undefined],
      ["a.png", undefined],
    ]);
  });

  it("gives a notice for a component that is newer than it is", () => {
    const { files } = read(message({ components: [{ type: 99 }] }));
    expect(files).toMatchObject([{ name: "component", ref: undefined }]);
  });

  it("gives a file the name that its sender gave it", () => {
    const upload = { filename: "1.pdf", title: "отчёт 1", url: "https://cdn.example/1.pdf" };
    expect(read(message({ attachments: [upload] })).files[0].name).toBe("отчёт 1.pdf");
  });
});

describe("discordLive", () => {
  it("gives the agent a forward beside the text, and its file once the link has expired", async () => {
    const { sim, clock, client, live, dm, run } = await world();
    await run(dm, ["Hello."]);
    const files = [{ name: "a.txt", mimeType: "text/plain", data: "one" }];
    client.removeAllListeners(Events.MessageCreate);
    const { id } = sim.group().say("/new", { files });
    await sim.idle();
    const heard = new Promise((resolve) => client.once(Events.MessageCreate, resolve));
    dm.forward(id, { from: ANN });
    const forward = await heard;
    await clock.advance(25 * 3_600_000);

    let seen;
    const agent = async function* (request) {
      seen = request;
      yield { type: "text_delta", text: "Read." };
    };
    await clock.until(live.reply(forward, agent));
    expect(seen).toMatchObject({
      text: "",
      quoted: [{ kind: "forward", text: "/new", files: ["a.txt"] }],
      attachments: [{ name: "a.txt", data: btoa("one") }],
    });
  });

  it("registers no command, and leaves the owner's to the owner", async () => {
    const { sim, client, clock, dm, run } = await world();
    await run(dm, ["Hello."]);
    expect([sim.commands(), callsTo(sim, "listCommands")]).toEqual([[], []]);
    const body = { name: "stop", description: "Stop the music" };
    await client.rest.post(Routes.applicationCommands(client.user.id), { body });
    const use = dm.command("stop");
    await sim.idle();
    await clock.advance(1000);
    expect([use.acknowledged, texts(dm)]).toEqual([false, ["Hello."]]);
  });
});
