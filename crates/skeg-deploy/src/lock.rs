//! One holder at a time: of a release, or of the lead among replicas. The Lease exists only while it is held, or after
//! its holder has died.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use futures::TryStreamExt;
use jiff::Timestamp;
use skeg_model::{Object, Value, map};
use tokio::time::{Instant, sleep_until, timeout_at};

use crate::api::{Api, Cascade, Filter, Resource, Scope, Update, Write, is_terminating, uid};
use crate::{Author, Emit, Error, Event, Release};

const OF_RELEASE: Pace = Pace::new(20, 15, 3);
/// All work waits for a leader, so one that has gone is replaced sooner.
const OF_LEADER: Pace = Pace::new(12, 9, 2);
/// A Lease that says it is this old has expired, unless two clocks are as far apart.
const CLOCK_SKEW: Duration = Duration::from_mins(5);
/// So it is still watched for long enough to see a renewal.
const EXPIRY_OF_OLD: Duration = Duration::from_secs(7);

pub struct Lock {
    api: Api,
    place: Place,
    lease: Value,
    author: Author,
    tenure: Tenure,
}

/// Until when a lock may be relied on.
#[derive(Clone)]
pub struct Tenure(Arc<Mutex<Instant>>);

/// Which Lease, and how it is kept.
pub(crate) struct Place {
    pub scope: Scope,
    pub name: String,
    pace: Pace,
}

struct Pace {
    /// Others take over a Lease that they have seen unchanged for this long, whatever their clocks say.
    expiry: Duration,
    /// The holder stops sooner, so that the writes that it has under way can land.
    tenure: Duration,
    /// A renewal that has had no answer for two of these is sent again.
    renewal: Duration,
}

impl Lock {
    /// Waits, for as long as it takes, to be the one replica that holds the Lease of that name.
    pub async fn lead(api: &Api, namespace: &str, name: &str, author: &Author) -> Result<Self, Error> {
        let never = crate::deadline(Instant::now(), Duration::MAX);
        Self::acquire(api, Place::new(namespace, name.to_owned(), OF_LEADER), author, never, &mut drop).await
    }

    pub(crate) async fn acquire(
        api: &Api,
        place: Place,
        author: &Author,
        deadline: Instant,
        emit: Emit<'_>,
    ) -> Result<Self, Error> {
        let (api, Place { scope, name, pace }) = (api.apart(), &place);
        loop {
            let asked = Instant::now();
            let spec = map! {
                "holderIdentity" => identity(author),
                "leaseDurationSeconds" => pace.expiry.as_secs().cast_signed(),
                "acquireTime" => micro_time(author),
                "renewTime" => micro_time(author),
            };
            let fields = map! { "metadata" => map! { "name" => name.as_str() }, "spec" => spec };
            match api.create(scope, &Object::new("coordination.k8s.io/v1", "Lease", fields), Write::REAL).await {
                Ok(reply) if asked.elapsed() + pace.renewal * 2 < pace.tenure => {
                    let tenure = Tenure(Arc::new(Mutex::new(asked + pace.tenure)));
                    return Ok(Self { api, place, lease: reply.value, author: author.clone(), tenure });
                }
                Err(error) if error.code() != Some(409) => return Err(Error::storage(error)),
                Ok(_) | Err(_) => wait_until_free(&api, &place, author, deadline, emit).await?,
            }
        }
    }

    pub fn tenure(&self) -> Tenure {
        self.tenure.clone()
    }

    /// Renews the Lease while `work` runs. Once it is lost, `work` is not polled again.
    pub async fn guard<T>(&self, work: impl Future<Output = T>) -> Result<T, Error> {
        let (mut kept, mut work) = (pin!(self.keep()), pin!(work));
        // The clock is read each time, since a process that was suspended may hear its sockets before its timers.
        poll_fn(|context| match kept.as_mut().poll(context) {
            Poll::Pending if self.tenure.holds() => work.as_mut().poll(context).map(Ok),
            Poll::Pending | Poll::Ready(()) => Poll::Ready(Err(Error::LockLost)),
        })
        .await
    }

    /// If this fails the Lease expires by itself.
    pub async fn release(self) {
        let deadline = *self.tenure.end();
        _ = timeout_at(deadline, self.api.delete(&self.place.scope, &self.lease, Cascade::Background)).await;
    }

    /// Ends when the Lease is lost.
    async fn keep(&self) {
        let (Place { scope, name, pace }, mut asked) = (&self.place, Instant::now());
        loop {
            sleep_until(asked + pace.renewal).await;
            asked = Instant::now();
            let deadline = *self.tenure.end();
            // With the UID, it cannot renew a successor's Lease.
            let spec = map! { "renewTime" => micro_time(&self.author) };
            let patch = map! { "metadata" => map! { "uid" => uid(&self.lease) }, "spec" => spec }.into();
            let renewal = self.api.merge(scope, name, &patch, Write::REAL);
            match timeout_at(deadline.min(asked + pace.renewal * 2), renewal).await {
                Ok(Ok(reply)) if holder(&reply.value) == holder(&self.lease) => {
                    *self.tenure.end() = asked + pace.tenure;
                }
                Err(_) if Instant::now() < deadline => {}
                _ => return,
            }
        }
    }
}

impl Tenure {
    pub fn holds(&self) -> bool {
        Instant::now() < *self.end()
    }

    fn end(&self) -> MutexGuard<'_, Instant> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Place {
    pub(crate) fn of(release: &Release) -> Self {
        Self::new(&release.namespace, format!("skeg.{}", release.name), OF_RELEASE)
    }

    fn new(namespace: &str, name: String, pace: Pace) -> Self {
        Self { scope: Scope::all(Resource::new("coordination.k8s.io", "v1", "leases"), namespace), name, pace }
    }
}

impl Pace {
    const fn new(expiry: u64, tenure: u64, renewal: u64) -> Self {
        Self {
            expiry: Duration::from_secs(expiry),
            tenure: Duration::from_secs(tenure),
            renewal: Duration::from_secs(renewal),
        }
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
    wait_until_free(api, &Place::of(release), author, crate::deadline(Instant::now(), timeout), emit).await
}

pub(crate) fn holder(lease: &Value) -> &str {
    lease["spec"]["holderIdentity"].text()
}

/// It deletes a Lease that has expired, or that this run made without hearing back in time.
async fn wait_until_free(
    api: &Api,
    Place { scope, name, pace }: &Place,
    author: &Author,
    deadline: Instant,
    emit: Emit<'_>,
) -> Result<(), Error> {
    let mut updates = api.watch(scope.with(Filter::Name(name.as_str().into())));
    let (mut lease, mut expires) = (Value::Null, deadline);
    loop {
        let seen = match timeout_at(expires.min(deadline), updates.try_next()).await {
            Ok(update) => match update.map_err(Error::storage)? {
                Some(Update::Listed(mut leases, _)) => leases.pop(),
                Some(Update::Changed(lease)) => Some(lease),
                Some(Update::Deleted(_)) | None => None,
            },
            Err(_) if expires >= deadline => return Err(Error::Locked(holder(&lease).to_owned())),
            Err(_) => return api.delete_unchanged(scope, &lease).await.map_err(Error::storage),
        };
        let Some(seen) = seen else { return Ok(()) };
        let renewed = seen["spec"]["renewTime"].text().parse::<Timestamp>();
        let is_old =
            renewed.is_ok_and(|renewed| author.now().duration_since(renewed).as_secs_f64() > CLOCK_SKEW.as_secs_f64());
        // A finalizer keeps it, so deleting it again would not help.
        if is_terminating(&seen) {
            (lease, expires) = (seen, deadline);
            continue;
        }
        if holder(&seen) == identity(author) {
            return api.delete_unchanged(scope, &seen).await.map_err(Error::storage);
        }
        if holder(&seen) != holder(&lease) {
            emit(Event::Locked { holder: holder(&seen).to_owned() });
        }
        if seen["spec"] != lease["spec"] {
            expires = Instant::now() + if is_old && lease.is_null() { EXPIRY_OF_OLD } else { pace.expiry };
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
