//! What is said of starting a game, and of its seats and threads.

pub mod away;
pub mod computer_seats;
pub mod crowd;
pub mod friends;
pub mod seating;
pub mod starting;
pub mod threads;
