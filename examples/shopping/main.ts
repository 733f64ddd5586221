import { a2a } from "@underway/channel-a2a";
import { serveExample } from "../serve.ts";

await serveExample("shopping", { a2a: { load: async () => a2a } });
