//! Commands that change a game.

use super::routing::Among;
use super::{Handled, Turn};
use crate::command::Problem;
use crate::game::{Action, Hold, Input, Order, Room};
use crate::identity::UserId;
use crate::rules::Seat;
use crate::service::Place;
use crate::service::agenda::Job;
use crate::store::{Lane, SeenMove, StoredGame};
use crate::wording::{self, Kind, Message, Text, refusal, service};

impl Turn<'_, '_> {
    pub(super) async fn act(&mut self, action: Action, reason: Option<&str>) -> Handled {
        let is_secret = matches!(action, Action::Move(_) | Action::Withdraw);
        let is_move = is_secret || matches!(action, Action::Sub(_));
        if is_secret && !self.is_private() && !self.is_ordinary_go().await? {
            return Err(self.public_move(None).await?.into());
        }
        let among = if is_move || matches!(action, Action::Vote(_)) {
            Among::UnderWay
        } else {
            Among::Live
        };
        let mut stored = self.game(among).await?;
        let table = stored.game.table();
        if is_move && table.round().is_some_and(|round| round.awaits.is_some()) {
            // Whether it came before or after the round's post isn't known until that has gone out.
            if let Some(asker) = &mut self.work.asker {
                asker.ticket = None;
            }
            return Ok(self.work.tx.hold(table.id, self.person, self.inbound).await?);
        }

        let input = self.input(&stored, &action)?;
        if action == Action::Order(Order::Undo) && input.moderator {
            self.check_thread_is_free(&stored).await?;
        }
        let only_lost = table.awaits_thread() && table.clock.held_until(Hold::Pause).is_none();
        if action == Action::Order(Order::Resume) && input.moderator && only_lost {
            let posts = Job::Deliver(Lane::Room(table.id, Room::Main));
            self.work.after.hurry.extend([posts, Job::Attend(table.id)]);
            return self.reply(service::trying_thread(table.id)).await;
        }
        let past = match stored.game.needs_past(&action) {
            true => Some(self.work.tx.past(table).await?),
            false => None,
        };
        let round = table.round_number();
        if let Err(why) = stored.game.act(&action, &input, past) {
            return Err(
                refusal::explain(stored.game.table(), &why, Some(&action), self.person).into()
            );
        }

        if matches!(action, Action::Move(_) | Action::Sub(_)) {
            let public = !self.is_private();
            self.taken_as =
                Some(SeenMove { person: self.person, game: stored.id(), round, public });
            let no_pictures = !public && !self.may_have_picture();
            if let Some(asker) = &mut self.work.asker {
                asker.no_pictures = no_pictures;
            }
        }
        let posts = self.work.save(&mut stored, reason).await?;
        self.acknowledge(&stored, posts).await
    }

    pub(super) async fn seat(
        &mut self,
        seat: Seat,
        user: &UserId,
        reason: Option<&str>,
    ) -> Handled {
        let person = self.mentioned(user).await?;
        self.act(Action::Order(Order::Seat(seat, person)), reason).await
    }

    pub(super) fn plain_input(&self) -> Input {
        Input {
            person: self.person,
            moderator: false,
            public: !self.is_private(),
            sent: self.inbound.sent,
            edited: self.inbound.edited,
            answers: self.answers,
            now: self.work.now,
        }
    }

    fn input(&self, stored: &StoredGame, action: &Action) -> Handled<Input> {
        let mut input = self.plain_input();
        match action {
            Action::Cancel if self.person == stored.game.table().opener => {}
            Action::Cancel | Action::Order(_) => {
                input.moderator = self.is_moderator(&stored.home.server)?
            }
            Action::Mark { .. } if stored.game.table().awaits_referee() => {
                input.moderator = self.is_moderator(&stored.home.server)?;
            }
            // The other team must be able to see a substitute's move when it is posted.
            Action::Sub(_) => input.public = self.here.is_some_and(|(game, _)| game == stored.id()),
            _ => {}
        }
        Ok(input)
    }

    /// Someone who spoke anywhere but in the main thread may not see the announcement there.
    pub(super) async fn acknowledge(
        &mut self,
        stored: &StoredGame,
        posts: Vec<Message>,
    ) -> Handled {
        let in_thread = self.here == Some((stored.id(), Room::Main));
        if self
            .work
            .asker
            .as_ref()
            .is_none_or(|it| it.answered || (in_thread && it.ticket.is_none()))
        {
            return Ok(());
        }
        let locked = posts.into_iter().find(|post| post.kind == Kind::Accepted && !in_thread);
        self.reply(locked.unwrap_or_else(|| service::announced(stored.id()))).await
    }

    async fn check_thread_is_free(&mut self, stored: &StoredGame) -> Handled {
        let room = self.work.tx.room(stored.id(), Room::Main).await?;
        let Some(channel) = room.and_then(|room| room.channel) else { return Ok(()) };
        match self.work.tx.game_in(&channel).await? {
            Some((newer, _)) if newer != stored.id() => {
                Err(service::thread_has_newer_game(stored.id(), newer).into())
            }
            _ => Ok(()),
        }
    }

    async fn game_in_public(&mut self) -> Handled<Option<StoredGame>> {
        let in_public = matches!(self.inbound.place, Place::Public { .. });
        match self.named.or(self.here.map(|(game, _)| game)).filter(|_| in_public) {
            Some(_) => self.game(Among::UnderWay).await.map(Some),
            None => Ok(None),
        }
    }

    async fn is_ordinary_go(&mut self) -> Handled<bool> {
        Ok(self.game_in_public().await?.is_some_and(|stored| stored.game.table().is_classic()))
    }

    /// Why something like a move counts for nothing where others can read it.
    pub(super) async fn public_move(&mut self, problem: Option<&Problem>) -> Handled<Text> {
        if let Place::Group { .. } = self.inbound.place {
            return Ok(service::move_in_group());
        }
        Ok(match (self.game_in_public().await?.as_ref().map(|it| it.game.table()), problem) {
            (Some(table), Some(problem)) if table.is_classic() => {
                wording::problem::explain(problem, true)
            }
            (Some(table), None) if table.is_classic() => service::not_a_command(),
            (Some(table), _) => refusal::move_in_public(table, self.person),
            (None, _) => service::move_in_public(),
        })
    }
}
