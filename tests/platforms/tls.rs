//! TLS in front of a fake, under a certificate that no public authority has signed.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

/// Serves until `servers` is dropped. Gives its own address, and its certificate for those names.
pub async fn in_front_of(
    back: SocketAddr,
    names: &[&str],
    servers: &mut JoinSet<()>,
) -> (SocketAddr, CertificateDer<'static>) {
    let names = Vec::from_iter(names.iter().map(|&name| name.to_owned()));
    let identity = rcgen::generate_simple_self_signed(names).unwrap();
    let certificate = identity.cert.der().clone();
    let key = PrivateKeyDer::Pkcs8(identity.signing_key.serialize_der().into());
    let config = ServerConfig::builder_with_provider(Arc::new(aws_lc_rs::default_provider()));
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![certificate.clone()], key).unwrap();
    let acceptor = TlsAcceptor::from(Arc::new(config));

    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
    let front = listener.local_addr().unwrap();
    servers.spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let handshake = acceptor.accept(stream);
            tokio::spawn(async move {
                let (mut secure, mut plain) = (handshake.await?, TcpStream::connect(back).await?);
                tokio::io::copy_bidirectional(&mut secure, &mut plain).await
            });
        }
    });
    (front, certificate)
}
