//! One run at a time for each release. The Lease exists only while a run holds it, or after one has died.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::{Mutex, PoisonError};
use std::task::Poll;
use std::time::Duration;

use futures::TryStreamExt;
use jiff::Timestamp;
use skeg_model::{Object, Value, map};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::Author;
use crate::api::{Api, Cascade, Filter, Resource, Scope, Update, Write, name, uid};
use crate::{Emit, Error, Event, Release};

/// Others take over a Lease that they have seen unchanged for this long, whatever their clocks say.
const EXPIRY: Duration = Duration::from_secs(20);
/// The holder stops sooner, so that the writes that it has under way can land.
const TENURE: Duration = Duration::from_secs(15);
const RENEWAL: Duration = Duration::from_secs(3);
/// A renewal that has had no answer for this long is sent again.
const RENEWAL_TIMEOUT: Duration = Duration::from_secs(6);
/// A Lease that says it is this old has expired, unless two clocks are as far apart.
const CLOCK_SKEW: Duration = Duration::from_mins(5);
/// So it is still watched for long enough to see a renewal.
const EXPIRY_OF_OLD: Duration = Duration::from_secs(7);

pub(crate) struct Lock {
    api: Api,
    scope: Scope,
    lease: Value,
    author: Author,
    valid_until: Mutex<Instant>,
}

impl Lock {
    pub(crate) async fn acquire(
        api: &Api,
        release: &Release,
        author: &Author,
        deadline: Instant,
        emit: Emit<'_>,
    ) -> Result<Self, Error> {
        let (api, (scope, name)) = (api.apart(), leases(release));
        loop {
            let asked = Instant::now();
            let spec = map! {
                "holderIdentity" => identity(author),
                "leaseDurationSeconds" => EXPIRY.as_secs().cast_signed(),
                "acquireTime" => micro_time(author),
                "renewTime" => micro_time(author),
            };
            let fields = map! { "metadata" => map! { "name" => name.as_str() }, "spec" => spec };
            match api.create(&scope, &Object::new("coordination.k8s.io/v1", "Lease", fields), Write::REAL).await {
                Ok(reply) if asked.elapsed() + RENEWAL * 2 < TENURE => {
                    let valid_until = Mutex::new(asked + TENURE);
                    return Ok(Self { api, scope, lease: reply.value, author: author.clone(), valid_until });
                }
                Err(error) if error.code() != Some(409) => return Err(Error::storage(error)),
                Ok(_) | Err(_) => wait_until_free(&api, release, author, deadline, emit).await?,
            }
        }
    }

    /// Renews the Lease while `work` runs. Once it is lost, `work` is not polled again.
    pub(crate) async fn guard<T>(&self, work: impl Future<Output = T>) -> Result<T, Error> {
        let (mut kept, mut work) = (pin!(self.keep()), pin!(work));
        // The clock is read each time, since a process that was suspended may hear its sockets before its timers.
        poll_fn(|context| match kept.as_mut().poll(context) {
            Poll::Pending if Instant::now() < *self.valid_until() => work.as_mut().poll(context).map(Ok),
            Poll::Pending | Poll::Ready(()) => Poll::Ready(Err(Error::LockLost)),
        })
        .await
    }

    /// If this fails the Lease expires by itself.
    pub(crate) async fn release(self) {
        let deadline = *self.valid_until();
        _ = timeout_at(deadline, self.api.delete(&self.scope, &self.lease, Cascade::Background)).await;
    }

    /// Ends when the Lease is lost.
    async fn keep(&self) {
        let mut asked = Instant::now();
        loop {
            sleep_until(asked + RENEWAL).await;
            asked = Instant::now();
            let deadline = *self.valid_until();
            // With the UID, it cannot renew a successor's Lease.
            let spec = map! { "renewTime" => micro_time(&self.author) };
            let patch = map! { "metadata" => map! { "uid" => uid(&self.lease) }, "spec" => spec }.into();
            let renewal = self.api.merge(&self.scope, name(&self.lease), &patch, Write::REAL);
            match timeout_at(deadline.min(asked + RENEWAL_TIMEOUT), renewal).await {
                Ok(Ok(reply)) if holder(&reply.value) == holder(&self.lease) => *self.valid_until() = asked + TENURE,
                Err(_) if Instant::now() < deadline => {}
                _ => return,
            }
        }
    }

    fn valid_until(&self) -> std::sync::MutexGuard<'_, Instant> {
        self.valid_until.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Waits, for at most `timeout`, until no run holds the release.
pub async fn await_turn(
    api: &Api,
    release: &Release,
    author: &Author,
    timeout: Duration,
    emit: Emit<'_>,
) -> Result<(), Error> {
    wait_until_free(api, release, author, crate::deadline(Instant::now(), timeout), emit).await
}

/// Where the Lease is, and its name.
pub(crate) fn leases(release: &Release) -> (Scope, String) {
    (
        Scope::all(Resource::new("coordination.k8s.io", "v1", "leases"), &release.namespace),
        format!("skeg.{}", release.name),
    )
}

pub(crate) fn holder(lease: &Value) -> &str {
    lease["spec"]["holderIdentity"].text()
}

/// It deletes a Lease that has expired, or that this run made without hearing back in time.
async fn wait_until_free(
    api: &Api,
    release: &Release,
    author: &Author,
    deadline: Instant,
    emit: Emit<'_>,
) -> Result<(), Error> {
    let (scope, name) = leases(release);
    let mut updates = api.watch(scope.with(Filter::Name(name.into())));
    let (mut lease, mut expires) = (Value::Null, deadline);
    loop {
        let seen = match timeout_at(expires.min(deadline), updates.try_next()).await {
            Ok(update) => match update.map_err(Error::storage)? {
                Some(Update::Listed(mut leases, _)) => leases.pop(),
                Some(Update::Changed(lease)) => Some(lease),
                Some(Update::Deleted(_)) | None => None,
            },
            Err(_) if expires >= deadline => return Err(Error::Locked(holder(&lease).to_owned())),
            Err(_) => return api.delete_unchanged(&scope, &lease).await.map_err(Error::storage),
        };
        let Some(seen) = seen else { return Ok(()) };
        let renewed = seen["spec"]["renewTime"].text().parse::<Timestamp>();
        let is_old =
            renewed.is_ok_and(|renewed| author.now().duration_since(renewed).as_secs_f64() > CLOCK_SKEW.as_secs_f64());
        if holder(&seen) == identity(author) {
            return api.delete_unchanged(&scope, &seen).await.map_err(Error::storage);
        }
        if holder(&seen) != holder(&lease) {
            emit(Event::Locked { holder: holder(&seen).to_owned() });
        }
        if seen["spec"] != lease["spec"] {
            expires = Instant::now() + if is_old && lease.is_null() { EXPIRY_OF_OLD } else { EXPIRY };
        }
        lease = seen;
    }
}

fn identity(author: &Author) -> String {
    format!("{} (run {})", author.name, author.token)
}

fn micro_time(author: &Author) -> String {
    format!("{:.6}", author.now())
}
