//! The line that `arbiter replay --json` prints.
//!
//! Nothing in it needs escaping, and writing it through serde takes as long as playing the rounds.

use super::{Record, RecordError};
use crate::rules::{Point, Step};

impl Record {
    pub(crate) fn summary(&self) -> Result<String, RecordError> {
        let mut json = String::from(r#"{"rounds":["#);
        let (_, end) = self.play(|_, outcome, repeat| {
            json.push_str(r#"{"removed_old":["#);
            push_all(&mut json, outcome.removed_in(Step::Old), push_point);
            json.push_str(r#"],"removed_new":["#);
            push_all(&mut json, outcome.removed_in(Step::New), push_point);
            match repeat {
                Some(repeat) => json.push_str(&format!(r#"],"repeats":{}}},"#, repeat.round)),
                None => json.push_str(r#"],"repeats":null},"#),
            }
        })?;
        json.truncate(json.trim_end_matches(',').len());
        json.push_str(r#"],"stones":{"#);
        push_all(&mut json, end.stones(), |json, (point, colours)| {
            push_point(json, point);
            json.push_str(":[");
            push_all(json, colours.iter(), |json, colour| json.extend(["\"", colour.name(), "\""]));
            json.push(']');
        });
        let teams = end.count().teams;
        let (black, white) = (teams.black.points(), teams.white.points());
        Ok(json + &format!(r#"}},"score":{{"black":{black},"white":{white}}}}}"#))
    }
}

/// With commas between.
fn push_all<T>(json: &mut String, items: impl IntoIterator<Item = T>, push: fn(&mut String, T)) {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            json.push(',');
        }
        push(json, item);
    }
}

fn push_point(json: &mut String, point: Point) {
    json.push('"');
    point.spell(json).ok();
    json.push('"');
}
