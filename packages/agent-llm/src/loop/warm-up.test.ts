import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { loadModel } from "../model.ts";
import { PROVIDER_NAMES } from "../providers/catalog.ts";
import { warmUp } from "./warm-up.ts";

it.for(PROVIDER_NAMES)("sends nothing to a server of %s", async (provider) => {
  const paths = [];
  const server = createServer((request, response) => {
    paths.push(request.url);
    response.writeHead(401).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const baseUrl = `http://127.0.0.1:${server.address().port}`;

  await warmUp(await loadModel({ provider, baseUrl, model: "any", apiKey: "key" }));
  await fetch(`${baseUrl}/later`);
  expect(paths).toEqual(["/later"]);
});
