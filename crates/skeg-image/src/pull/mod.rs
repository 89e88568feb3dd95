//! Pulling: which hosts are asked, in which order, and with which credentials.

mod credentials;
mod session;

use std::net::IpAddr;
use std::sync::Arc;

use oci_client::secrets::RegistryAuth;
use tokio::sync::watch;

use self::session::{Fault, Session};
use crate::error::how_to_bring;
use crate::name::{canonical_registry, split_port};
use crate::provide::blocking;
use crate::store::Lease;
use crate::{Error, Name, Progress, Record, Request};

/// A registry or a mirror.
#[derive(Clone)]
struct Endpoint {
    /// With its port, and a mirror's path.
    address: String,
    is_mirror: bool,
    has_tls: bool,
}

struct Pull<'a> {
    lease: &'a Arc<Lease>,
    name: &'a Name,
    request: &'a Request<'a>,
    progress: &'a watch::Sender<Progress>,
}

/// Stores the blobs of an image. Its record is left to be committed.
pub(crate) async fn pull(
    lease: &Arc<Lease>,
    name: &Name,
    request: &Request<'_>,
    progress: &watch::Sender<Progress>,
) -> Result<Record, Error> {
    let pull = Pull { lease, name, request, progress };
    let failed = |reason| Error::Pull { name: name.familiar(), reason };
    let mut of_mirrors = Vec::new();
    for (_, url) in request.mirrors.iter().filter(|(registry, _)| canonical_registry(registry) == name.registry) {
        let mirror = Endpoint::mirror(url);
        match pull.ask(&mirror).await {
            Ok(record) => return Ok(record),
            Err(fault) => of_mirrors.push(format!(" (the mirror {}: {fault})", mirror.address)),
        }
    }
    let registry = Endpoint { address: name.registry.clone(), is_mirror: false, has_tls: !is_loopback(&name.registry) };
    let mut outcome = pull.ask(&registry).await;
    if !registry.has_tls && matches!(outcome, Err(Fault::Unreachable(_))) {
        match pull.ask(&Endpoint { has_tls: true, ..registry }).await {
            Err(Fault::Unreachable(_)) => {}
            with_tls => outcome = with_tls,
        }
    }
    outcome.map_err(|fault| {
        let bring = how_to_bring(&name.familiar());
        let help = match fault {
            Fault::Denied(_) => format!("; check the name, add imagePullSecrets or run `docker login`, or {bring}"),
            Fault::Missing => format!("; check the name, or {bring}"),
            Fault::Unreachable(_) => format!("; without a registry, {bring}"),
            Fault::Other(_) => String::new(),
        };
        failed(format!("{fault}{}{help}", of_mirrors.concat()))
    })
}

impl Pull<'_> {
    /// Credentials are looked up by the host that is asked, so those of a registry never reach its mirror.
    async fn ask(&self, endpoint: &Endpoint) -> Result<Record, Fault> {
        let image = format!("{}/{}", endpoint.address, self.name.repository);
        let (secrets, mut remarks) = credentials::of_secrets(self.request.docker_configs, &image);
        let (has_secrets, mut refusal) = (!secrets.is_empty(), None);
        for secret in secrets {
            match self.attempt(endpoint, secret).await {
                Err(Fault::Missing) => refusal = Some(Fault::Missing),
                Err(Fault::Denied(_)) => remarks.push("one of the imagePullSecrets was refused".to_owned()),
                outcome => return outcome,
            }
        }
        let store = self.lease.store.clone();
        let own = blocking(move || credentials::of_user(&store.0.surroundings, &image)).await;
        let own = own.map_err(|remark| remarks.push(remark)).ok().flatten();
        // As on Kubernetes, a wrong secret fails even a public image. A login that has lapsed does not.
        for login in own.into_iter().chain((!has_secrets).then_some(RegistryAuth::Anonymous)) {
            let is_own = login != RegistryAuth::Anonymous;
            match self.attempt(endpoint, login).await {
                Err(Fault::Denied(_)) => remarks.extend(is_own.then(|| "your Docker login was refused".to_owned())),
                outcome => return outcome,
            }
        }
        remarks.dedup();
        Err(refusal.unwrap_or(Fault::Denied(remarks)))
    }

    async fn attempt(&self, endpoint: &Endpoint, login: RegistryAuth) -> Result<Record, Fault> {
        Session::open(endpoint, self.name, login).await?.fetch(self.lease, self.name, self.progress).await
    }
}

impl Endpoint {
    fn mirror(url: &str) -> Self {
        let (scheme, rest) = url.split_once("://").unwrap_or(("https", url));
        let address = rest.trim_end_matches('/').trim_end_matches("/v2").to_owned();
        Self { address, is_mirror: true, has_tls: scheme != "http" }
    }
}

fn is_loopback(registry: &str) -> bool {
    let host = split_port(registry).0;
    host == "localhost" || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok_and(|it| it.is_loopback())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_loopback_goes_without_tls() {
        for registry in ["localhost", "localhost:5000", "127.0.0.1:5000", "127.3.2.1", "[::1]", "[::1]:5000"] {
            assert!(super::is_loopback(registry), "{registry}");
        }
        for registry in ["localhost.example.com", "127.0.0.1.example.com:5000", "192.0.2.1:5000", "[2001:db8::1]"] {
            assert!(!super::is_loopback(registry), "{registry}");
        }
    }
}
