//! Reads a cluster through its API, and never writes to it.

use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, PoisonError};

use futures::future::try_join_all;
use futures::try_join;
use rustc_hash::FxHashSet;
use skeg_deploy::{Api, ApiError, Selection};
use skeg_engine::KindInfo;
use skeg_model::schema::{RESOURCES, Resource};
use skeg_model::{Located, Object, ObjectId, Str, Value, references};

use super::trim::Trimmer;
use super::{Snapshot, controller};
use crate::is_workload;

/// What bears on any pod: in the whole cluster, and in the pod's namespace.
const SURROUNDINGS: [&str; 5] =
    ["Node", "PriorityClass", "RuntimeClass", "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"];
const POLICIES: [&str; 3] = ["LimitRange", "ResourceQuota", "PodDisruptionBudget"];
const STORAGE: [&str; 4] = ["StorageClass", "CSIDriver", "CSINode", "PersistentVolume"];
/// Up to this many workloads are read by name, and not with all their neighbours.
const FEW: usize = 4;
const CLAIM: &str = "PersistentVolumeClaim";
/// What bears only on the pods that name it.
const NAMED: [&str; 3] = ["ConfigMap", "Secret", "ServiceAccount"];
const WORKLOADS: [&str; 8] = [
    "Deployment",
    "StatefulSet",
    "DaemonSet",
    "ReplicaSet",
    "ControllerRevision",
    "ReplicationController",
    "Job",
    "CronJob",
];

/// How much of a cluster to read.
#[derive(Clone, Copy, Debug)]
pub enum Extent<'a> {
    Whole,
    /// What it takes to rehearse `workloads`, which are those among `objects` that change. All name their namespaces.
    For {
        objects: &'a [Object],
        workloads: &'a [&'a Object],
    },
}

struct Reader<'a> {
    api: &'a Api,
    found: Mutex<Found>,
}

#[derive(Default)]
struct Found {
    trimmer: Trimmer,
    objects: Vec<Object>,
    unread: BTreeSet<Str>,
}

impl Snapshot {
    /// A kind that skeg may not read is no error: it is listed as `unread`.
    pub async fn read(api: &Api, extent: Extent<'_>) -> Result<Self, ApiError> {
        if matches!(extent, Extent::For { workloads: [], .. }) {
            return Ok(Self::default());
        }
        let reader = Reader { api, found: Mutex::default() };
        let objects = async {
            match extent {
                Extent::Whole => reader.everything().await,
                Extent::For { objects, workloads } => reader.around(objects, workloads).await,
            }
        };
        let (custom_kinds, ()) = try_join!(custom_kinds(api), objects)?;
        let Found { mut objects, unread, .. } = std::mem::take(&mut *reader.found());
        objects.sort_by_cached_key(Object::id);
        let unread = unread.into_iter().collect();
        Ok(Self { objects, custom_kinds, unread, is_whole: true, lacks_environment: false })
    }
}

impl Reader<'_> {
    async fn everything(&self) -> Result<(), ApiError> {
        let kinds = [&["Namespace", "Pod", CLAIM][..], &SURROUNDINGS, &POLICIES, &STORAGE, &NAMED, &WORKLOADS].concat();
        self.lists(&kinds, [""]).await
    }

    async fn around(&self, objects: &[Object], changed: &[&Object]) -> Result<(), ApiError> {
        let starting: Vec<_> = changed.iter().copied().filter(|workload| wants_pods(workload)).collect();
        let homes: BTreeSet<_> = starting.iter().map(|workload| workload.namespace()).collect();
        let own = async {
            self.workloads(objects).await?;
            // The version that runs now may have to start pods too.
            let ids: FxHashSet<_> = starting.iter().map(|workload| workload.id()).collect();
            let live: Vec<_> = self
                .found()
                .objects
                .iter()
                .filter(|it| it.kind() != "Pod" && ids.contains(&it.id()))
                .cloned()
                .collect();
            let versions: Vec<_> = starting.iter().copied().chain(&live).collect();
            try_join!(self.named_by(&versions, objects), self.storage(&versions, &homes)).map(drop)
        };
        let shared = async {
            if starting.is_empty() {
                return Ok(());
            }
            let policies = self.lists(&POLICIES, homes.iter().copied());
            try_join!(self.lists(&SURROUNDINGS, [""]), policies, self.pods(objects)).map(drop)
        };
        try_join!(self.namespaces(objects), own, shared).map(drop)
    }

    /// All of them, since affinity may select any by its labels.
    async fn namespaces(&self, objects: &[Object]) -> Result<(), ApiError> {
        if self.list("Namespace", "", |_| true).await? {
            return Ok(());
        }
        // Those that cannot be seen are taken to exist, or nothing could be deployed to them.
        for name in namespaces_of(objects) {
            let metadata = skeg_model::map! { "name" => name };
            self.found().objects.push(Object::new("v1", "Namespace", skeg_model::map! { "metadata" => metadata }));
        }
        Ok(())
    }

    async fn pods(&self, objects: &[Object]) -> Result<(), ApiError> {
        if self.list("Pod", "", |_| true).await? {
            return Ok(());
        }
        self.lists(&["Pod"], namespaces_of(objects.iter().filter(|object| is_workload(object)))).await
    }

    /// Those that do not change too, or the rehearsal would create them a second time.
    async fn workloads(&self, objects: &[Object]) -> Result<(), ApiError> {
        let workloads = || objects.iter().filter(|object| is_workload(object) && object.kind() != "Pod");
        let wanted: FxHashSet<_> = workloads().map(|it| (it.namespace(), it.kind(), it.name())).collect();
        let (named, is_few): (Vec<_>, _) = (workloads().map(Object::id).collect(), wanted.len() <= FEW);
        let lists: BTreeSet<_> = (workloads())
            .flat_map(|it| {
                [Some(it.kind()).filter(|_| !is_few), history_of(it.kind())].map(|kind| Some((kind?, it.namespace())))
            })
            .flatten()
            .collect();
        let is_wanted = |object: &Object| {
            let is_owner =
                |owner: &Value| wanted.contains(&(object.namespace(), owner["kind"].text(), owner["name"].text()));
            wanted.contains(&(object.namespace(), object.kind(), object.name()))
                || controller(object).is_some_and(is_owner)
        };
        let listed = try_join_all(lists.into_iter().map(|(kind, namespace)| self.list(kind, namespace, is_wanted)));
        try_join!(listed, try_join_all(named.iter().filter(|_| is_few).map(|id| self.get(id)))).map(drop)
    }

    async fn named_by(&self, workloads: &[&Object], objects: &[Object]) -> Result<(), ApiError> {
        let deployed: FxHashSet<_> = objects.iter().map(Object::id).collect();
        let account = |workload: &Object| {
            let name = references::service_account(&Located::pod(workload)?.value["spec"]);
            Some(ObjectId::new("", "ServiceAccount", workload.namespace(), name))
        };
        let named = workloads.iter().flat_map(|workload| references::of_pods(workload));
        let named = named.filter(|reference| !reference.is_optional).map(|reference| reference.target);
        let named = named.chain(workloads.iter().filter_map(|workload| account(workload)));
        let named: BTreeSet<_> =
            named.filter(|id| NAMED.contains(&id.kind.as_str()) && !deployed.contains(id)).collect();
        try_join_all(named.iter().map(|id| self.get(id))).await.map(drop)
    }

    /// A claim is read even if it is being deployed, since its volume ties pods to a place. So are its neighbours,
    /// which count against the same quota.
    async fn storage(&self, workloads: &[&Object], homes: &BTreeSet<&str>) -> Result<(), ApiError> {
        if !workloads.iter().any(|workload| has_claims(workload)) {
            return Ok(());
        }
        self.lists(&STORAGE, [""]).await?;
        // Where a node attaches only so many volumes, those of all its pods count.
        let is_limited = |node: &Object| node["spec"]["drivers"].items().iter().any(|it| !it["allocatable"].is_null());
        let has_limits = self.found().objects.iter().any(|object| object.kind() == "CSINode" && is_limited(object));
        if has_limits && self.list(CLAIM, "", |_| true).await? {
            return Ok(());
        }
        self.lists(&[CLAIM], homes.iter().copied()).await
    }

    /// An empty namespace stands for all.
    async fn lists(&self, kinds: &[&str], namespaces: impl IntoIterator<Item = &str>) -> Result<(), ApiError> {
        let each = |namespace| kinds.iter().map(move |kind| self.list(kind, namespace, |_| true));
        try_join_all(namespaces.into_iter().flat_map(each).collect::<Vec<_>>()).await.map(drop)
    }

    /// Says whether that was allowed.
    async fn list(&self, kind: &str, namespace: &str, is_wanted: impl Fn(&Object) -> bool) -> Result<bool, ApiError> {
        let selection = if kind == "Pod" { Selection::UnendedPods } else { Selection::All };
        let keep = |object| {
            if is_wanted(&object) {
                self.found().keep(object);
            }
        };
        self.unless_forbidden(kind, self.api.each(resource(kind), namespace, selection, keep).await)
    }

    async fn get(&self, id: &ObjectId) -> Result<bool, ApiError> {
        let found = self.api.find(resource(&id.kind), &id.namespace, &id.name).await;
        self.unless_forbidden(&id.kind, found.map(|found| found.into_iter().for_each(|it| self.found().keep(it))))
    }

    fn unless_forbidden(&self, kind: &str, result: Result<(), ApiError>) -> Result<bool, ApiError> {
        match result {
            Err(error) if error.code() == Some(403) => {
                self.found().unread.insert(kind.into());
                Ok(false)
            }
            other => other.map(|()| true),
        }
    }

    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Found {
    fn keep(&mut self, object: Object) {
        self.objects.extend(self.trimmer.served(object));
    }
}

async fn custom_kinds(api: &Api) -> Result<Vec<KindInfo>, ApiError> {
    let served = api.kinds().await?.into_iter().filter(|it| Resource::versions(&it.group, &it.kind).is_empty());
    let infos = served.map(|it| KindInfo {
        group: it.group,
        kind: it.kind,
        plural: it.plural,
        namespaced: it.namespaced,
        versions: it.versions,
        has_status: false,
        has_scale: false,
    });
    Ok(infos.collect())
}

fn resource(kind: &str) -> &'static Resource {
    RESOURCES.iter().rfind(|resource| resource.kind == kind).expect("only built-in kinds are read")
}

fn namespaces_of<'a>(objects: impl IntoIterator<Item = &'a Object>) -> BTreeSet<&'a str> {
    objects.into_iter().map(Object::namespace).filter(|namespace| !namespace.is_empty()).collect()
}

fn history_of(kind: &str) -> Option<&'static str> {
    match kind {
        "Deployment" => Some("ReplicaSet"),
        "StatefulSet" | "DaemonSet" => Some("ControllerRevision"),
        _ => None,
    }
}

/// Whether deploying it may start a pod.
fn wants_pods(workload: &Object) -> bool {
    let spec = &workload["spec"];
    let is_zero = |field: &str| spec[field].as_int() == Some(0);
    !(workload.kind() == "CronJob" || is_zero("replicas") || is_zero("parallelism") || spec["suspend"].is_true())
}

fn has_claims(workload: &Object) -> bool {
    let is_claim = |volume: &Value| ["persistentVolumeClaim", "ephemeral"].iter().any(|key| volume.get(key).is_some());
    !workload["spec"]["volumeClaimTemplates"].items().is_empty()
        || Located::pod(workload).is_some_and(|pod| pod["spec"]["volumes"].items().iter().any(is_claim))
}
