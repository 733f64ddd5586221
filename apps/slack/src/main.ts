import { slack } from "@underway/channel-slack";
import { runChannel } from "@underway/runtime";

await runChannel(slack);
