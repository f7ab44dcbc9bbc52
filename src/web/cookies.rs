//! The cookie that keeps a browser signed in.

use axum::http::{HeaderMap, HeaderName, header};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};

use crate::config::PublicUrl;
use crate::service::live::LiveBoard;
use crate::store::{Credential, Secret};

/// Each platform has its own, as one person on Discord and on a forum is two people to the arbiter.
pub struct SignInCookie {
    name: String,
    is_secure: bool,
}

impl SignInCookie {
    pub fn of(url: &PublicUrl, board: &LiveBoard) -> SignInCookie {
        // With this prefix, a neighbouring subdomain can't set it. Safari drops a secure cookie that
        // comes over plain HTTP, even from loopback.
        let prefix = if url.is_https() { "__Host-" } else { "" };
        SignInCookie {
            name: format!("{prefix}arbiter-{}", board.platform()),
            is_secure: url.is_https(),
        }
    }

    pub fn read(&self, headers: &HeaderMap) -> Option<Secret> {
        let lines = headers.get_all(header::COOKIE).iter();
        let all =
            lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())));
        all.flatten().find(|it| it.name() == self.name).map(|it| Secret(it.value().to_owned()))
    }

    /// The header that sets the cookie, or with no secret removes it.
    pub fn header(self, secret: Option<Secret>) -> [(HeaderName, String); 1] {
        let lifetime = Duration::milliseconds(Credential::Browser.lifetime().millis());
        let (value, lifetime) = secret.map_or_else(Default::default, |it| (it.0, lifetime));
        let cookie = Cookie::build((self.name, value))
            .path("/")
            .http_only(true)
            .same_site(SameSite::Strict)
            .secure(self.is_secure)
            .max_age(lifetime);
        [(header::SET_COOKIE, cookie.to_string())]
    }
}
