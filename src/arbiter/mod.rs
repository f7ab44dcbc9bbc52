mod clock;
mod inbound;
mod outbound;
mod platform;

pub use clock::Clock;
pub use inbound::{Attachment, Content, Inbound, Place, Ticket};
pub use outbound::{Address, Directory, File, Outbound, Receipt};
pub use platform::{Backlog, Budget, Fault, Platform, Profile, Replay, Source, Watch};
