//! Saves a game, and turns its events into stored rounds, log lines and letters.

use super::Records;
use super::work::Work;
use crate::club::{self, Call};
use crate::game::{Ending, Event, GameId, News, Note, Opening, PersonId, Question, Table, Wish};
use crate::rules::Seat;
use crate::store::{Home, Lane, Letter, StoreResult, StoredGame};
use crate::wording::note::{self, Reader};
use crate::wording::{self, Message, news};

/// How many people from the front of a waiting list are told of an empty seat.
const MOST_OFFERS: usize = 5;

impl Work<'_> {
    /// `reason` is a moderator's, for the order among the events. Gives the posts that it made.
    pub async fn save(
        &mut self,
        stored: &mut StoredGame,
        reason: Option<&str>,
    ) -> StoreResult<Vec<Message>> {
        let mut events = stored.game.take_events();
        if events.iter().any(brings_players) && stored.game.table().settings.vacation {
            self.honour_vacations(stored).await?;
            events.extend(stored.game.take_events());
        }
        if self.tx.save_game(stored).await? {
            self.after.timer = self.after.timer.into_iter().chain([stored.due()]).min();
        }

        let (table, home) = (stored.game.table(), &stored.home);
        self.leave_line(table, home, &events).await?;
        let (mut posts, mut later) = (Vec::<Letter>::new(), Vec::new());
        for event in events {
            match event {
                Event::Private(person, note) if self.answers_asker(person, &note) => {
                    if let Some(letter) = self.note(table, person, &note).await? {
                        self.reply(letter).await?;
                    }
                }
                Event::Private(person, note) => {
                    let letter = self.note(table, person, &note).await?;
                    later.extend(letter.map(|letter| (Lane::Person(person), letter)));
                }
                Event::Public(it) => {
                    self.log(table, &it, reason).await?;
                    let message = news::announce(table, &it, reason);
                    add_post(&mut posts, message, opens(&it).map(|post| (table.id, post)));
                    later.extend(self.follow_up(table, home, &it).await?);
                }
            }
        }
        let messages = posts.iter().map(|post| post.message.clone()).collect();
        for post in posts {
            self.tell_thread(table.id, post).await?;
        }
        for (lane, letter) in later {
            self.send(lane, letter).await?;
        }
        Ok(messages)
    }

    /// A seat in a game that was under way is what the line waits for. One in a lobby is not.
    async fn leave_line(
        &mut self,
        table: &Table,
        home: &Home,
        events: &[Event],
    ) -> StoreResult<()> {
        let starts = |event: &Event| {
            matches!(event, Event::Public(News::RoundOpened { why: Opening::Start, .. }))
        };
        for event in events.iter().filter(|_| table.is_under_way()) {
            if let Event::Public(News::Joined { holder, .. }) = event
                && let Some(person) = holder.person().filter(|_| !events.iter().any(starts))
            {
                self.tx.set_waiting(&home.server, table.settings.rules(), person, false).await?;
            }
        }
        Ok(())
    }

    async fn honour_vacations(&mut self, stored: &mut StoredGame) -> StoreResult<()> {
        for person in stored.game.table().people() {
            let away = self.tx.person(person).await?.and_then(|it| it.vacations.until(self.now));
            if let Some(until) = away {
                stored.game.send_on_vacation(person, until, self.now);
            }
        }
        Ok(())
    }

    /// A note that holds a move can only answer a private message, as only that can be a move.
    fn answers_asker(&self, person: PersonId, note: &Note) -> bool {
        let Some(asker) = self.asker.as_ref().filter(|it| it.person == Some(person)) else {
            return false;
        };
        asker.lane == Lane::Person(person) || matches!(note, Note::NothingToUnvote)
    }

    async fn note(
        &mut self,
        table: &Table,
        person: PersonId,
        note: &Note,
    ) -> StoreResult<Option<Letter>> {
        if matches!(note, Note::Reminder(_))
            && self.tx.person(person).await?.is_none_or(|it| !it.reminders)
        {
            return Ok(None);
        }
        let games = self.tx.games_of(person).await?;
        let mut under_way = games.iter().filter(|it| it.is_under_way());
        let profile = self.arbiter.profile();
        let reader = Reader {
            has_other_games: under_way.any(|it| it.id != table.id),
            caveat: profile.caveat,
        };
        let otherwise =
            note::undelivered(table, person, note, profile.open_inbox).map(|it| (table.id, it));
        Ok(Some(Letter { otherwise, ..note::write(table, note, reader).into() }))
    }

    async fn log(&mut self, table: &Table, news: &News, reason: Option<&str>) -> StoreResult<()> {
        let Some(line) = news::headline(table, news) else { return Ok(()) };
        let words =
            if let News::Ordered { by, .. } = news { reason.map(|it| (*by, it)) } else { None };
        self.tx.log(table.id, self.now, &line, words).await
    }

    /// Whatever else follows from a piece of news, with any letters that go after its post.
    async fn follow_up(
        &mut self,
        table: &Table,
        home: &Home,
        news: &News,
    ) -> StoreResult<Vec<(Lane, Letter)>> {
        let (game, rules) = (table.id, table.settings.rules());
        let may_settle =
            matches!(news, News::Ordered { .. } | News::RoundOpened { .. } | News::Ended(_));
        if may_settle && table.is_classic() && !table.awaits_referee() {
            self.tx.withdraw_own_call(game).await?;
        }
        match news {
            News::Resolved { round, .. } => {
                self.after.rounds += 1;
                self.tx.add_round(game, Some(round), &table.position).await?;
            }
            News::Undone { round: Some(round) } => self.tx.remove_round(game, *round).await?,
            News::Undone { round: None } => self.tx.strike_from_ledger(game).await?,
            News::Ordered { .. } => drop(self.tx.close_calls(game).await?),
            News::RefereeNeeded => {
                let call = Call { game, person: None, at: self.now, reason: None };
                self.tx.add_call(&call).await?;
                self.tell_moderators(game, wording::club::call(table, &call)).await?;
            }
            News::OnOffer(seat) => return self.offers(table, home, *seat).await,
            News::Ended(Ending::Cancelled(_)) => {}
            News::Ended(_) => {
                let records = Records::of(&mut self.tx, table).await?;
                if let Some(entry) = club::entry_for(table, &records.rounds) {
                    self.tx.add_to_ledger(&home.server, rules, Some(game), &entry).await?;
                }
                let record = wording::look::record(
                    table,
                    records.json(),
                    records.sgf(),
                    table.rounds_played > 0,
                );
                return Ok(vec![(Lane::Room(game, crate::game::Room::Main), record.into())]);
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    async fn offers(
        &mut self,
        table: &Table,
        home: &Home,
        seat: Seat,
    ) -> StoreResult<Vec<(Lane, Letter)>> {
        let waiting = self.tx.waiting(&home.server, table.settings.rules()).await?;
        let is_new_to_it = |person: &PersonId| {
            !table.veterans.contains_key(person)
                && table.seat_for(*person, Wish::Seat(seat)).is_ok()
        };
        let offer = |person| (Lane::Person(person), wording::club::seat_offer(table, seat).into());
        Ok(waiting.into_iter().filter(is_new_to_it).take(MOST_OFFERS).map(offer).collect())
    }
}

fn brings_players(event: &Event) -> bool {
    matches!(event, Event::Public(News::Joined { .. } | News::RoundOpened { .. }))
}

fn opens(news: &News) -> Option<Question> {
    match news {
        News::RoundOpened { post, .. } => Some(*post),
        News::Resolved { post, .. } => *post,
        _ => None,
    }
}

/// Brief news goes out in one post with what follows it.
fn add_post(posts: &mut Vec<Letter>, message: Message, opens: Option<(GameId, Question)>) {
    let Some(last) = posts.last_mut() else {
        return posts.push(Letter { opens, ..message.into() });
    };
    match last.message.merge(message) {
        None => last.opens = last.opens.or(opens),
        Some(message) => posts.push(Letter { opens, ..message.into() }),
    }
}
