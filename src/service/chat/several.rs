//! One message with a move for each of several games. Each move is judged on its own.

use super::acts;
use super::context::{Among, Context, Handled, Stop};
use super::holding::hold_or_refuse;
use super::reply::Reply;
use crate::service::games;
use crate::service::work::Work;
use crate::store::SeenMove;
use game::{Action, GameId, SentMove};
use talk::identity::MessageId;
use talk::wording::several::Receipt;

/// The id under which one game's part of such a message is remembered.
pub fn part_of(message: &MessageId, game: GameId) -> MessageId {
    MessageId(format!("{}#{game}", message.0))
}

pub async fn take(
    work: &mut Work<'_>,
    cx: &mut Context<'_>,
    moves: &[(GameId, SentMove)],
) -> Handled<Reply> {
    if !cx.is_private() {
        return Err(Stop::Refused(acts::public_move(work, cx, None).await?));
    }
    let (mut receipt, mut letters) = (Receipt::default(), Vec::new());
    // A held message comes back once for each game that couldn't judge it.
    let held_for = cx.held_for();
    for &(game, sent) in moves.iter().filter(|it| held_for.is_none_or(|held| held == it.0)) {
        (cx.named, cx.practice) = (Some(game), None);
        let mut stored = match cx.game(work, Among::UnderWay).await {
            Err(Stop::Refused(why)) => {
                receipt.add_refusal(None, why);
                continue;
            }
            found => found?,
        };
        let (action, input, round) =
            (Action::Move(sent), cx.input(work), stored.table().round_number());
        match games::act(work, &mut stored, (&action, None), &input, None).await? {
            Ok(happened) => {
                receipt.add_move(&stored.game, cx.person, (round, sent.play), happened.answers);
                letters.extend(happened.letters);
                let taken = SeenMove { person: cx.person, game, round, public: false };
                let part = part_of(&cx.inbound.id, game);
                work.tx.mark_seen(&part, input.sent.time, input.edited, Some(taken)).await?;
            }
            Err(why) => match hold_or_refuse(work, cx, &stored, &action, &why).await {
                Ok(_) => receipt.add_held(game),
                Err(Stop::Refused(why)) => receipt.add_refusal(Some(game), why),
                Err(stop) => return Err(stop),
            },
        }
    }
    let mut reply =
        if receipt.is_all_held() { Reply::later() } else { receipt.addressed_to(cx.person).into() };
    reply.then = letters;
    Ok(reply)
}
