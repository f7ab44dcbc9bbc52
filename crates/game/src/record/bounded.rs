//! JSON that is safe to parse from untrusted input.
//!
//! A `serde_json::Value` can take 150 times the memory of its text, and keeps only the last of a
//! repeated key. [`Json`] has a limit on its size, keeps every key, and borrows its strings.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use rules::MOST_ROUNDS_IN_A_GAME;

pub enum Json<'a> {
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    Object(Vec<(Json<'a>, Json<'a>)>),
}

impl<'a> Json<'a> {
    /// Parses an object, keeping only the keys in `kept`. Each comes with a limit on the number of
    /// values and keys under it, at any depth.
    pub fn object(text: &'a str, kept: &[(&str, usize)]) -> serde_json::Result<Json<'a>> {
        let mut from = serde_json::Deserializer::from_str(text);
        let object = from.deserialize_map(Keys { kept })?;
        from.end().map(|()| object)
    }

    /// The value under a key, or `None` if it is null or missing.
    pub fn given(&self, key: &str) -> Option<&Json<'a>> {
        Some(self.get(key)).filter(|value| !matches!(value, Json::Null))
    }

    /// The value under a key in any letter case, or null.
    pub fn get(&self, key: &str) -> &Json<'a> {
        let Json::Object(pairs) = self else { return &Json::Null };
        pairs
            .iter()
            .rfind(|(name, _)| name.text().eq_ignore_ascii_case(key))
            .map_or(&Json::Null, |(_, value)| value)
    }

    /// Empty unless it is a string.
    pub fn text(&self) -> &str {
        if let Json::Text(text) = self { text } else { "" }
    }

    /// Empty unless it is a list.
    pub fn items(&self) -> &[Json<'a>] {
        if let Json::List(items) = self { items } else { &[] }
    }

    /// Anything but a list counts as a list of one.
    pub fn as_list(&self) -> &[Json<'a>] {
        if let Json::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    /// `19`, `19.0` or `"19"`.
    pub fn whole_number(&self) -> Option<u64> {
        let number =
            if let Json::Number(it) = self { *it } else { self.text().trim().parse().ok()? };
        (number.fract() == 0.0 && number >= 0.0).then_some(number as u64)
    }
}

/// Shows just enough to find the value in its file.
impl fmt::Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Json::Null => f.write_str("null"),
            Json::Bool(value) => value.fmt(f),
            Json::Number(number) => number.fmt(f),
            Json::Text(text) => write!(f, "{text:?}"),
            Json::List(_) => f.write_str("[…]"),
            Json::Object(_) => f.write_str("{…}"),
        }
    }
}

struct Keys<'k> {
    kept: &'k [(&'k str, usize)],
}

impl<'de> Visitor<'de> for Keys<'_> {
    type Value = Json<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json<'de>, A::Error> {
        let mut pairs: Vec<(Json, Json)> = Vec::new();
        while let Some(key) = object.next_key_seed(Reader { room: &Cell::new(1) })? {
            let is_key = |name: &str| name.eq_ignore_ascii_case(key.text());
            let Some(&(name, most)) = self.kept.iter().find(|(name, _)| is_key(name)) else {
                object.next_value::<IgnoredAny>()?;
                continue;
            };
            if pairs.iter().any(|(earlier, _)| is_key(earlier.text())) {
                return Err(A::Error::custom(format!("duplicate field `{name}`")));
            }
            pairs.push((key, object.next_value_seed(Reader { room: &Cell::new(most) })?));
        }
        Ok(Json::Object(pairs))
    }
}

#[derive(Clone, Copy)]
struct Reader<'r> {
    room: &'r Cell<usize>,
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Json<'de>;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<Json<'de>, D::Error> {
        let full =
            || format!("it holds more than any game of {MOST_ROUNDS_IN_A_GAME} rounds needs");
        self.room.set(self.room.get().checked_sub(1).ok_or_else(|| D::Error::custom(full()))?);
        from.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Json<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Json<'de>, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json<'de>, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json<'de>, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json<'de>, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json<'de>, E> {
        Ok(Json::Number(number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json<'de>, E> {
        Ok(Json::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Json<'de>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item);
        }
        Ok(Json::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Json<'de>, A::Error> {
        let mut pairs = Vec::new();
        while let Some(pair) = object.next_entry_seed(self, self)? {
            pairs.push(pair);
        }
        Ok(Json::Object(pairs))
    }
}
