import { wireFile } from "./wire.ts";
import type { World } from "./world.ts";

/** Stores a small file, and returns the fields that name it. */
type Store = (mimeType: string) => object;

const LOCATION = { latitude: 48.8584, longitude: 2.2945 };
const SIZE = { width: 1, height: 1 };
const CLIP = { ...SIZE, duration: 2 };
export const CHANNEL = { id: -1_001_000_000_001, type: "channel", title: "News" };

const option = (text: string, votes: number): object => ({
  persistent_id: text.toLowerCase(),
  text,
  voter_count: votes,
});

/** One sample of each kind, in the shape of the Bot API reference. Some come with a second field. */
const SAMPLES = {
  photo: (store) => ({ photo: [{ ...store("image/jpeg"), ...SIZE }] }),
  live_photo(store) {
    const photo = [{ ...store("image/jpeg"), ...SIZE }];
    return { photo, live_photo: { ...store("video/mp4"), ...CLIP, photo } };
  },
  document: (store) => ({
    document: { ...store("text/plain"), file_name: "notes.txt", mime_type: "text/plain" },
  }),
  voice: (store) => ({ voice: { ...store("audio/ogg"), duration: 2, mime_type: "audio/ogg" } }),
  audio: (store) => ({
    audio: { ...store("audio/mpeg"), duration: 2, file_name: "talk.mp3", mime_type: "audio/mpeg" },
  }),
  animation(store) {
    const document = { ...store("video/mp4"), file_name: "cat.mp4", mime_type: "video/mp4" };
    return { animation: { ...document, ...CLIP }, document };
  },
  video: (store) => ({ video: { ...store("video/mp4"), ...CLIP, mime_type: "video/mp4" } }),
  paid_media: () => ({ paid_media: { star_count: 5, paid_media: [{ type: "preview" }] } }),
  video_note: (store) => ({ video_note: { ...store("video/mp4"), length: 1, duration: 2 } }),
  sticker: (store) => ({
    sticker: {
      ...store("image/webp"),
      ...SIZE,
      type: "regular",
      is_animated: false,
      is_video: false,
      emoji: "👋",
    },
  }),
  story: () => ({ story: { chat: CHANNEL, id: 1 } }),
  location: () => ({ location: LOCATION }),
  venue: () => ({
    venue: { location: LOCATION, title: "Eiffel Tower", address: "Champ de Mars" },
    location: LOCATION,
  }),
  contact: () => ({
    contact: { phone_number: "+15550100", first_name: "Help", last_name: "Desk" },
  }),
  poll: () => ({
    poll: {
      id: "1",
      question: "Lunch?",
      options: [option("Soup", 2), option("Salad", 0)],
      total_voter_count: 2,
      type: "regular",
      is_closed: false,
      is_anonymous: true,
      allows_multiple_answers: false,
      allows_revoting: true,
      members_only: false,
    },
  }),
  checklist: () => ({
    checklist: {
      title: "Release",
      tasks: [
        { id: 1, text: "Test", completion_date: 1 },
        { id: 2, text: "Ship" },
      ],
    },
  }),
  dice: () => ({ dice: { emoji: "🎲", value: 4 } }),
  game: () => ({ game: { title: "Maze", description: "Find the way out", photo: [] } }),
  invoice: () => ({
    invoice: {
      title: "Tea",
      description: "One box",
      start_parameter: "",
      currency: "EUR",
      total_amount: 450,
    },
  }),
  giveaway: () => ({ giveaway: { chats: [CHANNEL], winners_selection_date: 1, winner_count: 1 } }),
  giveaway_winners: () => ({
    giveaway_winners: {
      chat: CHANNEL,
      giveaway_message_id: 1,
      winners_selection_date: 1,
      winner_count: 0,
      winners: [],
    },
  }),
  /** What a bot gets for content that is newer than its Bot API server: no field at all. */
  unsupported: () => ({}),
} satisfies Record<string, (store: Store) => object>;

/** A kind of content other than text, named after its field in Telegram's `Message`. */
export type TelegramContent = keyof typeof SAMPLES;

/** Every kind that `say` takes as `content`. */
export const TELEGRAM_CONTENTS = Object.keys(SAMPLES) as readonly TelegramContent[];

const CAPTIONED: readonly TelegramContent[] = [
  "photo",
  "live_photo",
  "document",
  "voice",
  "audio",
  "animation",
  "video",
  "paid_media",
];

/** The fields of a sample. A file in it holds the name of its kind. */
export function sampleOf(kind: TelegramContent, caption: string, world: World): object {
  if (caption && !CAPTIONED.includes(kind)) throw new Error(`A ${kind} cannot have a caption.`);
  return SAMPLES[kind]((mimeType) =>
    wireFile(world.storeFile({ name: kind, mimeType, data: Buffer.from(kind) })),
  );
}
