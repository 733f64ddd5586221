import type { ChatFile } from "../chat.ts";
import type { Post } from "./post.ts";
import type { World } from "./world.ts";

const IS_VOICE_MESSAGE = 1 << 13;
const IS_COMPONENTS_V2 = 1 << 15;

type Make = (words: string, world: World) => Partial<Post>;

const file = (name: string, mimeType: string, words: string): ChatFile => ({
  name,
  mimeType,
  data: Buffer.from(words),
});

/** What a person's app can send besides text and files. Each holds the given words somewhere. */
const BY_PEOPLE = {
  voice: (words, world) => ({
    flags: IS_VOICE_MESSAGE,
    attachments: [
      {
        ...world.attach(file("voice-message.ogg", "audio/ogg", words)),
        extra: { duration_secs: 2.5, waveform: "AAAA" },
      },
    ],
  }),
  sticker: (name, world) =>
    fields({ sticker_items: [{ id: world.snowflake(), name, format_type: 1 }] }),
  poll: (text) =>
    fields({
      poll: {
        question: { text },
        answers: [
          { answer_id: 1, poll_media: { text: "Yes", emoji: { id: null, name: "👍" } } },
          { answer_id: 2, poll_media: { text: "No" } },
        ],
        expiry: null,
        allow_multiselect: false,
        layout_type: 1,
        results: { is_finalized: false, answer_counts: [{ id: 1, count: 2, me_voted: false }] },
      },
    }),
  activity: (party_id) => fields({ activity: { type: 3, party_id } }),
  theme: () =>
    fields({ shared_client_theme: { colors: ["5865F2"], gradient_angle: 0, base_mix: 50 } }),
} satisfies Record<string, Make>;

/** What others post. An upload that an embed or a component shows is not listed as an attachment. */
const BY_OTHERS = {
  /** A webhook's alert. */
  embed(description, world) {
    const chart = world.attach(file("chart.png", "image/png", description));
    const id = world.snowflake();
    return {
      author: { id, name: "Alerts", bot: true },
      fields: (link) => ({
        webhook_id: id,
        embeds: [
          {
            type: "rich",
            title: "Firing",
            url: "https://alerts.example/1",
            description,
            fields: [{ name: "Host", value: "db-1" }],
            footer: { text: "Monitor" },
            image: {
              url: "https://alerts.example/chart.png",
              proxy_url: link(chart),
              content_type: chart.mimeType,
            },
          },
        ],
      }),
    };
  },
  /** Another bot's answer to a slash command, in Components V2. */
  components(content, world) {
    const log = world.attach(file("build.log", "text/plain", content));
    const button = { type: 2, style: 5, label: "Open", url: "https://ci.example/7" };
    return {
      author: { id: world.snowflake(), name: "Builds", bot: true },
      type: 20,
      flags: IS_COMPONENTS_V2,
      fields: (link) => ({
        components: [
          {
            type: 17,
            components: [
              { type: 9, components: [{ type: 10, content }], accessory: button },
              { type: 14 },
              {
                type: 13,
                name: log.name,
                size: log.data.length,
                file: { url: link(log), content_type: log.mimeType, attachment_id: log.id },
              },
            ],
          },
        ],
      }),
    };
  },
  /** Discord's own line, in a person's name, that they renamed the thread. */
  service: (content) => ({ type: 4, content }),
} satisfies Record<string, Make>;

export const CONTENT: Readonly<Record<DiscordContent, Make>> = { ...BY_PEOPLE, ...BY_OTHERS };

/** A kind of message that `say` cannot write. */
export type DiscordContent = keyof typeof BY_PEOPLE | keyof typeof BY_OTHERS;

/** The kinds of message that `post` writes, by who sends them. */
export const DISCORD_CONTENT = {
  people: Object.keys(BY_PEOPLE) as readonly DiscordContent[],
  others: Object.keys(BY_OTHERS) as readonly DiscordContent[],
};

function fields(fixed: object): Partial<Post> {
  return { fields: () => fixed };
}
