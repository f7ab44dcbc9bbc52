//! The `public_url` key.

use std::net::IpAddr;

use reqwest::Url;
use serde::Deserialize;

/// The longest name that a host can have.
const MOST_HOST_CHARS: usize = 253;

/// The address at which players reach the HTTP port.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct PublicUrl(Url);

impl PublicUrl {
    /// As a browser's `Origin` header has it, with no `/` at the end.
    pub fn origin(&self) -> &str {
        self.0.as_str().trim_end_matches('/')
    }

    pub fn is_https(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// Whether a request for that host and port is for this address.
    pub fn is_named_by(&self, host: &str, port: Option<u16>) -> bool {
        let ours = self.0.host_str().unwrap_or_default();
        host.trim_end_matches('.').eq_ignore_ascii_case(ours.trim_end_matches('.'))
            && (port.is_none() || port == self.0.port_or_known_default())
    }

    /// The live board of the game whose address ends in `address`.
    pub fn of_game(&self, address: &str) -> String {
        format!("{}/g/{address}", self.origin())
    }
}

impl TryFrom<String> for PublicUrl {
    type Error = String;

    fn try_from(text: String) -> Result<PublicUrl, String> {
        let url = Url::parse(text.trim()).ok().filter(|it| matches!(it.scheme(), "http" | "https"));
        let url = url.filter(|it| it.host_str().is_some_and(is_a_host) && it.port() != Some(0));
        let url = url.ok_or("public_url is written like https://go.example.com")?;
        let why = if !url.username().is_empty() || url.password().is_some() {
            "public_url is posted in public, so it can't hold a user or a password"
        } else if url.scheme() == "http" && !is_loopback(&url) {
            "public_url must start with https://, or anyone on the way could read players' moves. \
             Only a loopback address, such as 127.0.0.1, can do without"
        } else if url.path() != "/" || url.query().is_some() || url.fragment().is_some() {
            "public_url can't have a path, as a site's other pages could read players' moves. \
             Give the board a name of its own, such as https://go.example.com"
        } else {
            return Ok(PublicUrl(url));
        };
        Err(why.to_owned())
    }
}

fn is_a_host(name: &str) -> bool {
    let is_allowed = |it: char| it.is_ascii_alphanumeric() || ".-_:[]".contains(it);
    name.len() <= MOST_HOST_CHARS && name.chars().all(is_allowed)
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default();
    host == "localhost"
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|it| it.is_loopback())
}
