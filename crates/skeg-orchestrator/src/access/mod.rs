//! Who is calling, and what they may do. Where callers are Kubernetes identities, the cluster answers both.

mod identity;
mod memo;
mod solo;

use std::sync::Arc;
use std::time::Duration;

use skeg_deploy::{Api, ApiError};
use tokio::time::timeout;

pub(crate) use self::identity::{Identity, act_as};
use self::memo::Memo;
pub(crate) use self::solo::Solo;
use crate::{Error, Mode, Settings, secrecy};

/// How long a yes is remembered, and so how long a revocation takes.
const YES_HOLDS: Duration = Duration::from_secs(10);
const NO_HOLDS: Duration = Duration::from_secs(1);
const REVIEW_TIMEOUT: Duration = Duration::from_secs(10);

pub(crate) enum Access {
    Solo(Solo),
    Kubernetes(Reviews),
}

pub(crate) struct Reviews {
    client: kube::Client,
    /// With a limit of its own, so that a flood of bad tokens holds up nothing else.
    api: Api,
    /// By the digest of a token.
    bearers: Memo<String, Arc<Identity>>,
    rights: Memo<(Arc<Identity>, Right, String), bool>,
}

#[derive(Clone)]
pub(crate) enum Caller {
    /// Has the token of a solo server.
    Owner,
    /// The owner, through a sign-in link.
    Visitor,
    User(Arc<Identity>),
}

/// Over the releases of a namespace, which are Secrets.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Right {
    Read,
    Write,
}

impl Access {
    pub(crate) async fn open(settings: &Settings, client: &kube::Client) -> Result<Self, Error> {
        let api = Api::new(client.clone());
        if settings.mode == Mode::Solo {
            return Solo::open(settings, api).await.map(Self::Solo);
        }
        let reviews = Reviews { client: client.clone(), api, bearers: Memo::default(), rights: Memo::default() };
        // A server that can know no caller is better stopped now.
        reviews.bearer_of("none").await?;
        Ok(Self::Kubernetes(reviews))
    }

    pub(crate) async fn identify(&self, token: &str) -> Result<Option<Caller>, Error> {
        match self {
            Self::Solo(solo) => Ok(solo.identify(token)),
            Self::Kubernetes(reviews) => Ok(reviews.bearer_of(token).await?.map(Caller::User)),
        }
    }

    /// An empty namespace stands for all of them.
    pub(crate) async fn allows(&self, caller: &Caller, right: Right, namespace: &str) -> Result<bool, Error> {
        match (self, caller) {
            (Self::Kubernetes(reviews), Caller::User(identity)) => reviews.allows(identity, right, namespace).await,
            (Self::Solo(_), Caller::Owner | Caller::Visitor) => Ok(true),
            _ => Ok(false),
        }
    }

    /// Those of `namespaces` in which the caller lacks the right.
    pub(crate) async fn closed<'a>(
        &self,
        caller: &Caller,
        right: Right,
        namespaces: &'a [String],
    ) -> Result<Vec<&'a String>, Error> {
        if namespaces.len() > 1 && self.allows(caller, right, "").await? {
            return Ok(Vec::new());
        }
        let mut closed = Vec::new();
        for some in namespaces.chunks(16) {
            let answers = futures::future::try_join_all(some.iter().map(|it| self.allows(caller, right, it))).await?;
            closed
                .extend(some.iter().zip(answers).filter(|(_, is_allowed)| !is_allowed).map(|(namespace, _)| namespace));
        }
        Ok(closed)
    }
}

impl Reviews {
    async fn bearer_of(&self, token: &str) -> Result<Option<Arc<Identity>>, Error> {
        let digest = secrecy::digest(&[token.as_bytes()]);
        if let Some(known) = self.bearers.get(&digest) {
            return Ok(Some(known));
        }
        let user = promptly(self.api.bearer_of(token)).await.map_err(Error::api("review a token"))?;
        let identity = user.as_ref().and_then(Identity::new).map(Arc::new);
        if let Some(identity) = &identity {
            self.bearers.put(digest, Arc::clone(identity), YES_HOLDS);
        }
        Ok(identity)
    }

    /// It asks as the caller, which also shows that the server may act as them.
    async fn allows(&self, identity: &Arc<Identity>, right: Right, namespace: &str) -> Result<bool, Error> {
        let question = (Arc::clone(identity), right, namespace.to_owned());
        if let Some(known) = self.rights.get(&question) {
            return Ok(known);
        }
        let api = act_as(&self.client, Some(identity), || true);
        let verb = if right == Right::Read { "list" } else { "create" };
        let is_allowed = promptly(api.allows_on_secrets(verb, namespace)).await.map_err(Error::Impersonation)?;
        self.rights.put(question, is_allowed, if is_allowed { YES_HOLDS } else { NO_HOLDS });
        Ok(is_allowed)
    }
}

impl Caller {
    pub(crate) fn name(&self) -> &str {
        self.identity().map_or("solo", |identity| &identity.username)
    }

    pub(crate) fn identity(&self) -> Option<&Identity> {
        if let Self::User(identity) = self { Some(identity) } else { None }
    }
}

async fn promptly<T>(review: impl Future<Output = Result<T, ApiError>>) -> Result<T, ApiError> {
    let silence = || Err(ApiError::Unreachable("the Kubernetes API does not answer".to_owned()));
    timeout(REVIEW_TIMEOUT, review).await.unwrap_or_else(|_| silence())
}
