// Loaded ahead of every subject, to report what its process has used.
import { longestBlockMs } from "./blocks.ts";
import { tell } from "./protocol.ts";

const DISK_BLOCK_BYTES = 512;

process.on("message", () => {
  const { userCPUTime, systemCPUTime, maxRSS, fsWrite } = process.resourceUsage();
  tell({
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    residentMegabytes: process.memoryUsage.rss() / 1e6,
    peakMegabytes: (maxRSS * 1024) / 1e6,
    writtenBytes: fsWrite * DISK_BLOCK_BYTES,
    longestBlockSeconds: longestBlockMs() / 1000,
  });
});
process.on("disconnect", () => process.exit());
