//! How fast requests may come, and how many browsers may watch, from each client and in all.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::http::HeaderMap;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::Denial;
use game::time::{Period, Rate, Time};

pub const FORWARDED_FOR: &str = "x-forwarded-for";

const ALL_REQUESTS: Rate = Rate { burst: 4000, gap: Period::from_millis(2) };
/// A whole club may share one address.
const REQUESTS: Rate = Rate { burst: 300, gap: Period::from_millis(100) };
const BAD_LINKS: Rate = Rate { burst: 20, gap: Period::seconds(6) };
const MOST_STREAMS: usize = 128;
/// How often the accounts that owe nothing are dropped. [`ALL_REQUESTS`] bounds the rest.
const SWEEP: Period = Period::seconds(30);

/// Whom a request is from, as the proxy says. If it doesn't, only the shared limits can apply.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Client(Option<IpAddr>);

impl Client {
    /// The last address in the header is the proxy's own entry. A client can write the others.
    pub fn of(headers: &HeaderMap) -> Client {
        let header = headers.get_all(FORWARDED_FOR).iter().next_back();
        let last = header.and_then(|it| it.as_bytes().rsplit(|&byte| byte == b',').next());
        let text = last.and_then(|it| str::from_utf8(it).ok()).unwrap_or_default().trim();
        let address = text.parse().or(text.parse().map(|it: SocketAddr| it.ip()));
        Client(address.ok().map(|address| match address.to_canonical() {
            // One household has a whole /64.
            IpAddr::V6(it) => Ipv6Addr::from_bits(it.to_bits() >> 64 << 64).into(),
            other => other,
        }))
    }
}

#[derive(Default)]
struct Account {
    requests: Time,
    bad_links: Time,
    /// Each open stream holds a clone.
    streams: Arc<()>,
}

#[derive(Default)]
struct Accounts {
    all: Account,
    clients: HashMap<Client, Account>,
}

/// A place among the watchers, until it is dropped.
pub struct StreamPermit {
    _counted: [Arc<()>; 2],
}

pub struct Rates {
    began: Instant,
    most_streams: usize,
    accounts: Mutex<Accounts>,
}

impl Rates {
    pub fn new(most_streams: usize) -> Rates {
        Rates { began: Instant::now(), most_streams, accounts: Mutex::default() }
    }

    fn now(&self) -> Time {
        Time::default() + Period::from(self.began.elapsed())
    }

    /// Runs until it is dropped, so that a visitor's address is soon forgotten.
    pub async fn keep_sweeping(&self) {
        loop {
            tokio::time::sleep(SWEEP.to_std()).await;
            let (now, clients) = (self.now(), &mut self.accounts.lock().clients);
            clients.retain(|_, it| it.requests.max(it.bad_links) > now || it.open_streams() > 0);
        }
    }

    /// What a client is refused costs the others nothing.
    pub fn admit_request(&self, client: Client) -> Result<(), Denial> {
        let (now, Accounts { all, clients }) = (self.now(), &mut *self.accounts.lock());
        let mut own = clients.get(&client).map_or(now, |it| it.requests);
        let is_admitted = (client.0.is_none() || REQUESTS.admits(&mut own, now))
            && ALL_REQUESTS.admits(&mut all.requests, now);
        is_admitted
            .then(|| clients.entry(client).or_default().requests = own)
            .ok_or(Denial::TooFast)
    }

    /// Only the links that turn out to be bad are counted.
    pub fn admit_link(&self, client: Client) -> Result<(), Denial> {
        let mut paid_until = self.accounts.lock().clients.entry(client).or_default().bad_links;
        let is_admitted = client.0.is_none() || BAD_LINKS.admits(&mut paid_until, self.now());
        is_admitted.then_some(()).ok_or(Denial::TooFast)
    }

    pub fn count_bad_link(&self, client: Client) {
        let mut accounts = self.accounts.lock();
        BAD_LINKS.admits(&mut accounts.clients.entry(client).or_default().bad_links, self.now());
    }

    pub fn admit_stream(&self, client: Client) -> Result<StreamPermit, Denial> {
        let Accounts { all, clients, .. } = &mut *self.accounts.lock();
        let own = clients.entry(client).or_default();
        if client.0.is_some() && own.open_streams() >= MOST_STREAMS {
            return Err(Denial::TooFast);
        } else if all.open_streams() >= self.most_streams {
            return Err(Denial::Full);
        }
        Ok(StreamPermit { _counted: [all.streams.clone(), own.streams.clone()] })
    }
}

impl Account {
    fn open_streams(&self) -> usize {
        Arc::strong_count(&self.streams) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn client(forwarded_for: &str) -> Client {
        let mut headers = HeaderMap::new();
        headers.insert(FORWARDED_FOR, forwarded_for.parse().unwrap());
        Client::of(&headers)
    }

    fn admitted(rates: &Rates, clients: impl Iterator<Item = Client>) -> usize {
        clients.filter(|&it| rates.admit_request(it).is_ok()).count()
    }

    #[test]
    fn a_client_cannot_pass_for_many() {
        assert!(client("198.51.100.9, 192.0.2.1") == client("192.0.2.1"));
        assert!(client("192.0.2.1:5000") == client("::ffff:192.0.2.1"));
        assert!(client("2001:db8::1") == client("2001:db8::ffff:2"));
        assert!(client("2001:db8::1") != client("2001:db8:0:1::1"));
        assert!(client("192.0.2.1") != client("192.0.2.2"));
    }

    #[tokio::test(start_paused = true)]
    async fn a_flood_from_one_client_leaves_the_rest_their_share() {
        let rates = Rates::new(0);
        assert_eq!(admitted(&rates, std::iter::repeat_n(client("192.0.2.1"), 10_000)), 300);
        let many = || (0..10_000).map(|it| client(&format!("2001:db8:{it:x}::1")));
        assert_eq!(admitted(&rates, many()), 3700);
        tokio::time::advance(Period::seconds(1).to_std()).await;
        assert_eq!(admitted(&rates, many()), 500);

        tokio::time::timeout(Period::minutes(1).to_std(), rates.keep_sweeping()).await.ok();
        assert_eq!(rates.accounts.lock().clients.len(), 0);
    }

    #[test]
    fn bad_links_lock_out_their_sender_and_never_everyone() {
        let (rates, known, unknown) = (Rates::new(0), client("192.0.2.1"), Client(None));
        for client in [known, unknown].repeat(30) {
            rates.count_bad_link(client);
        }
        assert!(rates.admit_link(known).is_err() && rates.admit_link(unknown).is_ok());
    }

    #[test]
    fn a_stream_that_ends_makes_room() {
        let rates = Rates::new(130);
        let open =
            |from| Vec::from_iter(std::iter::from_fn(|| rates.admit_stream(client(from)).ok()));
        let (first, second) = (open("192.0.2.1"), open("192.0.2.2"));
        assert_eq!((first.len(), second.len()), (128, 2));
        drop(first);
        assert_eq!(open("192.0.2.3").len(), 128);
    }
}
