//! What players and moderators decide: votes, proposals and orders.

pub mod amending;
pub mod ballot;
pub mod changing;
pub mod consent;
pub mod majority;
pub mod orders;
pub mod proposals;
pub mod votes;
