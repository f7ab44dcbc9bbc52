//! Who sits where: starting, joining, leaving and standing in.

pub mod absence;
pub mod away;
pub mod computer_seats;
pub mod crowd;
pub mod early_start;
pub mod invitations;
pub mod newcomers;
pub mod practice;
pub mod seating;
pub mod start;
pub mod tournament;
