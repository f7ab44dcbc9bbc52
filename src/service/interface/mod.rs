//! What the service and a platform pass each other.

pub mod inbound;
pub mod outbound;
pub mod platform;
