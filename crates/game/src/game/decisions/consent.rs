//! A moderator who plays is a player. An order of theirs that could help their side is a proposal,
//! which those whom it could harm must agree to.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::game::{
    Action, Declaration, Game, Hold, Input, Motion, News, Note, Order, Past, PersonId, Progress,
    Refusal, Respite, Stage, Table,
};
use crate::time::{Period, Time};
use rules::{Seat, Team};

/// The extra time that a moderator who plays can give alone, in one round.
const MOST_ALONE: Period = Period::days(7);

/// An order that waits for consent.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ProposedOrder {
    pub by: PersonId,
    pub order: Order,
    /// The people whom the order could harm, who must all agree.
    pub needs: BTreeSet<PersonId>,
    /// When a declaration takes effect, if nobody has opposed it.
    pub due: Option<Time>,
}

impl ProposedOrder {
    /// A declaration has a full round's time, wherever in a round it was made.
    pub(crate) fn outlasts_its_round(&self) -> bool {
        self.due.is_some() && self.order != Order::Declare(Declaration::Marks)
    }
}

impl Table {
    pub fn proposed_order(&self) -> Option<&ProposedOrder> {
        self.votes.order.as_ref()
    }

    /// The order that an action gives, or agrees to.
    pub fn order_behind<'a>(&'a self, action: &'a Action) -> Option<&'a Order> {
        match action {
            Action::Order(order) => Some(order),
            Action::Agree => self.proposed_order().map(|proposed| &proposed.order),
            _ => None,
        }
    }

    /// Whether the sender is a moderator with no stake in the game.
    pub(crate) fn is_impartial(&self, input: &Input) -> bool {
        input.moderator && !input.entrant && !self.veterans.contains_key(&input.person)
    }

    /// Whether the ordering moderator has a stake, and so is limited like a player. Nothing is at
    /// stake in a lobby or in practice.
    pub(crate) fn is_players_order(&self, input: &Input) -> bool {
        !self.is_impartial(input) && self.stage() != Stage::Lobby && !self.settings.practice
    }

    /// Whose consent a playing moderator needs for an order, or `None` if they can give it alone.
    pub(crate) fn consent_for(
        &self,
        order: &Order,
        input: &Input,
        is_gone: impl Fn(Seat) -> bool,
    ) -> Result<Option<BTreeSet<PersonId>>, Refusal> {
        let own = self.veterans.get(&input.person).copied();
        let is_free = match *order {
            Order::Vacate(seat) => is_gone(seat),
            Order::Resume => self.is_idle(),
            // Where seats take turns, time granted on the moderator's own turn helps only their
            // side.
            Order::Grant(_)
                if self.round().and(self.to_move()).is_some_and(|it| Some(it.team()) == own) =>
            {
                false
            }
            // A pause would let the moderator restart a quick clock while the opponent is away.
            Order::Grant(Respite::Pause(_)) if self.settings.has_quick_clock() => false,
            Order::Grant(respite) => {
                let length = self.length_of(respite, input.now)?;
                // A new pause replaces the current one, which the others may be relying on.
                let cuts_short = matches!(respite, Respite::Pause(_))
                    && self
                        .clock
                        .held_until(Hold::Pause)
                        .is_some_and(|end| input.now + length < end);
                !cuts_short && self.extra_time.in_round + length <= MOST_ALONE
            }
            _ => false,
        };
        let teams = match (order, own) {
            (&Order::Declare(Declaration::Resign(team)), Some(_)) => vec![team],
            (_, Some(own)) => vec![own.other()],
            (_, None) => Team::BOTH.to_vec(),
        };
        let unseated = match *order {
            Order::Vacate(seat) | Order::Seat(seat, _) | Order::SeatComputer(seat) => {
                self.occupant(seat)?.person()
            }
            _ => None,
        };
        let on_teams = teams.iter().flat_map(|&team| self.people_of(team));
        let harmed = BTreeSet::from_iter(on_teams.chain(unseated).filter(|&it| it != input.person));
        let has_nobody =
            |&team: &Team| self.people_of(team).is_empty() && !self.is_left_to_computer(team);
        match teams.iter().copied().find(has_nobody) {
            _ if is_free => Ok(None),
            Some(_) if self.can_be_unopposed(order) => Ok(Some(harmed)),
            Some(team) => Err(Refusal::NobodyToAgree(team)),
            None => Ok((!harmed.is_empty()).then_some(harmed)),
        }
    }

    fn can_be_unopposed(&self, order: &Order) -> bool {
        matches!(order, Order::Declare(_)) && self.is_under_way()
    }

    /// How long players have to oppose a declaration: a round, or the longer clock where seats take
    /// turns, as a player may stay away for as long as their clock lasts.
    fn time_to_oppose(&self, now: Time) -> Period {
        let saved = Team::BOTH.into_iter().filter_map(|team| self.time_saved(team, now));
        saved.filter(|_| self.round().is_some()).fold(self.settings.round, Period::max)
    }

    pub(crate) fn declaration_due(&self) -> Option<Time> {
        self.proposed_order()?.due
    }

    pub(crate) fn put_off_declaration(&mut self, later: impl FnOnce(Time) -> Time) {
        if let Some(due) = self.votes.order.as_mut().and_then(|it| it.due.as_mut()) {
            *due = later(*due);
        }
    }

    /// A vote on the count opposes a declaration, as the voter wants to count or to play on. The
    /// exception is accepting the marks when the declaration is itself a count.
    fn is_opposed_by_votes(&self, proposed: &ProposedOrder) -> bool {
        let counts =
            matches!(proposed.order, Order::Declare(Declaration::Marks | Declaration::Count));
        let against = Motion::COUNTING.into_iter().filter(|&it| !(counts && it == Motion::Accept));
        against.flat_map(|motion| self.voters_for(motion)).any(|it| proposed.needs.contains(&it))
    }

    /// Making or opposing marks can oppose a declaration, so nobody has to say `disagree` as well.
    fn is_opposed_by_marks(&self, proposed: &ProposedOrder) -> bool {
        let is_harmed = |team: Team| self.veterans.get(&proposed.by) != Some(&team);
        match proposed.order {
            Order::Declare(Declaration::Marks) => {
                self.said_to_be_dead().len() > self.dead().len()
                    || Team::BOTH
                        .into_iter()
                        .any(|team| is_harmed(team) && self.opposes_marks(team))
            }
            _ => !self.said_to_be_dead().is_empty(),
        }
    }
}

impl Game {
    /// Whether a seat has missed two rounds running, or in a crowd is inactive, and its occupant isn't known to be back.
    pub(crate) fn is_gone(&self, seat: Seat) -> bool {
        let table = &self.table;
        let Some(entry) = table.entry(seat) else { return false };
        let has_moved = table.settings.progress == Progress::Shown && self.move_of(seat).is_some();
        let has_voted = entry.occupant.person().is_some_and(|it| table.has_voted_on_count(it));
        let is_absent = if table.is_crowd() { !table.is_active(entry) } else { entry.is_absent() };
        let has_said = table.away_until(seat).is_some() && table.settings.tournament.is_none()
            || table.is_back(seat);
        is_absent && !has_moved && !has_voted && !has_said
    }

    /// A declaration lapses if someone whom it could harm has sent a move since it was proposed.
    pub(crate) fn drop_declaration_if_played_on(&mut self) {
        let Some(since) = self.table.ballot(Motion::Order).map(|it| it.since) else { return };
        let secret = self.pending.iter().filter(|(_, it)| it.play.is_some() && it.sent >= since);
        let secret = secret.filter_map(|(&seat, _)| self.table.occupant(seat).ok()?.person());
        let locks = self.table.round().into_iter().flat_map(|round| round.locks.values());
        let public = locks.filter(|it| it.at >= since.time).map(|it| it.by);
        for mover in Vec::from_iter(secret.chain(public)) {
            self.drop_declaration_against(mover);
        }
    }

    pub(crate) fn drop_declaration_against(&mut self, mover: PersonId) {
        if self
            .table
            .proposed_order()
            .is_some_and(|it| it.due.is_some() && it.needs.contains(&mover))
        {
            self.table.votes.close_proposal();
            self.announce(News::DeclarationOpposed);
        }
    }

    pub(crate) fn propose_order(
        &mut self,
        order: &Order,
        needs: BTreeSet<PersonId>,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        // A dry run refuses an impossible order at once, and not when the last player agrees.
        let mut trial = self.clone();
        trial.carry_out(order, input.person, input, past)?;
        self.open_proposal(Motion::Order, input)?;

        let table = &mut self.table;
        let due =
            table.can_be_unopposed(order).then(|| input.now + table.time_to_oppose(input.now));
        let to_warn = if due.is_some() { needs.clone() } else { BTreeSet::new() };
        let proposed = ProposedOrder { by: input.person, order: order.clone(), needs, due };
        table.votes.order = Some(proposed.clone());
        self.announce(News::OrderProposed { proposed, amended: trial.into_amended_round() });
        for person in to_warn {
            self.tell(person, Note::DeclarationProposed);
        }
        Ok(())
    }

    /// Carries out the proposed order, once everyone whom it could harm has agreed.
    pub(crate) fn carry_out_agreed(
        &mut self,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        let proposed = self.table.votes.order.take().ok_or(Refusal::NothingProposed)?;
        self.table.votes.close_proposal();
        self.carry_out(&proposed.order, proposed.by, input, past)
    }

    /// Carries out a declaration that has come due with no `disagree`, unless a move, a vote or the
    /// marks oppose it.
    pub(crate) fn settle_declaration(&mut self) {
        self.drop_declaration_if_played_on();
        let table = &mut self.table;
        let Some(proposed) = table.votes.order.take() else { return };
        table.votes.close_proposal();
        let is_opposed =
            table.is_opposed_by_marks(&proposed) || table.is_opposed_by_votes(&proposed);
        match proposed.order {
            Order::Declare(declaration) if !is_opposed => {
                self.announce(News::DeclarationUnopposed);
                self.announce(News::Ordered { by: proposed.by, order: proposed.order });
                self.declare(declaration);
            }
            _ => self.announce(News::DeclarationOpposed),
        }
    }

    /// Drops a proposed `declare marks` or `declare count` once the marks have changed.
    pub(crate) fn drop_declaration_about_marks(&mut self) {
        let order = self.table.proposed_order().map(|proposed| &proposed.order);
        if matches!(order, Some(Order::Declare(Declaration::Marks | Declaration::Count))) {
            self.table.votes.close_proposal();
            self.announce(News::ProposalReplaced(Motion::Order));
        }
    }
}
