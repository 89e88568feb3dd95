//! Finds what is wrong with a bundle, offline. Knows nothing of the language that it was written in.

mod api;
pub mod catalogue;
mod index;
mod metadata;
mod policy;
mod rules;
mod unknown;

use rayon::prelude::*;
use skeg_diagnostic::Finding;
use skeg_model::{Object, ObjectId};
use skeg_source::Loaded;

use crate::index::Index;
pub use crate::metadata::unreadable_metadata;
use crate::policy::Policy;

/// With fewer objects, starting threads costs more than it saves.
const PARALLEL_OBJECTS: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Definitions of custom resources, besides those in the bundle.
    pub crds: &'a [Object],
    /// Where the objects that name no namespace go, if that is known.
    pub namespace: Option<&'a str>,
}

/// A finding, with what it takes to ask a cluster for a second opinion.
#[derive(Clone, Debug)]
pub struct Concern {
    pub finding: Finding,
    /// The object that it is about.
    pub manifest: Option<usize>,
    /// The finding is void if this exists.
    pub lacks: Option<ObjectId>,
}

/// What is wrong with the objects, in their order. The findings of loading are not repeated.
pub fn check(loaded: &Loaded, options: Options<'_>) -> Vec<Concern> {
    let bundle = &loaded.bundle;
    let policy = Policy(loaded);
    let survey = || (Index::new(loaded, options.namespace), policy.faults());
    let admit_all = || {
        let schemas = api::Schemas::new(bundle, options.crds);
        for_each(bundle.manifests.len(), |manifest| {
            let findings = api::findings(&schemas, bundle, manifest).into_iter();
            let standing = findings.filter_map(|finding| policy.apply(manifest, finding));
            standing.map(|finding| Concern { finding, manifest: Some(manifest), lacks: None }).collect()
        })
    };
    let ((mut index, faults), admitted) = if bundle.manifests.len() < PARALLEL_OBJECTS {
        (survey(), admit_all())
    } else {
        rayon::join(survey, admit_all)
    };
    let refused = admitted.iter().filter(|it| it.finding.is_error() && it.finding.rule.starts_with("api/"));
    refused.filter_map(|concern| concern.manifest).for_each(|manifest| index.mark_refused(manifest));
    let unsettled = (0..bundle.manifests.len()).filter(|&manifest| bundle.unknowns.is_unsettled(manifest));
    unsettled.for_each(|manifest| index.mark_refused(manifest));
    let advised = for_each(bundle.manifests.len(), |manifest| rules::concerns(&index, &policy, manifest));

    let faults = faults.into_iter().map(|finding| Concern { finding, manifest: None, lacks: None });
    let mut concerns: Vec<_> = faults.chain(admitted).chain(advised).collect();
    concerns.sort_by_key(|concern| (concern.manifest, concern.finding.span));
    concerns
}

fn for_each<T: Send>(objects: usize, work: impl Fn(usize) -> Vec<T> + Send + Sync) -> Vec<T> {
    if objects < PARALLEL_OBJECTS {
        (0..objects).flat_map(work).collect()
    } else {
        (0..objects).into_par_iter().flat_map_iter(work).collect()
    }
}
