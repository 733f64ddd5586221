import { expect, it } from "vitest";
import { ANN, hosted } from "./testing/hosted.ts";

const SEND_VOICE = {
  telegram: (chat) =>
    chat.say("", { from: ANN, files: [{ name: "a.ogg", mimeType: "audio/ogg", data: "sound" }] }),
  discord: (chat) => chat.post("voice", "sound", { from: ANN }),
  slack: (chat) => chat.say("", { from: ANN, content: { kind: "voice", data: "sound" } }),
};

async function afterVoiceNote(test, platform, takesAudio) {
  const agent = async function* ({ attachments }) {
    yield { type: "text_delta", text: `I heard ${atob(attachments[0].data)}` };
  };
  const { sim, settle } = await hosted(test, platform, Object.assign(agent, { takesAudio }));
  const chat = sim.dm(ANN);
  SEND_VOICE[platform](chat);
  await settle();
  const { text, cards } = chat.messages().at(-1);
  return text || JSON.stringify(cards);
}

it.for(Object.keys(SEND_VOICE))(
  "gives a voice note on %s only to an agent that takes audio",
  { timeout: 60_000 },
  async (platform, test) => {
    expect(await afterVoiceNote(test, platform, true)).toBe("I heard sound");
    expect(await afterVoiceNote(test, platform, undefined)).toContain("not set up for audio");
  },
);
