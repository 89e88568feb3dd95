//! Runs the real deployer against a simulated copy of a cluster, in virtual time, and says how each rollout ends.
//!
//! A [`Snapshot`] is staged in the engine. Each trial deploys to a clone of it, and breaks the scheduler's ties in its
//! own way. Trials that agree give a verdict, which what the engine does not model can only lower.

mod doubts;
mod remedy;
mod report;
mod size;
mod snapshot;
mod stage;
mod tracker;
mod trial;
mod verdict;

use std::panic::{AssertUnwindSafe, catch_unwind};

use skeg_deploy::ApiError;
use skeg_engine::Simulation;
use skeg_model::{Manifest, Object};

pub use crate::report::{Cause, Course, Fill, NodeFill, Outcome, PodSpan, Remedy, Report, Workload, roughly};
pub use crate::snapshot::{Extent, Snapshot};
use crate::stage::Stage;
use crate::trial::Trials;

#[derive(Clone, Debug)]
pub struct Options {
    /// For objects that name none.
    pub namespace: String,
    /// Globs of images whose containers never turn ready.
    pub never_ready: Vec<String>,
    /// These strike as the deploy begins.
    pub mishaps: Vec<Mishap>,
    /// No autoscaler adds nodes.
    pub is_fixed: bool,
}

#[derive(Clone, Debug)]
pub enum Mishap {
    LoseNode(String),
    DrainNode(String),
    LoseZone(String),
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("`{glob}` is not a pattern: {cause}")]
    BadGlob { glob: String, cause: String },
    #[error("the cluster has no {what} `{name}`")]
    NoSuch { what: &'static str, name: String, known: Vec<String> },
    #[error("no node can be struck, since skeg may not list them")]
    NodesUnread,
    #[error("the cluster cannot hold {object}: {cause}")]
    BadObject { object: String, cause: String },
    #[error("{pods} pods are asked for, the most by {largest}, and a rehearsal makes at most {}", size::MOST_PODS)]
    TooLarge { pods: i64, largest: String },
    #[error("the simulated cluster failed: {0}")]
    Api(#[from] ApiError),
    #[error("the simulated deploy failed: {0}")]
    Deploy(#[from] skeg_deploy::Error),
    #[error("cannot start the simulation: {0}")]
    Runtime(#[from] std::io::Error),
    #[error("the simulation crashed")]
    Crashed,
}

/// The same input gives the same report.
pub fn rehearse(snapshot: Snapshot, manifests: &[Manifest], options: &Options) -> Result<Report, Error> {
    size::check(&snapshot.objects, manifests.iter().map(|manifest| &manifest.object))?;
    if !options.mishaps.is_empty() && snapshot.unread.iter().any(|kind| kind == "Node") {
        return Err(Error::NodesUnread);
    }
    isolated(|| {
        let stage = Stage::set(snapshot, manifests, options);
        let trials = Trials::run(&stage, options)?;
        verdict::judge(&stage, trials, options)
    })
}

/// Fills an empty cluster that is to be served, and leaves its clock alone. It gets only the kinds that have a CRD.
pub fn furnish(simulation: Simulation, mut snapshot: Snapshot) -> Result<Simulation, Error> {
    size::check(&snapshot.objects, std::iter::empty())?;
    snapshot.custom_kinds.clear();
    snapshot.objects.sort_by_key(|object| object.kind() != "CustomResourceDefinition");
    let options = Options { namespace: "default".into(), never_ready: Vec::new(), mishaps: Vec::new(), is_fixed: true };
    let stage = Stage::set_on(simulation, snapshot, &[], &options);
    let mut simulation = stage.simulation.clone();
    stage.create_typed(&mut simulation, &mut |_, _| ()).map(|()| simulation)
}

/// A trial blocks on a runtime of its own, which it may not do on a thread that is running the caller's. And a fault in
/// the simulation must not keep anyone from deploying.
fn isolated<T: Send>(simulate: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(|| rayon::scope(|_| simulate()))).unwrap_or(Err(Error::Crashed))
}

/// Whether a rehearsal gives a verdict on it.
pub fn is_workload(object: &Object) -> bool {
    object.pod_template_path().is_some() && object.kind() != "PodTemplate"
}

impl Error {
    pub fn help(&self) -> Option<String> {
        const LISTED: usize = 12;
        match self {
            Self::NoSuch { known, .. } if !known.is_empty() => {
                let more = if known.len() > LISTED { ", ..." } else { "" };
                Some(format!("it has: {}{more}", known[..known.len().min(LISTED)].join(", ")))
            }
            Self::BadObject { .. } => Some("correct it in the cluster file, or take it out".to_owned()),
            Self::TooLarge { .. } => Some("look at its `replicas` or `completions`, or rehearse a part".to_owned()),
            Self::Crashed => Some("this is a fault in skeg: please report it, with the lines above".to_owned()),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::{Error, isolated};

    #[test]
    fn a_panic_in_any_trial_is_an_error() {
        let trials = || {
            (0..8).into_par_iter().for_each(|trial| assert_ne!(trial, 5));
            Ok(())
        };
        assert!(matches!(isolated(trials), Err(Error::Crashed)));
    }
}
