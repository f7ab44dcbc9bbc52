// The live board: the page gets its game from the arbiter, and sends a signed-in player's orders.

/** @import { Me, Reply, Shown } from "./connection.js" */
/** @import { Glance } from "./news.js" */
/** @import { Order } from "./orders.js" */
/** @import { View } from "./view.js" */
import { Connection, post } from "./connection.js";
import { changedMarks } from "./counting.js";
import { Desk } from "./desk.js";
import { addressOfPage, byId, setText } from "./dom.js";
import { readLink } from "./link.js";
import { Memory, isSamePosition } from "./memory.js";
import { differIn, glanceAt, newsOfChange, newsOfReply, newsOfRound } from "./news.js";
import { Problem, messageOf } from "./problem.js";
import { hintFor } from "./view.js";
import { liveStanding } from "./words.js";

/** In milliseconds: a touch this soon after a change was aimed at what was there before. */
const SETTLING = 600;

const secretInAddress = () => /(?:#|%23)sign-in(?:=|%3D)([\w-]+)/i.exec(location.href)?.[1];

export class LiveGame {
  /** @type {Shown | null} */
  shown = null;
  /** How many orders are on their way. */
  sending = 0;
  #view;
  #connection;
  #now = 0;
  /** Why nothing is being heard. It is short, as a second line would shift the board. */
  #silence = "";
  #changedAt = -Infinity;
  /** Orders go one at a time, so that the last touch is the one that stands. */
  #queue = Promise.resolve();

  /** @param {View} view */
  constructor(view) {
    this.#view = view;
    this.#connection = new Connection({
      time: (now) => {
        this.#now = now;
        this.#showStanding();
      },
      state: (shown, me) => this.#hear(shown, me),
      silence: (isGone) => this.#hearSilence(isGone),
    });
    byId("opening").hidden = true;
    byId("sign-in").addEventListener("click", () => this.#signIn());
    byId("sign-out").addEventListener("click", () => this.#signOut());
    addEventListener("hashchange", () => this.#offerToSignIn());
    this.#showStanding();
    this.#connection.open();
  }

  #showStanding() {
    const tree = this.#view.current?.desk.tree;
    const known = tree && this.shown && liveStanding(tree, this.shown.deadline, this.#now);
    setText(byId("standing"), this.#silence || (known ?? "Getting the game…"));
    byId("standing").classList.toggle("problem", Boolean(this.#silence));
  }

  /** @param {boolean} isGone */
  #hearSilence(isGone) {
    this.#silence = isGone ? "This game is no longer here." : "Not connected. Trying again…";
    this.#showStanding();
  }

  /** @type {(shown: Shown, me: Me | null) => void} */
  #hear(shown, me) {
    const [view, before, wasLost] = [this.#view, this.shown, Boolean(this.#silence)];
    const old = view.current?.desk;
    [this.shown, this.#silence] = [shown, ""];
    try {
      if (!old || !before) this.#open(shown, me);
      else {
        const was = glanceAt(old, before);
        if (shown.link === before.link) old.signIn(me);
        else this.#follow(old, shown, me);
        this.#announce(was, shown, wasLost);
      }
    } catch (error) {
      view.complain(`${messageOf(error)} Reload the page.`);
    }
    this.#showStanding();
  }

  /** @type {(shown: Shown, me: Me | null) => { desk: Desk, memory: Memory }} */
  #deskFor(shown, me) {
    const desk = new Desk(readLink(shown.link).game);
    const memory = new Memory(desk);
    desk.live = this;
    desk.signIn(me);
    return { desk, memory };
  }

  /** @type {(shown: Shown, me: Me | null) => void} */
  #open(shown, me) {
    const { desk, memory } = this.#deskFor(shown, me);
    const place = history.state?.place;
    // After a reload the reader returns to a variation, but not to a round that was the latest.
    if (place?.at.rounds.length || place?.at.from === desk.round.number) memory.returnTo(place);
    else desk.open(desk.mainTab);
    const unsent = memory.takeUnsentMarks();
    if (unsent.length) desk.tree.mark(desk.tree.present, unsent);
    this.#view.show(desk, memory, false);
    this.#offerToSignIn();
  }

  /**
   * The game has changed. The reader keeps their place, their settings and their unsent marks.
   * @type {(old: Desk, shown: Shown, me: Me | null) => void}
   */
  #follow(old, shown, me) {
    const { desk, memory } = this.#deskFor(shown, me);
    const [isSame, { present }] = [isSamePosition(old, desk), old.tree];
    const isElsewhere = old.shown !== present || (old.tab === "plan" && present.draft.size > 0);
    desk.keepLookOf(old);
    const place = this.#view.current?.memory.place;
    if (place && isElsewhere) memory.returnTo(place);
    else
      desk.open(desk.game.stage === old.game.stage || old.tab === "plan" ? old.tab : desk.mainTab);
    memory.takeUnsentMarks();
    if (isSame) {
      const dead = old.tree.deadIn(present);
      desk.tree.present.dead = null;
      desk.tree.mark(
        desk.tree.present,
        changedMarks(old.tree).map((point) => [point, dead.has(point)]),
      );
    }
    this.#view.replace(desk, memory);
  }

  /** @type {(was: Glance, shown: Shown, wasLost: boolean) => void} */
  #announce(was, shown, wasLost) {
    const [view, desk] = [this.#view, this.#view.current?.desk];
    if (!desk) return;
    const now = glanceAt(desk, shown);
    if (was.name !== now.name) {
      if (now.name) desk.open(desk.mainTab);
    } else if (differIn(was, now, ["position", "marks", "ballots"])) {
      this.#changedAt = performance.now();
    }
    const news = newsOfChange(desk, was, now);
    if (news || wasLost) view.tell(news ?? [`Connected again. ${hintFor(desk)}`]);
    else view.refresh();
  }

  /**
   * Throws if the order can't be sent.
   * @param {Order} order
   */
  send(order) {
    const { round = 0, position = 0 } = this.shown ?? {};
    if (performance.now() - this.#changedAt < SETTLING)
      throw new Problem("The game changed just then, so nothing was sent. Look again first.");
    this.sending++;
    this.#queue = this.#queue.then(async () => {
      /** @type {Reply} */
      let reply = { outcome: "taken" };
      for (const [at, line] of order.lines.entries()) {
        if (!["taken", "held"].includes(reply.outcome)) break;
        reply = await post("act", { line, round, position, question: order.question });
        if (at > 0 && reply.outcome === "unsent") reply = { outcome: "unknown" };
      }
      this.sending--;
      this.#report(order, reply, round);
    });
  }

  /** @type {(order: Order, reply: Reply, round: number) => void} */
  #report(order, { outcome, why }, round) {
    const [view, desk, { move }] = [this.#view, this.#view.current?.desk, order];
    if (!desk) return;
    // The stream may have told what the answer would have, or more.
    if (round !== this.shown?.round && ["taken", "unknown", "unsent"].includes(outcome))
      return view.tell(newsOfRound(desk, round, outcome === "taken" ? null : (move ?? null)));
    if (outcome === "unknown" && desk.standing === move) outcome = "taken";
    desk.isCutOff = ["unsent", "unknown", "signed_out"].includes(outcome);
    if (!desk.isCutOff && desk.pick === move) desk.pick = null;
    view.tell([newsOfReply(order, { outcome, why })], !["taken", "held"].includes(outcome));
    if (outcome !== "unsent" && (desk.isCutOff || this.#silence)) this.#connection.open();
  }

  /** The link is spent only by a touch, so that a preview of it can't sign in. */
  #offerToSignIn() {
    const me = this.#view.current?.desk.me;
    byId("sign-in").hidden = !secretInAddress();
    if (!secretInAddress()) return;
    this.#view.tell([
      me
        ? `This browser is signed in as ${me.name}. To use this link instead, sign in again.`
        : "If the bot sent you this link, sign in to move by touch.",
    ]);
  }

  async #signIn() {
    const view = this.#view;
    byId("sign-in").hidden = true;
    view.current?.board.focus();
    view.tell(["Signing in…"]);
    const { outcome, why } = await post("sign-in", { secret: secretInAddress() });
    if (outcome === "taken") history.replaceState(history.state, "", addressOfPage());
    else view.tell([why ?? "The arbiter can't be reached. Try again in a minute."], true);
    byId("sign-in").hidden = !secretInAddress();
    // The stream must start again to carry the new cookie, and its answer then greets the player.
    if (outcome === "taken") view.current?.desk.signIn(null);
    this.#connection.open();
  }

  async #signOut() {
    const { outcome } = await post("sign-out");
    if (outcome !== "taken")
      return this.#view.tell(
        ["The arbiter can't be reached, so this browser may still be signed in."],
        true,
      );
    this.#view.current?.board.focus();
    this.#connection.open();
  }
}
