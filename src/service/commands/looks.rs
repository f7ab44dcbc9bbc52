//! Commands that only look.

use super::routing::Among;
use super::{Handled, Stop, Turn};
use crate::command::Look;
use crate::game::{GameId, PersonId, Room, Settings, Stage, Table, check_turn};
use crate::record::ReplayedRound;
use crate::rules::{Move, Seat};
use crate::service::{Directory, Place, Records};
use crate::wording::look::{self, MOST_LINES};
use crate::wording::{self, Message, Names, Text, position, refusal, service};

impl Turn<'_, '_> {
    pub(super) async fn look(&mut self, question: Look) -> Handled {
        let stored = match self.game(Among::Live).await {
            Err(Stop::Refused(_)) if question == Look::Rules && self.named.is_none() => {
                return self.usual_rules().await;
            }
            found => found?,
        };
        let table = stored.game.table();
        let answer = match question {
            Look::Status => look::status(table, stored.game.progress().as_deref(), self.work.now),
            Look::Board { round, lens, as_text } => {
                let round = round.unwrap_or(table.rounds_played);
                if round > table.rounds_played {
                    return Err(position::no_such_round(table).into());
                }
                let (position, round) = self.work.tx.round(table.id, round).await?;
                position::board(table, position, round.as_ref(), lens, as_text)?
            }
            Look::Score => position::score(table),
            Look::Try(rounds) => self.try_out(table, rounds).await?,
            Look::Log => {
                let lines = self.work.tx.log_of(table.id).await?;
                let all = Text(lines.iter().flat_map(|line| line.text.0.clone()).collect());
                look::log(table.id, &lines, &self.work.directory(&all).await?)
            }
            Look::Export => {
                let records = Records::of(&mut self.work.tx, table).await?;
                look::record(table, records.json(), records.sgf(), false)
            }
            Look::Rules => wording::rules::rules(
                Some(table.id),
                &table.settings,
                self.work.arbiter.profile().overseers,
            ),
        };
        if !answer.enclosures.is_empty() && !self.may_have_picture() {
            return Err(service::too_many_pictures().into());
        }
        self.reply(answer).await
    }

    /// Outside any one game, the rules that a new one would have.
    async fn usual_rules(&mut self) -> Handled {
        let arbiter = self.work.arbiter;
        let defaults = arbiter.defaults.on(self.server_here());
        let settings = Settings::new(&Default::default(), defaults)
            .map_err(|it| service::bad_settings(&it))?;
        self.reply(wording::rules::rules(None, &settings, arbiter.profile().overseers)).await
    }

    /// It works from the table and the history, so it can't read or set a pending move.
    async fn try_out(
        &mut self,
        table: &Table,
        mut rounds: Vec<Vec<(Seat, Move)>>,
    ) -> Handled<Message> {
        if let Place::Group { .. } = self.inbound.place {
            // Its picture would be uploaded, and an upload's address can be guessed.
            return Err(service::move_in_group().into());
        }
        let mut history = self.work.tx.past(table).await?.history;
        let mut tried = Vec::new();
        if table.is_classic() {
            rounds = rounds.into_iter().flatten().map(|turn| vec![turn]).collect();
        }
        for moves in rounds {
            if let Some(&(seat, _)) = moves.iter().find(|&&(seat, _)| table.holder(seat).is_err()) {
                return Err(position::cannot_try(table, seat, None).into());
            }
            if let (Some(_), &[(seat, play)]) = (table.turns, &moves[..]) {
                check_turn(&history, seat, play)
                    .map_err(|why| refusal::explain(table, &why, None, self.person))?;
            }
            let mut position = history.present().clone();
            let outcome = position
                .resolve(&moves)
                .map_err(|(seat, why)| position::cannot_try(table, seat, Some(why)))?;
            tried.push(ReplayedRound { moves, outcome, repeat: history.repeat_of(&position) });
            history.push(position);
        }
        Ok(position::tried(table, &tried, history.present().clone()))
    }

    pub(super) async fn games(&mut self) -> Handled {
        let mut listed = match self.inbound.place.server() {
            Some(server) => self.work.tx.live_games(server).await?,
            None => self.work.tx.games_of(self.person).await?,
        };
        listed.retain(|game| game.stage != Stage::Over);
        let mut games = Vec::new();
        for game in listed.iter().take(MOST_LINES) {
            games.extend(self.work.readable(game.id).await?);
        }
        let tables: Vec<&Table> = games.iter().map(|stored| stored.game.table()).collect();
        self.reply(look::games(&tables, listed.len(), self.inbound.place.server().is_some())).await
    }
}

impl Names for Directory {
    fn person(&self, person: PersonId, _pinged: bool) -> String {
        self.people.get(&person).map_or(Directory::NOBODY.to_owned(), |user| user.name.clone())
    }

    fn thread(&self, game: GameId, room: Room) -> String {
        self.threads.get(&(game, room)).map_or(Directory::NOWHERE.to_owned(), |it| format!("#{it}"))
    }
}
