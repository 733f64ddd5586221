import { startSlack } from "@underway/simulator";
import { expect, onTestFinished, test } from "vitest";
import { createDownload } from "./files.ts";

const NOTE = { name: "note.txt", mediaType: "text/plain" };

async function server() {
  const sim = await startSlack();
  onTestFinished(() => sim.close());
  return sim;
}

test("the token is sent to no host but Slack's own", async () => {
  const [ours, other] = [await server(), await server()];
  const download = createDownload(ours.token, { slackApiUrl: `${ours.apiRoot}/api/` });
  for (const ref of [`${other.apiRoot}/files/F1/note.txt`, "note.txt"])
    await expect(download({ ...NOTE, ref }, {})).rejects.toThrow("not on Slack's file host");
  expect(other.calls).toEqual([]);
});

test.each(["text/plain", "text/html"])(
  "a sign-in page does not pass for a file of %s",
  async (mediaType) => {
    const { apiRoot } = await server();
    const download = createDownload("xoxb-unscoped", { slackApiUrl: `${apiRoot}/api/` });
    const file = { ...NOTE, mediaType, ref: `${apiRoot}/files/F1/note.txt` };
    await expect(download(file, {})).rejects.toMatchObject({
      refusal: { kind: "forbidden", advice: expect.stringContaining("files:read") },
    });
  },
);
