import { discord } from "@underway/channel-discord";
import { runChannel } from "@underway/runtime";

await runChannel(discord);
