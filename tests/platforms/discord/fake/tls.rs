//! The fake under Discord's own name, for tests that set no `api_url`.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::PrivateKeyDer;

use super::FakeDiscord;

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
        let names = ["discord.com", "gateway.discord.invalid"].map(str::to_owned);
        let identity = rcgen::generate_simple_self_signed(names).unwrap();
        let certificate = identity.cert.der().clone();
        let key = PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
        let config = ServerConfig::builder_with_provider(Arc::new(aws_lc_rs::default_provider()));
        let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
        let config = config.with_single_cert(vec![certificate.clone()], key).unwrap();
        let acceptor = TlsAcceptor::from(Arc::new(config));

        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
        let (front, back) = (listener.local_addr().unwrap(), self.address);
        self.servers.spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let handshake = acceptor.accept(stream);
                tokio::spawn(async move {
                    let (mut secure, mut plain) =
                        (handshake.await?, TcpStream::connect(back).await?);
                    tokio::io::copy_bidirectional(&mut secure, &mut plain).await
                });
            }
        });
        let client = arbiter::platform::http::client_builder()
            .no_proxy()
            .dns_resolver(Arc::new(Only(front)))
            .timeout(super::PATIENCE);
        (client, reqwest::Certificate::from_der(&certificate).unwrap())
    }
}
