import { telegram } from "@underway/channel-telegram";
import { runChannel } from "@underway/runtime";

await runChannel(telegram);
