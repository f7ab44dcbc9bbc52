//! What is said from the count to the result.

pub mod ending;
pub mod marks;
