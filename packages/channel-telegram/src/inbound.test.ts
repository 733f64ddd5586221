import { expect, it } from "vitest";
import { toMessage } from "./inbound.ts";

const read = (text) =>
  toMessage({
    me: { id: 1, username: "Our_bot" },
    update: {
      message: {
        message_id: 5,
        date: 1,
        chat: { id: -100, type: "supergroup" },
        from: { id: 7, is_bot: false, first_name: "Ann" },
        text,
      },
    },
  });

it.each([
  ["@our_bot hello", { text: "hello", addressed: true }],
  ["/stop@our_bot", { text: "/stop", addressed: true }],
  ["/new", { text: "/new", addressed: true }],
  ["/usr/bin is full", { text: "/usr/bin is full", addressed: false }],
  ["ann@our_bot.example", { text: "ann@our_bot.example", addressed: false }],
  ["@our_bot2 hello", { text: "@our_bot2 hello", addressed: false }],
  ["/stop@other_bot", undefined],
])("reads %s in a group without the help of entities", (written, expected) => {
  const message = read(written);
  expect(message && { text: message.text, addressed: message.addressed }).toEqual(expected);
});
