/** An error that the reader can fix. Its message says why and how. */
export class Problem extends Error {}

/** A warning, after which the reader may go ahead. */
export class Doubt extends Problem {
  /**
   * @param {string} message
   * @param {() => string[]} insist
   */
  constructor(message, insist) {
    super(message);
    this.insist = insist;
  }
}

/**
 * Any other error is the page's own fault, and is rethrown.
 * @param {unknown} error
 */
export function messageOf(error) {
  if (error instanceof Problem) return error.message;
  throw error;
}

/**
 * Quotes enough of a text to find it by.
 * @param {unknown} value
 */
export function quoted(value) {
  const text = typeof value === "string" ? value : String(JSON.stringify(value));
  return `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;
}

/**
 * Says where a problem is.
 * @template T
 * @param {string} place
 * @param {() => T} read
 */
export function within(place, read) {
  try {
    return read();
  } catch (error) {
    throw error instanceof Problem ? new Problem(`${place}: ${error.message}`) : error;
  }
}
