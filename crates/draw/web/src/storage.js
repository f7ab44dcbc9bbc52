// The browser's storage, which all its tabs share.

const KEY_PREFIX = "arbiter-board-2 ";
/** In milliseconds: 90 days. */
const KEPT_FOR = 90 * 86_400_000;

/** @type {Map<string, string>} For a browser that allows no storage, or has no room. */
const unsaved = new Map();

/** @type {(key: string) => string} */
export function readText(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(KEY_PREFIX + key)?.replace(/^\d+ /, "") ?? "";
  } catch {
    return "";
  }
}

/** @type {(key: string, text: string) => void} */
export function writeText(key, text) {
  try {
    if (text) localStorage.setItem(KEY_PREFIX + key, `${Date.now()} ${text}`);
    else localStorage.removeItem(KEY_PREFIX + key);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

export function forgetOldWork() {
  try {
    for (const [key, text] of Object.entries(localStorage)) {
      if (key.startsWith(KEY_PREFIX) && parseInt(text) < Date.now() - KEPT_FOR)
        localStorage.removeItem(key);
    }
  } catch {
    // Nothing was stored.
  }
}

/** Whether the last thing that any tab copied was a secret move. */
export const isMoveCopied = () => readText("copied") !== "";

/** @type {(isMove: boolean) => void} */
export const noteCopied = (isMove) => writeText("copied", isMove ? "move" : "");
