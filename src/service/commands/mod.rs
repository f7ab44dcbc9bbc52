//! Decides what each message means, and carries it out.

mod acts;
mod club;
mod hearing;
mod looks;
mod opening;
mod personal;
mod revisions;
mod routing;

pub use hearing::hears;

use super::limits::Admission;
use super::work::{Asker, Work};
use super::{Attachment, Inbound, Place, lock};
use crate::command::{Command, Problem, Request};
use crate::game::{GameId, PersonId, Question, Room};
use crate::identity::{ServerId, User};
use crate::store::{Lane, Seen, SeenMove, StoreError, StoreResult};
use crate::wording::{self, Kind, Message, Text};
use hearing::{Meaning, meaning};

/// Why handling a message stopped short. All that it did is undone, and it is tried again with
/// one more fact, so a refusal never leaves half a change.
pub enum Stop {
    Refused(Text),
    NeedsRole(ServerId),
    NeedsFile(Attachment),
    Failed(StoreError),
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Stop {
        Stop::Failed(error)
    }
}

impl From<Text> for Stop {
    fn from(why: Text) -> Stop {
        Stop::Refused(why)
    }
}

type Handled<T = ()> = Result<T, Stop>;

/// What earlier tries at one message have found out. `None` inside is a question that failed.
#[derive(Default)]
pub struct Facts {
    pub roles: Vec<(ServerId, Option<bool>)>,
    pub file: Option<Option<Vec<u8>>>,
    pub refusal: Option<Text>,
    admission: Option<Admission>,
    picture: Option<bool>,
}

/// One person's command, while it is being carried out.
struct Turn<'t, 'w> {
    work: &'t mut Work<'w>,
    inbound: &'t Inbound,
    facts: &'t mut Facts,
    person: PersonId,
    /// The game whose thread this is.
    here: Option<(GameId, Room)>,
    /// The game that they named.
    named: Option<GameId>,
    answers: Option<Question>,
    taken_as: Option<SeenMove>,
}

impl Work<'_> {
    pub(super) async fn handle(&mut self, inbound: &Inbound, facts: &mut Facts) -> Handled {
        match self.tx.seen(&inbound.id).await? {
            Some(seen) => Ok(self.note_edit(inbound, seen).await?),
            None => self.handle_anew(inbound, facts).await,
        }
    }

    /// Judges the moves that came while a round's post was on its way.
    pub(super) async fn judge_held(&mut self, game: GameId) -> StoreResult<()> {
        for inbound in self.tx.take_held::<Inbound>(game).await? {
            let mut facts = Facts { admission: Some(Admission::Admitted), ..Facts::default() };
            // A move is refused before it writes anything, so there is nothing to undo.
            while let Err(stop) = self.handle_anew(&inbound, &mut facts).await {
                facts.refusal = Some(match stop {
                    Stop::Refused(why) => why,
                    Stop::Failed(error) => return Err(error),
                    Stop::NeedsRole(_) | Stop::NeedsFile(_) => wording::service::cannot_check(),
                });
            }
        }
        self.asker = None;
        Ok(())
    }

    async fn handle_anew(&mut self, inbound: &Inbound, facts: &mut Facts) -> Handled {
        let here = match &inbound.place {
            Place::Public { channel, .. } => self.tx.game_in(channel).await?,
            _ => None,
        };
        let heard = match meaning(inbound, &self.arbiter.profile().me) {
            Meaning::Request(request, answers) => Some((Some(request), answers)),
            Meaning::BareMove if self.is_playing(inbound).await? => Some((None, None)),
            Meaning::BareMove | Meaning::Talk => None,
        };
        let Some((request, answers)) = heard else {
            // Talk in a game's thread is remembered, so that no edit can make a command of it.
            return if here.is_some() { Ok(self.remember(inbound, None).await?) } else { Ok(()) };
        };

        let person = self.listen_to(inbound, here).await?;
        let named = request.as_ref().and_then(|request| request.game);
        let mut turn =
            Turn { work: self, inbound, facts, person, here, named, answers, taken_as: None };
        turn.take(request).await?;
        let taken_as = turn.taken_as;
        if self.asker.as_ref().is_some_and(|asker| asker.ticket.is_some()) {
            self.reply(wording::service::done()).await?;
        }
        Ok(self.remember(inbound, taken_as).await?)
    }

    /// Makes a message's author the asker, whom replies go to.
    async fn listen_to(
        &mut self,
        inbound: &Inbound,
        here: Option<(GameId, Room)>,
    ) -> StoreResult<PersonId> {
        let inbox = if let Place::Private { inbox } = &inbound.place { Some(inbox) } else { None };
        let person = self.tx.meet(&inbound.author, inbox, inbound.sent.time).await?;
        let lane = match (inbox, here) {
            (Some(_), _) => Lane::Person(person),
            (None, Some((game, room))) => Lane::Room(game, room),
            (None, _) => Lane::Channel(inbound.place.channel().clone()),
        };
        let ticket = inbound.ticket.as_ref().map(|ticket| {
            (
                Lane::Answer { to: inbound.id.clone(), otherwise: Box::new(lane.clone()) },
                ticket.0.clone(),
            )
        });
        self.asker =
            Some(Asker { person: Some(person), lane, ticket, answered: false, no_pictures: false });
        Ok(person)
    }

    async fn remember(&mut self, inbound: &Inbound, taken_as: Option<SeenMove>) -> StoreResult<()> {
        let seen = Seen { edited: inbound.edited, taken_as };
        self.tx.mark_seen(&inbound.id, inbound.sent.time, seen).await
    }

    fn admit(&self, inbound: &Inbound) -> Admission {
        match self.arbiter.profile().limits_rate {
            true => lock(&self.arbiter.limits).admit_command(&inbound.author.id, inbound.sent.time),
            false => Admission::Admitted,
        }
    }
}

impl Turn<'_, '_> {
    /// With no request, the message was a player's bare move in public.
    async fn take(&mut self, request: Option<Request>) -> Handled {
        match *self.facts.admission.get_or_insert_with(|| self.work.admit(self.inbound)) {
            Admission::Ignored if self.inbound.ticket.is_none() => return Ok(()),
            Admission::Ignored | Admission::Refused => {
                return self.refuse(wording::service::slow_down()).await;
            }
            Admission::Admitted => {}
        }
        if let Some(why) = self.facts.refusal.clone() {
            return self.refuse(why).await;
        }
        match request.map(|request| request.command) {
            None => Err(self.public_move(None).await?.into()),
            Some(Err(problem)) => Err(self.misread(&problem).await?.into()),
            Some(Ok(command)) => self.carry_out(command).await,
        }
    }

    async fn carry_out(&mut self, command: Command) -> Handled {
        match command {
            Command::Act { action, reason } => {
                self.act(action, self.spoken(reason).as_deref()).await
            }
            Command::Seat { seat, user, reason } => {
                self.seat(seat, &user, self.spoken(reason).as_deref()).await
            }
            Command::Relocate { reason } => self.relocate(self.spoken(reason).as_deref()).await,
            Command::Unrate { .. } => self.reply(wording::service::done()).await,
            Command::New { options, players } => self.new_game(*options, players).await,
            Command::Look(look) => self.look(look).await,
            Command::Games => self.games().await,
            Command::Help(topic) => {
                self.reply(wording::help::help(topic, !self.is_private())).await
            }
            Command::Reminders(on) => self.set_reminders(on).await,
            Command::Forget => self.forget().await,
            Command::Club(command) => self.club(command).await,
        }
    }

    async fn misread(&mut self, problem: &Problem) -> Handled<Text> {
        match problem {
            Problem::Move(_) if !self.is_private() => self.public_move(Some(problem)).await,
            Problem::Empty | Problem::Unknown { .. } if self.is_private() => {
                let mut why = wording::problem::explain(problem, false);
                why.add(self.work.arbiter.profile().caveat);
                Ok(why)
            }
            _ => Ok(wording::problem::explain(problem, !self.is_private())),
        }
    }

    /// In private, a refusal also says which move still stands.
    async fn refuse(&mut self, mut why: Text) -> Handled {
        if self.is_private() {
            why.line(self.work.standing(self.person, self.named).await?);
        }
        self.reply(Message::new(Kind::Refused, why)).await
    }

    async fn reply(&mut self, message: Message) -> Handled {
        Ok(self.work.reply(message).await?)
    }

    /// Free text with its mentions as the names that its author saw.
    fn spoken(&self, words: Option<String>) -> Option<String> {
        let name = |words: String, user: &User| {
            words.replace(&format!("<@{}>", user.id), &format!("@{}", user.name))
        };
        words.map(|words| self.inbound.mentions.iter().fold(words, name))
    }

    fn is_private(&self) -> bool {
        matches!(self.inbound.place, Place::Private { .. })
    }

    fn may_have_picture(&mut self) -> bool {
        let (arbiter, inbound) = (self.work.arbiter, self.inbound);
        *self.facts.picture.get_or_insert_with(|| {
            !arbiter.profile().limits_rate
                || lock(&arbiter.limits).admit_picture(&inbound.author.id, inbound.sent.time)
        })
    }
}
