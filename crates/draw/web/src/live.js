// The live board: the page gets its game from the arbiter, and sends a signed-in player's orders.

/** @import { Me, Reply, Shown } from "./connection.js" */
/** @import { Answer } from "./desk.js" */
/** @import { Order } from "./orders.js" */
/** @import { View } from "./view.js" */
import { Connection, post } from "./connection.js";
import { changedMarks } from "./counting.js";
import { Desk } from "./desk.js";
import { addressOfPage, byId, setText } from "./dom.js";
import { readLink } from "./link.js";
import { Memory, isSamePosition } from "./memory.js";
import { Problem, messageOf } from "./problem.js";
import { hintFor } from "./view.js";
import { liveStanding } from "./words.js";

/** In milliseconds: a touch this soon after a change was aimed at what was there before. */
const SETTLING = 600;
const UNREACHABLE = "The arbiter can't be reached, so nothing was sent.";

const secretInAddress = () => /(?:#|%23)sign-in(?:=|%3D)([\w-]+)/i.exec(location.href)?.[1];

export class LiveGame {
  /** @type {Shown | null} */
  shown = null;
  /** How many orders are on their way. */
  sending = 0;
  #view;
  #connection;
  #now = 0;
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
      silence: () => this.#showStanding(),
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
    const { isLost } = this.#connection;
    const known = tree && this.shown && liveStanding(tree, this.shown.deadline, this.#now);
    // Short, as a second line would shift the board under a finger.
    const lost = "Not connected. Trying again…";
    setText(byId("standing"), isLost ? lost : (known ?? "Getting the game…"));
    byId("standing").classList.toggle("problem", isLost);
  }

  /** @type {(shown: Shown, me: Me | null) => void} */
  #hear(shown, me) {
    const [view, before] = [this.#view, this.shown];
    const old = view.current?.desk;
    this.shown = shown;
    try {
      if (!old) this.#open(shown, me);
      else if (shown.link !== before?.link) this.#follow(old, shown, me);
      else
        this.#update(
          old,
          me,
          shown.notes.filter((it) => !before.notes.includes(it)),
        );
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
    const hasMoved = !isSame || desk.game.stage !== old.game.stage;
    const hasOtherMarks = `${desk.game.dead}` !== `${old.game.dead}`;
    if (hasMoved || hasOtherMarks) this.#changedAt = performance.now();
    this.#view.replace(desk, memory, hasMoved);
    if (hasMoved) this.#view.tell(newsOf(desk, isElsewhere));
    else if (hasOtherMarks) this.#view.tell([`The marks have changed. ${hintFor(desk)}`]);
  }

  /** @type {(desk: Desk, me: Me | null, notes: string[]) => void} */
  #update(desk, me, notes) {
    const [view, was, doubted] = [this.#view, desk.me, desk.isCutOff ? desk.pick : null];
    /** @type {(it: Me | null) => string} */
    const ballots = (it) => `${it?.votes.map(({ line, question }) => line + question)}`;
    if (was && ballots(was) !== ballots(me)) this.#changedAt = performance.now();
    desk.signIn(me);
    if (me && me.name !== was?.name) {
      desk.open(desk.mainTab);
      view.tell([`You are signed in as ${me.name}. ${hintFor(desk)}`]);
    } else if (was && !me) view.tell(["This browser is signed out. Your moves still stand."]);
    else if (doubted !== null && desk.pick === null) view.tell([hintFor(desk)]);
    else if (notes.length) view.tell(notes);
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
  #report({ name, done, byChat, move }, { outcome, why }, round) {
    const view = this.#view;
    const desk = view.current?.desk;
    if (!desk) return;
    const isOver = round !== this.shown?.round;
    // The stream may have told what the lost answer would have.
    if (outcome === "unknown" && isOver) return view.tell(newsOf(desk, false));
    if (outcome === "unknown" && desk.standing === move) outcome = "taken";
    desk.isCutOff = ["unsent", "unknown", "signed_out"].includes(outcome);
    if (!desk.isCutOff && desk.pick === move) desk.pick = null;
    const words = {
      taken: isOver ? `${done} ${newsOf(desk, false)[0]}` : done,
      held: `I have saved ${name}, and will judge it in a moment. If I can't take it, I'll say so in the chat.`,
      refused: why ?? "",
      signed_out: `This browser is no longer signed in, so nothing has changed. ${byChat}`,
      unsent: `${UNREACHABLE} ${byChat}`,
      unknown: `The arbiter didn't answer, so ${name} may not be in. ${byChat}`,
    }[outcome];
    view.tell([words], !["taken", "held"].includes(outcome));
    if (outcome !== "unsent" && (desk.isCutOff || this.#connection.isLost)) this.#connection.open();
  }

  /** The link is spent only by a touch, so that a preview of it can't sign in. */
  #offerToSignIn() {
    const me = this.#view.current?.desk.me;
    byId("sign-in").hidden = !secretInAddress();
    if (!secretInAddress()) return;
    this.#view.tell([
      me
        ? `This browser is signed in as ${me.name} already.`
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
      return this.#view.tell([`${UNREACHABLE} This browser is still signed in.`], true);
    this.#view.current?.board.focus();
    this.#connection.open();
  }
}

/**
 * What has just happened, for a reader who may be looking at another round.
 * @type {(desk: Desk, isElsewhere: boolean) => Answer}
 */
function newsOf(desk, isElsewhere) {
  if (isElsewhere) return ["The game has moved on. To see it, go back to the game."];
  const [name, ...rest] = desk.describe();
  return [`${name} ${hintFor(desk)}`, ...rest];
}
