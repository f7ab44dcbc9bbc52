// Numbers of any width, packed six bits to a letter that is safe in an address.

import { Problem } from "./problem.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

export const damagedLink = () =>
  new Problem("This link is damaged: something in it has changed. Open it again from its post.");

/**
 * The bits needed to tell this many choices apart.
 * @type {(choices: number) => number}
 */
const bitsFor = (choices) => 32 - Math.clz32(choices - 1);

export class BitWriter {
  /** @type {number[]} */
  #sixes = [];
  #length = 0;

  /** @type {(value: number, width: number) => void} */
  bits(value, width) {
    for (let bit = width - 1; bit >= 0; bit--, this.#length++) {
      this.#sixes[Math.floor(this.#length / 6)] |= ((value >> bit) & 1) << (5 - (this.#length % 6));
    }
  }

  /** @type {(value: number, choices: number) => void} */
  choice(value, choices) {
    this.bits(value, bitsFor(choices));
  }

  /**
   * Four bits at a time from the lowest, each after a bit that says whether more follow.
   * @param {number} value
   */
  number(value) {
    for (; value > 15; value = Math.floor(value / 16)) this.bits(16 + (value % 16), 5);
    this.bits(value, 5);
  }

  /**
   * @template T
   * @param {T[]} items
   * @param {(item: T) => void} write
   */
  list(items, write) {
    this.number(items.length);
    for (const item of items) write(item);
  }

  /** @param {string} words */
  text(words) {
    this.list([...new TextEncoder().encode(words)], (byte) => this.bits(byte, 8));
  }

  toString() {
    return this.#sixes.map((six) => LETTERS[six]).join("");
  }
}

/** Reads what a BitWriter wrote. Each value is checked against a limit. */
export class BitReader {
  #sixes;
  #at = 0;

  /** @param {string} letters */
  constructor(letters) {
    this.#sixes = Array.from(letters, (letter) => LETTERS.indexOf(letter));
  }

  /** @param {number} width */
  has(width) {
    return this.#at + width <= this.#sixes.length * 6;
  }

  /** @param {number} width */
  bits(width) {
    if (!this.has(width)) throw damagedLink();
    let value = 0;
    for (const end = this.#at + width; this.#at < end; this.#at++) {
      value = (value << 1) | ((this.#sixes[Math.floor(this.#at / 6)] >> (5 - (this.#at % 6))) & 1);
    }
    return value;
  }

  /** @param {number} choices */
  choice(choices) {
    const value = this.bits(bitsFor(choices));
    if (value >= choices) throw damagedLink();
    return value;
  }

  /** @param {number} most */
  number(most) {
    let value = 0;
    for (let unit = 1; unit <= Number.MAX_SAFE_INTEGER; unit *= 16) {
      const part = this.bits(5);
      value += (part % 16) * unit;
      if (part < 16 && value <= most) return value;
      if (part < 16) break;
    }
    throw damagedLink();
  }

  /**
   * @template T
   * @param {number} most
   * @param {() => T} read
   */
  list(most, read) {
    return Array.from({ length: this.number(most) }, read);
  }

  /** @param {number} mostBytes */
  text(mostBytes) {
    return new TextDecoder().decode(Uint8Array.from(this.list(mostBytes, () => this.bits(8))));
  }
}

/**
 * CRC-32, as eight hexadecimal digits.
 * @param {string} letters
 */
export function checksum(letters) {
  let sum = ~0;
  for (let at = 0; at < letters.length; at++) {
    sum ^= letters.charCodeAt(at);
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return (~sum >>> 0).toString(16).padStart(8, "0");
}
