import { hash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { deserialize, serialize } from "node:v8";
import { DISK, PurePath, tryTo } from "@ancalagon/fs";
import * as v from "valibot";
import type { FactLanguage } from "./languages/index.ts";
import type { Facts } from "./read/facts.ts";

/** The cache has sixteen folders, so that it can be kept within bounds by looking at one. This makes 1 GiB in all. */
const MOST_FOLDER_BYTES = 64 * 2 ** 20;

const CHECKSUM_BYTES = 32;

/** Facts point at each other, which no schema can follow. A checksum vouches for them instead. */
const PackedFacts = v.custom<Facts>((value) => typeof value === "object");

const checksum = (bytes: Buffer) => hash("sha256", bytes, "buffer");

/** Turns facts into bytes. It leaves out what only an outline shows, and so keeps no line of the source. */
export function packFacts(facts: Facts): Buffer {
  const definitions = facts.definitions.filter(({ isLocal }) => !isLocal);
  for (const definition of definitions) definition.signature = "";
  const bytes = serialize({ ...facts, definitions });
  return Buffer.concat([checksum(bytes), bytes]);
}

export function unpackFacts(packed: Buffer): Facts {
  return v.parse(PackedFacts, deserialize(packed.subarray(CHECKSUM_BYTES)));
}

const isIntact = (packed: Buffer) =>
  checksum(packed.subarray(CHECKSUM_BYTES)).equals(packed.subarray(0, CHECKSUM_BYTES));

/** This keeps packed facts by the text that they are of. It is only a convenience, so a disk that fails it is passed over. */
export class FactsCache {
  readonly #folder: PurePath;
  /** A build puts all the code that reads a file into this module, so no facts outlive a change to that. */
  readonly #version = hash("sha256", DISK.readBytes(PurePath.of(fileURLToPath(import.meta.url)))) + process.version;
  readonly #grown = new Set<string>();

  constructor(folder: PurePath) {
    this.#folder = folder;
  }

  /** Returns the name under which a text's facts are kept. */
  makeKey(text: string, language: FactLanguage): string {
    return hash("sha256", `${this.#version} ${JSON.stringify(language)} ${hash("sha256", text)}`);
  }

  #locate(key: string): PurePath {
    return this.#folder.join(key.slice(0, 1), key);
  }

  find(key: string): Buffer | undefined {
    const packed = tryTo(() => DISK.readBytes(this.#locate(key)));
    return packed && isIntact(packed) ? packed : undefined;
  }

  add(key: string, packed: Buffer): void {
    tryTo(() => {
      if (this.#grown.size === 0) DISK.makeFolder(this.#folder);
      if (this.#grown.size === 0) DISK.makePrivate(this.#folder);
      DISK.writeCopy(this.#locate(key), packed);
      this.#grown.add(key.slice(0, 1));
    });
  }

  /** Removes the oldest entries of each folder that has grown too large. */
  trim(): void {
    for (const folder of [...this.#grown].map((name) => this.#folder.join(name))) {
      tryTo(() => {
        const entries = DISK.list(folder).map(({ name }) => ({ name, ...DISK.stat(folder.join(name)) }));
        let bytes = 0;
        for (const { name, size } of entries.toSorted((a, b) => b.mtimeMs - a.mtimeMs)) {
          if ((bytes += size) > MOST_FOLDER_BYTES) DISK.remove(folder.join(name));
        }
      });
    }
  }
}
