//! Trouble that a test orders for coming requests.

#[derive(Debug, Clone, Copy)]
pub enum Trouble {
    /// An answer from something on the way, which isn't JSON.
    Status(u16),
    /// One of Discord's own errors, by status and code.
    Error(u16, u32),
    /// Error 50035, about the field at that path in the request.
    InvalidField(&'static str),
    /// A 429 that asks for a wait of so many seconds.
    Limited(f64),
    /// No answer, ever.
    Hang,
    /// The request takes effect, but its answer is a 504.
    LoseAnswer,
}

#[derive(Default)]
pub struct Faults(Vec<(String, Trouble)>);

impl Faults {
    /// For the next request that matches, such as `POST /channels/*/messages`.
    pub fn once(&mut self, pattern: &str, trouble: Trouble) {
        self.0.push((pattern.to_owned(), trouble));
    }

    pub fn all_happened(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn take(&mut self, request: &str) -> Option<Trouble> {
        let index = self.0.iter().position(|(pattern, _)| matches(pattern, request))?;
        Some(self.0.remove(index).1)
    }
}

pub(super) fn matches(pattern: &str, request: &str) -> bool {
    let (pattern, request) = (pattern.split('/'), request.split('/'));
    pattern.clone().count() == request.clone().count()
        && pattern.zip(request).all(|(wanted, part)| wanted == "*" || wanted == part)
}
