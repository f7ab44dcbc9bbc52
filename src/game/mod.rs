mod ids;
mod options;
mod settings;

pub use ids::{GameId, PersonId, Question, Room};
pub use options::{Komi, Options, SETTINGS, SettingError};
pub use settings::{Pace, Progress, Settings, Threads};
