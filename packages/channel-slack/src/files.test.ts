import { startSlack } from "@underway/simulator";
import { recorder } from "@underway/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createClients } from "./client.ts";
import { createDownload } from "./files.ts";

const NOTE = { name: "note.txt", mediaType: "text/plain" };

function downloader(token, apiRoot) {
  const route = { slackApiUrl: `${apiRoot}/api/` };
  return createDownload(token, route, createClients(token, route, recorder().logger));
}

async function server() {
  const sim = await startSlack();
  onTestFinished(() => sim.close());
  return sim;
}

test("the token is sent to no host but Slack's own", async () => {
  const [ours, other] = [await server(), await server()];
  const download = downloader(ours.token, ours.apiRoot);
  for (const ref of [`${other.apiRoot}/files/F1/note.txt`, "note.txt"])
    await expect(download({ ...NOTE, ref }, {})).rejects.toThrow("not on Slack's file host");
  expect(other.calls).toEqual([]);
});

test.each(["text/plain", "text/html"])(
  "a sign-in page does not pass for a file of %s",
  async (mediaType) => {
    const { apiRoot } = await server();
    const download = downloader("xoxb-unscoped", apiRoot);
    const file = { ...NOTE, mediaType, ref: `${apiRoot}/files/F1/note.txt` };
    await expect(download(file, {})).rejects.toMatchObject({
      refusal: { kind: "forbidden", advice: expect.stringContaining("files:read") },
    });
  },
);
