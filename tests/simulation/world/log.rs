//! Puts the service's log in the transcript, where the twin runs compare it too, and
//! notices the panics that the service catches and lives through.

use std::cell::Cell;
use std::fmt::Debug;
use std::panic;
use std::sync::{Arc, Once};

use tracing::field::Field;
use tracing::subscriber::DefaultGuard;
use tracing::{Event, Subscriber};
use tracing_subscriber::Layer;
use tracing_subscriber::layer::{Context, SubscriberExt};

use super::chat::Chat;
use crate::transcript::JournalLine;

struct Scribe(Arc<Chat>);

thread_local!(static PANICKED: Cell<bool> = const { Cell::new(false) });

/// Since the last [`capture`] on this thread.
pub fn saw_a_panic() -> bool {
    PANICKED.get()
}

/// Lasts on this thread until the guard is dropped.
pub fn capture(chat: &Arc<Chat>) -> DefaultGuard {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            PANICKED.set(true);
            usual(info);
        }));
    });
    PANICKED.set(false);
    tracing::subscriber::set_default(tracing_subscriber::registry().with(Scribe(chat.clone())))
}

impl<S: Subscriber> Layer<S> for Scribe {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        if event.metadata().target().starts_with("arbiter") {
            event.record(&mut |_: &Field, value: &dyn Debug| {
                self.0.note(JournalLine::Logged(format!("{value:?}")));
            });
        }
    }
}
