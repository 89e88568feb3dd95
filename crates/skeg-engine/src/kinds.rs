//! The kinds that a cluster serves, each known by a small number.

use rustc_hash::FxHashMap;
use skeg_model::schema::RESOURCES;
use skeg_model::{Object, Str};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Kind(usize);

#[derive(Clone, Debug)]
pub struct KindInfo {
    pub group: Str,
    pub kind: Str,
    pub plural: Str,
    pub namespaced: bool,
    /// The served versions, the preferred one first.
    pub versions: Vec<Str>,
    pub has_status: bool,
    pub has_scale: bool,
}

#[derive(Clone, Debug)]
pub struct Kinds {
    infos: Vec<KindInfo>,
    /// Nearly every kind's name is in one group only.
    by_name: FxHashMap<Str, Vec<Kind>>,
}

/// A constant for each kind that the engine acts on.
macro_rules! known {
    ($($constant:ident = $group:literal $kind:literal,)*) => {
        impl Kind {
            $(pub const $constant: Self = Self::built_in($group, $kind);)*
        }
    };
}

known! {
    API_SERVICE = "apiregistration.k8s.io" "APIService",
    AUTOSCALER = "autoscaling" "HorizontalPodAutoscaler",
    CLAIM = "" "PersistentVolumeClaim",
    CLUSTER_ROLE = "rbac.authorization.k8s.io" "ClusterRole",
    CLUSTER_ROLE_BINDING = "rbac.authorization.k8s.io" "ClusterRoleBinding",
    CONFIG_MAP = "" "ConfigMap",
    CONTROLLER_REVISION = "apps" "ControllerRevision",
    CRD = "apiextensions.k8s.io" "CustomResourceDefinition",
    CRON_JOB = "batch" "CronJob",
    CSI_DRIVER = "storage.k8s.io" "CSIDriver",
    CSI_NODE = "storage.k8s.io" "CSINode",
    DAEMON_SET = "apps" "DaemonSet",
    DEPLOYMENT = "apps" "Deployment",
    DISRUPTION_BUDGET = "policy" "PodDisruptionBudget",
    ENDPOINTS = "" "Endpoints",
    ENDPOINT_SLICE = "discovery.k8s.io" "EndpointSlice",
    EVENT = "" "Event",
    JOB = "batch" "Job",
    LIMIT_RANGE = "" "LimitRange",
    MUTATING_WEBHOOKS = "admissionregistration.k8s.io" "MutatingWebhookConfiguration",
    NAMESPACE = "" "Namespace",
    NODE = "" "Node",
    POD = "" "Pod",
    PRIORITY_CLASS = "scheduling.k8s.io" "PriorityClass",
    QUOTA = "" "ResourceQuota",
    REPLICA_SET = "apps" "ReplicaSet",
    REPLICATION_CONTROLLER = "" "ReplicationController",
    ROLE = "rbac.authorization.k8s.io" "Role",
    ROLE_BINDING = "rbac.authorization.k8s.io" "RoleBinding",
    RUNTIME_CLASS = "node.k8s.io" "RuntimeClass",
    SECRET = "" "Secret",
    SERVICE = "" "Service",
    SERVICE_ACCOUNT = "" "ServiceAccount",
    STATEFUL_SET = "apps" "StatefulSet",
    STORAGE_CLASS = "storage.k8s.io" "StorageClass",
    VALIDATING_WEBHOOKS = "admissionregistration.k8s.io" "ValidatingWebhookConfiguration",
    VOLUME = "" "PersistentVolume",
}

impl Kind {
    /// A built-in kind's number is the position of its first version among the resources.
    const fn built_in(group: &str, kind: &str) -> Self {
        let mut at = 0;
        while !(RESOURCES[at].group.eq_ignore_ascii_case(group) && RESOURCES[at].kind.eq_ignore_ascii_case(kind)) {
            at += 1;
        }
        Self(at)
    }

    pub fn is_custom(self) -> bool {
        self.0 >= RESOURCES.len()
    }

    pub(crate) fn index(self) -> usize {
        self.0
    }
}

impl Kinds {
    pub fn find(&self, group: &str, kind: &str) -> Option<Kind> {
        self.by_name.get(kind)?.iter().copied().find(|&known| self[known].group == group)
    }

    pub fn of(&self, object: &Object) -> Option<Kind> {
        self.find(object.group(), object.kind())
    }

    /// The kinds that are served.
    pub fn iter(&self) -> impl Iterator<Item = (Kind, &KindInfo)> {
        self.infos.iter().enumerate().map(|(at, info)| (Kind(at), info)).filter(|(_, info)| !info.versions.is_empty())
    }

    /// Adds a kind, or changes it. One with no versions is no longer served.
    pub(crate) fn define(&mut self, info: KindInfo) -> Kind {
        if let Some(kind) = self.find(&info.group, &info.kind) {
            self.infos[kind.0] = info;
            return kind;
        }
        let kind = Kind(self.infos.len());
        self.by_name.entry(info.kind.clone()).or_default().push(kind);
        self.infos.push(info);
        kind
    }
}

/// The built-in kinds.
impl Default for Kinds {
    fn default() -> Self {
        let mut kinds = Self { infos: Vec::new(), by_name: FxHashMap::default() };
        for versions in RESOURCES.chunk_by(|a, b| (a.kind, a.group) == (b.kind, b.group)) {
            let info = KindInfo {
                group: versions[0].group.into(),
                kind: versions[0].kind.into(),
                plural: versions[0].plural.into(),
                namespaced: versions[0].namespaced,
                versions: versions.iter().rev().map(|resource| resource.version.into()).collect(),
                has_status: versions[0].has_status,
                has_scale: versions[0].has_scale,
            };
            kinds.define(info.clone());
            // The numbers of a kind's later versions stay unused.
            kinds.infos.extend(versions[1..].iter().map(|_| KindInfo { versions: Vec::new(), ..info.clone() }));
        }
        kinds
    }
}

impl std::ops::Index<Kind> for Kinds {
    type Output = KindInfo;

    fn index(&self, kind: Kind) -> &KindInfo {
        &self.infos[kind.0]
    }
}

impl KindInfo {
    /// As the server's messages name it: `deployments.apps`.
    pub fn resource(&self) -> String {
        if self.group.is_empty() { self.plural.to_string() } else { format!("{}.{}", self.plural, self.group) }
    }
}

/// Orders versions as Kubernetes prefers them: stable over beta over alpha, and then the higher numbers.
pub fn version_rank(version: &str) -> Option<(usize, u32, u32)> {
    let numbers = version.strip_prefix('v')?;
    let mut stages = ["alpha", "beta"].into_iter().enumerate();
    let unstable = stages.find_map(|(stage, word)| Some((stage, numbers.split_once(word)?)));
    let (stage, (major, minor)) = unstable.unwrap_or((2, (numbers, "0")));
    Some((stage, major.parse().ok()?, minor.parse().ok()?))
}
