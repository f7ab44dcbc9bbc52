//! Referee calls, vacations, waiting lists and ratings.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::Datelike;

use super::routing::Among;
use super::{Handled, Turn};
use crate::club::{Call, LedgerLine, Rank, Standing, balance};
use crate::command::{Club, without_moves};
use crate::game::{Options, PersonId, RuleSet, Wish};
use crate::identity::{ServerId, UserId};
use crate::service::limits::MOST_CALLS;
use crate::store::{Lane, Listed};
use crate::time::Period;
use crate::wording::club as says;

impl Turn<'_, '_> {
    pub(super) async fn club(&mut self, command: Club) -> Handled {
        match command {
            Club::Referee(reason) => {
                self.call_referee(&self.spoken(Some(reason)).unwrap_or_default()).await
            }
            Club::Calls => {
                let server = self.server().await?;
                self.require_moderator(&server)?;
                let calls = self.work.tx.calls(&server).await?;
                self.reply(says::calls(&calls)).await
            }
            Club::Answer(words) => self.answer(&self.spoken(Some(words)).unwrap_or_default()).await,
            Club::Vacation(length) => self.vacation(length).await,
            Club::Queue(rules) => self.queue(rules).await,
            Club::Unqueue => self.unqueue().await,
            Club::Rating(user) => self.rating(user).await,
            Club::Ratings(rules) => self.ratings(rules).await,
            Club::Rank { rating, rules, user } => self.rank(rating, rules, user).await,
        }
    }

    async fn call_referee(&mut self, reason: &str) -> Handled {
        let stored = self.game(Among::Live).await?;
        let (game, person) = (stored.id(), Some(self.person));
        let open = self.work.tx.calls(&stored.home.server).await?;
        if open.iter().filter(|call| (call.game, call.person) == (game, person)).count()
            >= MOST_CALLS
        {
            return Err(says::already_called(game).into());
        }
        let secret = self.inbound.place.server().is_none() || self.inbound.ticket.is_some();
        let shown = if secret { without_moves(reason) } else { reason.to_owned() };
        let censored = shown.matches('…').count() > reason.matches('…').count();
        let call = Call { game, person, at: self.work.now, reason: Some(shown) };
        self.work.tx.add_call(&call).await?;
        self.reply(says::called(game, censored)).await?;
        Ok(self.work.tell_moderators(game, says::call(stored.game.table(), &call)).await?)
    }

    async fn answer(&mut self, words: &str) -> Handled {
        let stored = self.game(Among::Live).await?;
        let game = stored.id();
        self.require_moderator(&stored.home.server)?;
        let mut callers = self.work.tx.close_calls(game).await?;
        if callers.is_empty() {
            return Err(says::no_call(game).into());
        }
        callers.sort_unstable();
        callers.dedup();
        self.work
            .tx
            .log(game, self.work.now, &says::answered(self.person), Some((self.person, words)))
            .await?;
        let answer = says::answer(self.person, callers, words);
        self.work.tell_thread(game, answer).await?;
        self.acknowledge(&stored, Vec::new()).await
    }

    async fn vacation(&mut self, length: Option<Period>) -> Handled {
        let (person, now) = (self.person, self.work.now);
        let mut vacations =
            self.work.tx.person(person).await?.map(|it| it.vacations).unwrap_or_default();
        let mut stopped = None;
        if let Some(length) = length {
            if length < Period::hours(1) {
                return Err(says::vacation_too_short().into());
            }
            let until = vacations.take(length, now).map_err(says::vacation_too_long)?;
            self.work.tx.set_vacations(person, &vacations).await?;
            let games = stopped.insert(Vec::new());
            let listed = self.work.tx.games_of(person).await?;
            for game in listed.iter().rev().filter(|game| game.is_under_way()) {
                let Some(mut stored) = self.work.readable(game.id).await? else { continue };
                if stored.game.send_on_vacation(person, until, now) {
                    self.work.save(&mut stored, None).await?;
                    games.push(game.id);
                }
            }
            // Days can't be given back, so none are spent on games that would go on regardless.
            if games.is_empty() && listed.iter().any(Listed::is_under_way) {
                return Err(says::vacation_stops_nothing().into());
            }
        }
        let left = vacations.left_in(now.utc().year());
        self.reply(says::vacation(vacations.until(now), left, stopped.as_deref())).await
    }

    async fn queue(&mut self, rules: Option<RuleSet>) -> Handled {
        let server = self.server_here();
        let server = server.cloned().ok_or_else(crate::wording::service::ask_on_the_server)?;
        let settings = self.settings(&Options { rules, ..Options::default() }, &server).await?;
        let (rules, needed) = (settings.rules(), settings.seats.len());
        let joined = self.work.tx.set_waiting(&server, rules, self.person, true).await?;
        let waiting = self.work.tx.waiting(&server, rules).await?;
        let Some(first) = waiting.get(..needed) else {
            let place = waiting.iter().take_while(|&&person| person != self.person).count() + 1;
            return match joined {
                true => {
                    self.reply(says::queued(self.person, rules, waiting.len(), needed)).await?;
                    self.offer_a_seat(&server, rules).await
                }
                false => Err(says::already_queued(rules, place).into()),
            };
        };
        let standings = self.standings(&server, rules).await?;
        let rated: Vec<_> =
            first.iter().map(|it| (*it, standings.get(it).map_or(0, |it| it.rating))).collect();
        for &person in first {
            self.work.tx.set_waiting(&server, rules, person, false).await?;
        }
        let is_free = self.check_thread_is_empty().await.is_ok();
        let thread = self.own_thread().filter(|_| is_free);
        self.open(server, settings, &balance(&rated), None, thread).await
    }

    /// Tells someone who has just joined a line of a seat that is empty in a recent game.
    async fn offer_a_seat(&mut self, server: &ServerId, rules: RuleSet) -> Handled {
        const MOST_GAMES: usize = 100;
        let games = self.work.tx.live_games(server).await?;
        for game in games.iter().filter(|game| game.is_under_way()).take(MOST_GAMES) {
            let Some(stored) = self.work.readable(game.id).await? else { continue };
            let table = stored.game.table();
            let fits =
                table.settings.rules() == rules && !table.veterans.contains_key(&self.person);
            if let (true, Ok(seat)) = (fits, table.seat_for(self.person, Wish::Any)) {
                return Ok(self
                    .work
                    .send(Lane::Person(self.person), says::seat_offer(table, seat))
                    .await?);
            }
        }
        Ok(())
    }

    async fn unqueue(&mut self) -> Handled {
        let mut servers = self.work.tx.waits_on(self.person).await?;
        servers.retain(|server| self.inbound.place.server().is_none_or(|here| here == server));
        if servers.is_empty() {
            return Err(says::not_queued().into());
        }
        for (server, rules) in servers.iter().flat_map(|server| RuleSet::ALL.map(|it| (server, it)))
        {
            self.work.tx.set_waiting(server, rules, self.person, false).await?;
        }
        self.reply(says::unqueued()).await
    }

    async fn standings(
        &mut self,
        server: &ServerId,
        rules: RuleSet,
    ) -> Handled<BTreeMap<PersonId, Standing>> {
        Ok(Standing::from_ledger(&self.work.tx.ledger(server, rules).await?))
    }

    async fn rating(&mut self, user: Option<UserId>) -> Handled {
        let server = self.server().await?;
        let person = match user {
            Some(user) => self.work.tx.find_person(&self.user(&user)?.id).await?.map(|it| it.id),
            None => Some(self.person),
        };
        let mut found = Vec::new();
        for rules in RuleSet::ALL {
            let standings = self.standings(&server, rules).await?;
            found.extend(person.and_then(|person| standings.get(&person)).map(|&it| (rules, it)));
        }
        self.reply(says::rating(person, person == Some(self.person), &found)).await
    }

    async fn ratings(&mut self, only: Option<RuleSet>) -> Handled {
        let server = self.server().await?;
        let mut lists = Vec::new();
        for rules in RuleSet::ALL.into_iter().filter(|&rules| only.is_none_or(|only| only == rules))
        {
            let mut list = Vec::new();
            for (person, standing) in self.standings(&server, rules).await? {
                list.extend(self.work.tx.person(person).await?.map(|_| (person, standing)));
            }
            list.sort_by_key(|(_, standing)| Reverse((standing.rating, standing.wins)));
            lists.push((rules, list));
        }
        self.reply(says::ratings(&lists)).await
    }

    /// With no rule set named, it is for each one that the asker may set.
    async fn rank(&mut self, rating: u32, only: Option<RuleSet>, user: Option<UserId>) -> Handled {
        let server = self.server().await?;
        let person = match user {
            Some(user) => self.mentioned(&user).await?,
            None => self.person,
        };
        let asked: Vec<_> =
            RuleSet::ALL.into_iter().filter(|&it| only.is_none_or(|only| only == it)).collect();
        let mut rule_sets = Vec::new();
        for &rules in &asked {
            let standing =
                self.standings(&server, rules).await?.remove(&person).unwrap_or_default();
            let may_declare = person == self.person
                && standing.may_declare()
                && rating <= Rank::DECLARABLE.rating();
            rule_sets.extend(may_declare.then_some(rules));
        }
        let as_moderator = rule_sets.is_empty();
        if as_moderator && !self.is_moderator(&server)? {
            return Err(says::rank_needs_moderator().into());
        } else if as_moderator && self.inbound.place.server().is_none() {
            return Err(says::say_it_in_public().into());
        }
        let rule_sets = if as_moderator { asked } else { rule_sets };
        for &rules in &rule_sets {
            self.work
                .tx
                .add_to_ledger(
                    &server,
                    rules,
                    None,
                    &LedgerLine::Set { person, rating, by_moderator: as_moderator },
                )
                .await?;
        }
        let moderator = as_moderator.then_some(self.person);
        self.reply(says::rank_set(moderator, person, &rule_sets, rating)).await
    }
}
