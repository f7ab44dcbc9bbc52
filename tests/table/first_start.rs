//! An outage can only be made up for if its start is known.

use std::sync::Arc;

use arbiter::platform::local::{Screen, Style};
use arbiter::service::{Arbiter, Clock, Content, Inbound, Place, Redelivery};
use arbiter::store::Store;
use talk::identity::{ChannelId, MessageId, User, UserId};

use crate::script::START;

#[tokio::test]
async fn the_time_is_noted_before_the_first_message_is_handled() {
    let (store, clock) =
        (Store::in_memory().await.unwrap(), Clock::stopped(START.parse().unwrap()));
    let style = Style { json: true, ..Style::default() };
    let screen = Arc::new(Screen::new(style, Box::new(std::io::sink()), clock.clone()));
    let arbiter = Arbiter::open(store.clone(), screen, clock.clone(), Default::default());
    let arbiter = arbiter.await.unwrap();
    arbiter.connected(Redelivery::Complete);

    let message = Inbound {
        id: MessageId("1".into()),
        sent: clock.now().into(),
        edited: None,
        author: User { id: UserId("ann".into()), name: "ann".into(), bot: false },
        place: Place::Private { inbox: ChannelId("@ann".into()) },
        content: Content::Message("help".into()),
        mentions: Vec::new(),
        attachments: Vec::new(),
        ticket: None,
        moderator: None,
    };
    arbiter.receive(message).await.unwrap();
    let alive = store.begin("local").await.unwrap().last_alive().await.unwrap();
    assert_eq!(alive, Some(clock.now()));
}
