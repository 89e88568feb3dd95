//! Reads all that a plan is made from.

use futures::try_join;
use rustc_hash::FxHashMap;
use skeg_model::{Manifest, Value};

use super::{Goal, Request};
use crate::api::{Api, uid};
use crate::discovery::Discovery;
use crate::lock::{self, Place};
use crate::order::unknown_dependencies;
use crate::release::{Contents, Deed, Entry, Record, Standing};
use crate::survey::missing_namespaces;
use crate::{Error, Fault, History, Order, Problem, Release, Resolved, survey};

pub struct Draft {
    pub request: Request,
    pub targets: Resolved,
    pub order: Order,
    /// For each target.
    pub live: Vec<Option<Value>>,
    /// None for an unnamed run.
    pub history: Option<History>,
    pub deed: Deed,
    /// The run that has the release now. What was read may be in the middle of its changes.
    pub holder: Option<String>,
    /// A draft with problems is no ground for a plan.
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// The targets as the history will have them: with their namespaces, and without skeg's marks.
    pub(crate) own: Vec<Manifest>,
    /// For each target.
    pub(crate) known: Vec<Option<Known>>,
    /// How many objects the current revision has.
    pub(crate) own_before: usize,
    pub(crate) departure: Departure,
    /// The objects with secrets in the revision that a failure may go back to.
    pub(super) fallback_secrets: Vec<Manifest>,
    pub(crate) user: Option<String>,
}

/// What the current revision says of a target.
pub(crate) struct Known {
    pub manifest: Manifest,
    pub entry: Entry,
    /// The manifest is the same, and was the last that the release applied to this very object.
    pub is_in_force: bool,
}

/// The objects that are to go.
#[derive(Default)]
pub(crate) struct Departure {
    pub manifests: Vec<Manifest>,
    /// For each manifest.
    pub entries: Vec<Entry>,
    /// Those whose kinds are served.
    pub targets: Resolved,
    /// For each of those.
    pub live: Vec<Option<Value>>,
    /// Why some could not be read.
    pub problems: Vec<Problem>,
    pub discovery: Discovery,
}

impl Draft {
    pub async fn read(api: &Api, request: Request) -> Result<Self, Error> {
        if request.goal == Goal::Deploy && request.manifests.is_empty() {
            return Err(Error::Empty);
        }
        Self::read_with(api, request, Contents::default()).await
    }

    /// `doomed` has objects to remove, for a run that has no history to name them.
    pub(crate) async fn read_with(api: &Api, mut request: Request, mut doomed: Contents) -> Result<Self, Error> {
        let release = request.release.clone().map(|name| Release { name, namespace: request.namespace.clone() });
        // The history is read before the objects: if another run comes between, it is the history that is out of date,
        // and that is checked under the lock.
        let (discovery, mut history, (holder, user)) = try_join!(
            async { Ok(Discovery::fetch(api).await?) },
            async { Ok(if let Some(release) = &release { Some(History::read(api, release).await?) } else { None }) },
            async { if let Some(release) = &release { people(api, release).await } else { Ok((None, None)) } },
        )?;
        let deed = take_manifests(api, &mut request, &mut history).await?;
        let (mut targets, mut problems) = Resolved::new(discovery.clone(), &request.manifests, &request.namespace);
        if request.goal == Goal::Remove {
            // An object of a kind that the cluster lacks is simply not there.
            problems.retain(|problem| problem.fault != Fault::UnknownKind);
            doomed.manifests = std::mem::take(&mut targets).iter().map(crate::Target::to_manifest).collect();
            doomed.ledger = vec![Entry::default(); doomed.manifests.len()];
        }
        let (order, cycles) = Order::new(&targets);
        let (found, homeless, (last, current)) = try_join!(
            async { Ok(survey(api, &targets, release.as_ref()).await?) },
            async { Ok(missing_namespaces(api, &targets).await?) },
            async { if let Some(history) = &history { contents(api, history).await } else { Ok((doomed, None)) } },
        )?;
        problems.extend([cycles, homeless, found.problems].concat());
        // Without a release, the sources may well be a part of the whole.
        let mut warnings = Vec::new();
        (if history.is_some() { &mut problems } else { &mut warnings }).extend(unknown_dependencies(&targets));

        let own: Vec<_> = targets.iter().map(crate::Target::to_manifest).collect();
        let known = recall(&own, &found.live, current.as_ref().unwrap_or(&last), current.is_none());
        let departure = Departure::read(api, &last, &targets, discovery, release.as_ref()).await?;
        let fallback_secrets = match &history {
            Some(history) => history.fallback_secrets(api).await?,
            None => Vec::new(),
        };
        let count = own.len() + departure.manifests.len();
        if history.is_some() && count > Record::MOST_OBJECTS {
            return Err(Error::TooLarge { count, limit: Record::MOST_OBJECTS });
        }
        let (live, own_before) = (found.live, last.own);
        Ok(Self {
            request,
            targets,
            order,
            live,
            history,
            deed,
            holder,
            problems,
            warnings,
            own,
            known,
            own_before,
            departure,
            fallback_secrets,
            user,
        })
    }

    pub(crate) fn release(&self) -> Option<&Release> {
        self.history.as_ref().map(|history| &history.release)
    }
}

impl Departure {
    async fn read(
        api: &Api,
        contents: &Contents,
        staying: &Resolved,
        discovery: Discovery,
        release: Option<&Release>,
    ) -> Result<Self, Error> {
        let leaving = contents.inventory().filter(|(manifest, _)| staying.position(&manifest.object.id()).is_none());
        let (manifests, entries): (Vec<_>, _) =
            leaving.map(|(manifest, entry)| (manifest.clone(), entry.clone())).unzip();
        let targets = Resolved::stored(&discovery, &manifests);
        let found = survey(api, &targets, release).await?;
        Ok(Self { manifests, entries, targets, live: found.live, problems: found.problems, discovery })
    }
}

/// Who holds the release, and who the cluster takes us for.
async fn people(api: &Api, release: &Release) -> Result<(Option<String>, Option<String>), Error> {
    let Place { scope, name, .. } = Place::of(release);
    let (lease, user) = try_join!(api.get(&scope, &name), api.user()).map_err(Error::storage)?;
    Ok((lease.map(|lease| lock::holder(&lease).to_owned()), user))
}

/// Leaves in `request` the manifests that its goal is about. A removal that has no history to go by is unnamed.
async fn take_manifests(api: &Api, request: &mut Request, history: &mut Option<History>) -> Result<Deed, Error> {
    match (request.goal, &history) {
        (Goal::Rollback(number), Some(history)) => {
            let revision = history.destination(number)?;
            request.manifests = history.manifests_of(api, revision).await?;
            if request.manifests.is_empty() { Err(Error::Empty) } else { Ok(Deed::Rollback(revision.number)) }
        }
        (Goal::Rollback(_), None) => Err(Error::NothingEarlier),
        (Goal::Remove, Some(History { release, revisions, .. })) => {
            if !revisions.is_empty() {
                request.manifests.clear();
            } else if request.manifests.is_empty() {
                return Err(Error::NoHistory(release.clone()));
            } else {
                *history = None;
            }
            Ok(Deed::Down)
        }
        (Goal::Remove, None) => Ok(Deed::Down),
        (Goal::Deploy | Goal::Undo | Goal::Preview | Goal::Rehearse, _) => Ok(Deed::Up),
    }
}

/// Those of the last revision, and those of the current one if that is another.
async fn contents(api: &Api, history: &History) -> Result<(Contents, Option<Contents>), Error> {
    let read = async |revision| match revision {
        Some(revision) => history.contents(api, revision).await,
        None => Ok(Contents::default()),
    };
    let (last, current) = (history.revisions.last(), history.current());
    try_join!(read(last), async { if current == last { Ok(None) } else { read(current).await.map(Some) } })
}

fn recall(own: &[Manifest], live: &[Option<Value>], current: &Contents, is_last: bool) -> Vec<Option<Known>> {
    let recorded = current.manifests.iter().zip(&current.ledger).take(current.own);
    let recorded: FxHashMap<_, _> =
        recorded.map(|(manifest, entry)| (manifest.object.id(), (manifest, entry))).collect();
    let recall = |(wanted, live): (&Manifest, &Option<Value>)| {
        let &(manifest, entry) = recorded.get(&wanted.object.id())?;
        let is_same = manifest == wanted;
        let is_in_force = is_last
            && is_same
            && matches!(entry.standing, Standing::Applied | Standing::Ready)
            && live.as_ref().is_none_or(|live| entry.uid.as_deref() == Some(uid(live)));
        // Sharing the one copy saves memory.
        Some(Known { manifest: if is_same { wanted } else { manifest }.clone(), entry: entry.clone(), is_in_force })
    };
    own.iter().zip(live).map(recall).collect()
}
