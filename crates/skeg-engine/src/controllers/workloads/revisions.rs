//! The history of a StatefulSet's or DaemonSet's template, in ControllerRevisions.

use skeg_model::{Object, Str, Value, map};

use super::{count, first, number, ownership, template};
use crate::{Cluster, Entry, Kind, Refusal, Stored, WriteOptions};

/// The label by which a pod names its revision.
pub(super) const REVISION_LABEL: &str = "controller-revision-hash";

pub(super) struct History {
    /// The revision with the owner's present template.
    pub latest: Entry,
    /// The others, oldest first.
    pub older: Vec<Entry>,
}

impl History {
    /// Records the owner's template, or renumbers the revision that has it. `hash_label` is where a revision of this
    /// kind of owner keeps its hash.
    pub(super) fn update(owner: &Stored, hash_label: &str, cluster: &mut Cluster) -> Result<Self, Refusal> {
        let mut older = ownership::claim(owner, Kind::CONTROLLER_REVISION, cluster);
        older.sort_by_key(|revision| number(&revision["revision"]));
        let template = &plain(&owner["spec"]["template"]);
        let same = older.iter().rposition(|revision| template_of(revision) == *template).map(|at| older.remove(at));
        let next = older.last().map_or(0, |revision| number(&revision["revision"])) + 1;
        let renumber =
            |same: Entry| cluster.modify(&same.key, |it| it["revision"] = number(&it["revision"]).max(next).into());
        if let Some(latest) = same.and_then(renumber) {
            return Ok(Self { latest, older });
        }
        let name = |hash: &str| format!("{}-{hash}", &owner.key.name[..owner.key.name.floor_char_boundary(223)]);
        let is_free =
            |hash: &Str| cluster.store().get(&owner.key.sibling(Kind::CONTROLLER_REVISION, name(hash))).is_none();
        let hash =
            (0..i64::MAX).map(|collisions| template::hash(template, collisions)).find(is_free).unwrap_or_default();
        let (mut labels, mut patch) = (template["metadata"]["labels"].clone(), template.clone());
        labels[hash_label] = (&hash).into();
        patch["$patch"] = "replace".into();
        let metadata = map! {
            "name" => name(&hash),
            "namespace" => &owner.key.namespace,
            "labels" => labels,
            "ownerReferences" => vec![owner.as_controller()],
        };
        let data = map! { "spec" => map! { "template" => patch } };
        let revision = map! { "metadata" => metadata, "data" => data, "revision" => next };
        let latest =
            cluster.create(&Object::new("apps/v1", "ControllerRevision", revision), &WriteOptions::default())?;
        Ok(Self { latest, older })
    }

    /// Deletes the oldest revisions that are not in use, down to the owner's limit.
    pub(super) fn trim(&self, owner: &Stored, is_in_use: impl Fn(&Stored) -> bool, cluster: &mut Cluster) {
        let limit = number(&owner["spec"]["revisionHistoryLimit"]);
        if limit < 0 || count(&self.older) <= limit {
            return;
        }
        let unused: Vec<_> = self.older.iter().filter(|revision| !is_in_use(revision)).collect();
        first(&unused, count(&unused) - limit).for_each(|revision| cluster.discard(&revision.key));
    }
}

pub(super) fn template_of(revision: &Stored) -> Value {
    plain(&revision["data"]["spec"]["template"])
}

fn plain(template: &Value) -> Value {
    let mut template = template.clone();
    template.remove("$patch");
    // Servers before 1.34 wrote an empty timestamp here.
    template["metadata"].remove("creationTimestamp");
    template
}

pub(super) fn revision_of(pod: &Stored) -> &str {
    pod.labels()[REVISION_LABEL].text()
}
