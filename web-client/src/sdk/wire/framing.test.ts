import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeMessage, decodePackages, encodeMessage, encodePackage, PackageType, type MessageType } from "./framing";

interface Vector {
  name: string;
  hex: string;
  packages: {
    type: PackageType;
    body_hex?: string;
    message?: { type: MessageType; id: number | null; route: string | number | null; gzip: boolean; body_hex: string };
  }[];
}

const examples = new URL("../../../../protocol/tests/pomelo-vectors.json", import.meta.url);
const { vectors } = JSON.parse(readFileSync(examples, "utf8")) as { vectors: Vector[] };
const bytes = (hex: string) => Uint8Array.from(Buffer.from(hex, "hex"));

const gzipped = ({ packages }: Vector) => packages.some(({ message }) => message?.gzip);

test.each(vectors.filter((vector) => !gzipped(vector)))("reads and writes the example $name", ({ hex, packages }) => {
  const expected = packages.map(({ type, body_hex = "", message }) => ({
    type,
    content: message
      ? {
          type: message.type,
          id: message.id ?? undefined,
          route: message.route ?? undefined,
          body: bytes(message.body_hex),
        }
      : bytes(body_hex),
  }));

  const decoded = decodePackages(bytes(hex)).map(({ type, body }) => ({
    type,
    content: type === PackageType.Data ? decodeMessage(body) : body,
  }));
  expect(decoded).toEqual(expected);

  const encoded = expected.map(({ type, content }) =>
    encodePackage(type, content instanceof Uint8Array ? content : encodeMessage(content)),
  );
  expect(Buffer.concat(encoded).toString("hex")).toBe(hex);
});

test.each([
  ["a cut header", "0400"],
  ["a cut body", "0400000301"],
  ["an unknown type", "09000000"],
])("a package with %s is an error", (_, hex) => {
  expect(() => decodePackages(bytes(hex))).toThrow(RangeError);
});

test.each([
  ["no flags", ""],
  ["a cut id", "0480"],
  ["a cut route", "060561"],
  ["an unknown type", "0800"],
  ["the gzip flag", "1401"],
])("a message with %s is an error", (_, hex) => {
  expect(() => decodeMessage(bytes(hex))).toThrow(RangeError);
});
