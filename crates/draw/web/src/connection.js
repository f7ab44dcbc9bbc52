// All that the live board says to the arbiter, and hears from it.

/**
 * What anyone can see of the game.
 * @typedef {object} Shown
 * @property {string} link The whole game, as a link's fragment.
 * @property {number} round With `position`, it names the board that a touch was made on.
 * @property {number} position
 * @property {number | null} deadline In milliseconds since 1970.
 * @property {string[]} notes The open votes, and why the clock stands still if it does.
 */
/** @typedef {{ label: string, line: string, question: number, isGrave: boolean }} Vote */
/**
 * What only the owner of a signed-in browser can see.
 * @typedef {object} Me
 * @property {string} name
 * @property {string | null} seat
 * @property {number} round The round that `standing` is for.
 * @property {string | null} standing Their move.
 * @property {string | null} caution A warning about that move.
 * @property {string | null} whyNoMove
 * @property {boolean} mayMark
 * @property {Vote[]} votes
 * @property {{ address: string, need: string }[]} others Their other games that need them.
 */
/**
 * @typedef {object} Hearers
 * @property {(now: number) => void} time By the arbiter's clock.
 * @property {(shown: Shown, me: Me | null) => void} state
 * @property {(isGone: boolean) => void} silence
 */
/**
 * It is `unsent` if it surely didn't arrive, and `unknown` if it may have.
 * @typedef {object} Reply
 * @property {"taken" | "held" | "refused" | "signed_out" | "unsent" | "unknown"} outcome
 * @property {string} [why]
 */

/** In milliseconds. The arbiter tells the time every 20 seconds. */
const [LONGEST_SILENCE, LONGEST_RETRY, LONGEST_ANSWER] = [50_000, 15_000, 12_000];

/** A chat may have joined punctuation, or an escaped fragment, to the address. */
const gamePath = () => /^\/g\/[\da-f]*/.exec(location.pathname)?.[0];

export class Connection {
  /** @type {EventSource | null} */
  #source = null;
  #timer = 0;
  #failures = 0;
  #hearers;

  /** @param {Hearers} hearers */
  constructor(hearers) {
    this.#hearers = hearers;
    document.addEventListener("visibilitychange", () => this.open());
    addEventListener("online", () => this.open());
  }

  /** A hidden tab holds no stream, as a browser may allow only six to one host. */
  open() {
    this.#close();
    if (document.hidden) return;
    const source = (this.#source = new EventSource(`${gamePath()}/events`));
    /** @type {{ game?: Shown, me?: Me | null, time?: number }} */
    const heard = {};
    for (const name of /** @type {const} */ (["time", "game", "me"])) {
      source.addEventListener(name, ({ data }) => {
        heard[name] = JSON.parse(data);
        this.#later(LONGEST_SILENCE, () => this.#fail());
        if (name === "time") return this.#hearers.time(heard.time ?? 0);
        if (!heard.game || heard.me === undefined) return;
        // The two come one after the other, and must be shown together.
        if (heard.me && heard.me.round !== heard.game.round) return;
        this.#failures = 0;
        this.#hearers.state(heard.game, heard.me);
      });
    }
    source.addEventListener("error", () => this.#fail());
    this.#later(LONGEST_ANSWER, () => this.#fail());
  }

  #close() {
    this.#source?.close();
    clearTimeout(this.#timer);
  }

  /** @type {(delay: number, then: () => void) => void} */
  #later(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delay);
  }

  /** The delay is random, so that browsers don't all come back at once after a restart. */
  async #fail() {
    this.#close();
    const delay = Math.min(500 * 2 ** this.#failures++, LONGEST_RETRY);
    this.#later(delay * (0.5 + Math.random() / 2), () => this.open());
    // A stream ends every ten minutes, so one failure doesn't count.
    if (this.#failures < 2) return;
    if (this.#failures === 2) this.#hearers.silence(false);
    const answer = await ask("ready").catch(() => null);
    if (this.#failures > 1) this.#hearers.silence(answer?.status === 404);
  }
}

/** @type {(route: string, init?: RequestInit) => Promise<Response>} */
const ask = (route, init) =>
  fetch(`${gamePath()}/${route}`, {
    ...init,
    // With the page's own policy, a browser would send `Origin: null`.
    referrerPolicy: "strict-origin",
    signal: AbortSignal.timeout(LONGEST_ANSWER),
  });

/**
 * A request that fails may have arrived all the same. So a harmless one goes first, and if that
 * fails the page can truly say that nothing was sent.
 * @type {(route: string, body?: object) => Promise<Reply>}
 */
export async function post(route, body = {}) {
  const ready = await ask("ready").catch(() => null);
  if (!ready?.ok) return { outcome: "unsent" };
  try {
    const headers = { "content-type": "application/json" };
    const answer = await ask(route, { method: "POST", headers, body: JSON.stringify(body) });
    const type = answer.headers.get("content-type") ?? "";
    if (answer.status === 204) return { outcome: "taken" };
    if (answer.status === 408 || answer.status >= 500) return { outcome: "unknown" };
    if (type.startsWith("text/plain")) return { outcome: "refused", why: await answer.text() };
    return await answer.json();
  } catch {
    return { outcome: "unknown" };
  }
}
