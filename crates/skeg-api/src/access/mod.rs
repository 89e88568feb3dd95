//! Who is calling, and whether they may. Both are settled before the body is read.

mod impersonation;
mod keys;
pub(crate) mod reviews;
pub(crate) mod token_request;
mod tokens;

use std::sync::Arc;

use http::StatusCode;
use http::header::AUTHORIZATION;
use skeg_engine::{Attributes, Author, Cluster, Signer, User};
use subtle::ConstantTimeEq;

pub use self::keys::BadKey;
use self::keys::SigningKey;
use crate::call::Call;
use crate::reply::Failure;
use crate::service::stopped;
use crate::{Server, Witness, health};

const OWNER: &str = "skeg-owner";
const ANONYMOUS: &str = "system:anonymous";
const AUTHENTICATED: &str = "system:authenticated";
/// Of the tokens, and their audience when they are meant for this server.
const ISSUER: &str = "https://kubernetes.default.svc";

pub struct Secrets {
    /// The bearer token of `skeg-owner`, who may do anything.
    pub owner_token: String,
    /// Signs the tokens of service accounts: a P-256 key in PKCS#8 DER.
    pub signing_key: Vec<u8>,
}

/// What a server needs to tell its callers apart.
pub struct Access {
    owner_token: String,
    owner: Arc<User>,
    key: Arc<SigningKey>,
}

/// One who has been let in.
pub(crate) struct Caller {
    /// The one who is impersonated, if any is.
    user: Arc<User>,
    access: Arc<Access>,
}

impl Access {
    pub fn new(Secrets { owner_token, signing_key }: Secrets) -> Result<Self, BadKey> {
        Ok(Self { owner_token, owner: owner().into(), key: SigningKey::new(&signing_key)?.into() })
    }

    pub(crate) fn signer(&self) -> Arc<dyn Signer> {
        self.key.clone()
    }

    fn is_owner(&self, token: &str) -> bool {
        token.as_bytes().ct_eq(self.owner_token.as_bytes()).into()
    }
}

/// Shows no secret.
impl std::fmt::Debug for Access {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Access")
    }
}

impl<W: Witness> Server<W> {
    /// None if the server lets everyone do anything, or if anyone may make this call.
    pub(crate) fn admit(&self, call: &Call) -> Result<Option<Caller>, Failure> {
        let Some(access) = &self.settings().access else { return Ok(None) };
        let caller = |user| Some(Caller { user, access: Arc::clone(access) });
        let is_public = || health::answer(call).is_some();
        let Some(token) = bearer_token(call) else {
            // No binding changes this, since any program on the machine can be anonymous.
            return if is_public() { Ok(None) } else { Err(attributes(call).refusal(ANONYMOUS, "").into()) };
        };
        let disguise = impersonation::requested(&call.headers);
        let is_owner = access.is_owner(token);
        if is_owner && disguise.is_none() {
            return Ok(caller(Arc::clone(&access.owner)));
        }
        let unauthorized = |_| Failure::new(StatusCode::UNAUTHORIZED, "Unauthorized");
        // The signature takes the longest, and needs no lock.
        let claims = (!is_owner).then(|| access.key.verify(token)).transpose().map_err(unauthorized)?;
        let admitted = self.peek(|cluster| {
            let mut user = match &claims {
                // The clock of the cluster may stand still, but tokens go on expiring.
                Some(claims) => tokens::holder(cluster, self.now(), token, claims, &[ISSUER]).map_err(unauthorized)?.0,
                None => owner(),
            };
            if let Some(disguise) = disguise {
                user = impersonation::assume(cluster, &user, disguise)?;
            }
            if !is_public() {
                cluster.authorize(&user, &attributes(call))?;
            }
            Ok(caller(user.into()))
        });
        admitted.ok_or_else(stopped)?
    }
}

impl Call {
    /// An update or an apply that finds no object needs this right as well as its own.
    pub(crate) fn authorize_creation(&self, cluster: &Cluster) -> Result<(), Failure> {
        let Some(Caller { user, .. }) = &self.caller else { return Ok(()) };
        Ok(cluster.authorize(user, &Attributes { verb: "create", ..attributes(self) })?)
    }

    pub(crate) fn author(&self) -> Option<Author> {
        let (Caller { user, .. }, address) = self.caller.as_ref().zip(self.resource.as_ref())?;
        Some(Author { user: Arc::clone(user), name_in_url: address.name.clone() })
    }

    /// The documents by which others check tokens without a review.
    pub(crate) fn issuer_document(&self) -> Option<skeg_model::Value> {
        self.caller.as_ref().filter(|_| self.is_read())?.access.key.document(self.path.trim_end_matches('/'))
    }

    fn access(&self) -> Result<&Access, Failure> {
        let access = self.caller.as_ref().map(|caller| &*caller.access);
        access.ok_or_else(|| Failure::not_served("tokens while it has no key to sign them"))
    }
}

fn owner() -> User {
    User { name: OWNER.into(), groups: vec![User::MASTERS.into(), AUTHENTICATED.into()], ..User::default() }
}

fn bearer_token(call: &Call) -> Option<&str> {
    let mut words = call.header(AUTHORIZATION).split(' ');
    words.next().filter(|scheme| scheme.eq_ignore_ascii_case("bearer"))?;
    words.next().filter(|token| !token.is_empty())
}

fn attributes(call: &Call) -> Attributes<'_> {
    let verb = &call.verb;
    let Some(address) = &call.resource else {
        return Attributes { verb, path: Some(&call.path), ..Attributes::default() };
    };
    Attributes {
        verb,
        path: None,
        group: &address.group,
        resource: &address.plural,
        subresource: &address.subresource,
        namespace: &address.namespace,
        name: &address.name,
    }
}
