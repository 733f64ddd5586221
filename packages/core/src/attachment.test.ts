import { expect, test } from "vitest";
import { textOfAttachment } from "./attachment.ts";

test.each([
  ["application/octet-stream", Buffer.from("print('é')"), "print('é')"],
  ["text/csv", Buffer.from("\ufeffa,b", "utf16le"), "a,b"],
  ["text/csv", Buffer.from("\ufeffé,😀", "utf16le").swap16(), "é,😀"],
  ["application/octet-stream", Buffer.from("\ufeffa,b", "utf16le").swap16(), "a,b"],
  ["application/json", Buffer.from("\ufeff{}"), "{}"],
  ["application/x-sh", Buffer.from("echo café au lait", "latin1"), "echo caf\ufffd au lait"],
  ["text/plain", Buffer.from("café", "latin1"), "caf\ufffd"],
  ["application/zip", Buffer.from("PK\0\0"), undefined],
  ["application/octet-stream", Buffer.from([0x89, 0x50]), undefined],
  ["application/pdf", Buffer.from("%PDF-1.4"), undefined],
])("the text of a file of %s", (mediaType, bytes, text) => {
  expect(textOfAttachment({ name: "a", mediaType, data: bytes.toString("base64") })).toBe(text);
});
