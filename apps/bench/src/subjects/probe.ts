// Loaded ahead of every subject, to report what its process has used.
import { tell } from "./protocol.ts";

process.on("message", () => {
  const { user, system } = process.cpuUsage();
  tell({ cpuSeconds: (user + system) / 1e6, residentMegabytes: process.memoryUsage.rss() / 1e6 });
});
process.on("disconnect", () => process.exit());
