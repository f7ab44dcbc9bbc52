//! The fake under Discord's own name, for tests that set no `api_url`.

use std::net::SocketAddr;
use std::sync::Arc;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};

use super::FakeDiscord;
use crate::tls;

/// Gives one address for every name.
struct Only(SocketAddr);

impl Resolve for Only {
    fn resolve(&self, _: Name) -> Resolving {
        let addresses: Addrs = Box::new(std::iter::once(self.0));
        Box::pin(async { Ok(addresses) })
    }
}

impl FakeDiscord {
    /// A client that can reach nothing but this fake, and trusts its certificate.
    pub async fn client_over_tls(&mut self) -> reqwest::Client {
        let (client, certificate) = self.serve_tls().await;
        client.tls_certs_only([certificate]).build().unwrap()
    }

    /// The same, but it doesn't trust the certificate.
    pub async fn distrustful_client(&mut self) -> reqwest::Client {
        self.serve_tls().await.0.build().unwrap()
    }

    async fn serve_tls(&mut self) -> (reqwest::ClientBuilder, reqwest::Certificate) {
        self.world().gateway_origin = "wss://gateway.discord.invalid".to_owned();
        let names = ["discord.com", "gateway.discord.invalid"];
        let (front, certificate) = tls::in_front_of(self.address, &names, &mut self.servers).await;
        let client = arbiter::platform::http::client_builder()
            .no_proxy()
            .dns_resolver(Arc::new(Only(front)))
            .timeout(super::PATIENCE);
        (client, reqwest::Certificate::from_der(&certificate).unwrap())
    }
}
