import { serveExample } from "../serve.ts";

await serveExample("python-agent");
