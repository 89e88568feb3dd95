//! Runs of the deployer against a clone of the staged cluster.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use rayon::prelude::*;
use skeg_api::{Server, Settings};
use skeg_deploy::{Api, Consent, Draft, Event, Fault, Goal, Problem, Readiness, Request};
use skeg_engine::{Cluster, Key, Kind, Simulation, TieBreak};
use skeg_model::{Manifest, ObjectId};

use crate::stage::{Stage, key_of};
use crate::tracker::{Tracker, pods_of};
use crate::{Course, Error, Mishap, NodeFill, Options, is_workload};

/// Longer than any pause of the deployer.
const QUIET: Duration = Duration::from_mins(1);
const LONGEST_DEPLOY: Duration = Duration::from_hours(30 * 24);
const ZONE: &str = "topology.kubernetes.io/zone";
/// Further trials may together cost about this many changes to objects, within the bounds below.
const WORK: usize = 60_000;
const FEWEST_RETRIALS: usize = 2;
const MOST_RETRIALS: usize = 24;

/// The first trial, and those that break ties in other ways, if that could matter.
pub(crate) struct Trials(pub Vec<Trial>);

pub(crate) struct Trial {
    /// The settled cluster that it started from.
    pub before: Simulation,
    pub after: Simulation,
    /// By the position of the manifest.
    pub workloads: BTreeMap<usize, Attempt>,
    pub refusals: Vec<Problem>,
    pub nodes: Vec<NodeFill>,
    pub preempted: Vec<ObjectId>,
    changes: usize,
    met_shortage: bool,
}

/// How one workload fared in one trial.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attempt {
    pub completes: bool,
    pub is_changed: bool,
    /// The deployer got as far as sending it.
    pub was_reached: bool,
    pub course: Course,
    /// What the deployer would report at the end.
    pub problems: Vec<Problem>,
    pub progress: String,
    /// Why the scheduler refuses one of its pods at the end, of whichever revision.
    pub unplaced: Option<String>,
    /// It passed its progress deadline on the way, held up by this refusal if that is not empty.
    pub overdue: Option<String>,
}

impl Attempt {
    /// `up` gives up on a Deployment at its progress deadline, even one that would get there in the end.
    pub(crate) fn succeeds(&self) -> bool {
        self.completes && self.overdue.is_none()
    }
}

impl Trials {
    pub(crate) fn run(stage: &Stage, options: &Options) -> Result<Self, Error> {
        let run = |number: usize| {
            let mut simulation = stage.simulation.clone();
            simulation.engine.cluster.reseed(number as u64);
            let extreme = number.checked_sub(1).and_then(|at| TieBreak::EXTREMES.get(at));
            simulation.engine.set_tie_break(extreme.copied().unwrap_or_default());
            let mut changes = 0;
            stage.settle(&mut simulation, &mut |_, _| changes += 1)?;
            Trial::run(simulation, &stage.manifests, options)
                .map(|trial| Trial { changes: trial.changes + changes, ..trial })
        };
        let first = run(0)?;
        let retrials = if first.hangs_on_chance(stage) {
            (WORK / first.changes.max(1)).clamp(FEWEST_RETRIALS, MOST_RETRIALS)
        } else {
            0
        };
        let others: Result<Vec<_>, _> = (1..=retrials).into_par_iter().map(run).collect();
        Ok(Self(std::iter::once(first).chain(others?).collect()))
    }
}

impl Trial {
    pub(crate) fn run(before: Simulation, manifests: &[Manifest], options: &Options) -> Result<Self, Error> {
        let mut simulation = before.clone();
        for glob in &options.never_ready {
            let behaviour = simulation.behaviour.with_fault(glob, skeg_engine::Fault::NeverReady);
            simulation.behaviour =
                behaviour.map_err(|error| Error::BadGlob { glob: glob.clone(), cause: error.kind().to_string() })?;
        }
        let cluster = &before.engine.cluster;
        let workloads = manifests.iter().enumerate().filter(|(_, manifest)| is_workload(&manifest.object));
        let keys: BTreeMap<_, _> =
            workloads.filter_map(|(at, manifest)| Some((at, key_of(manifest, cluster)?))).collect();
        let tracker = Tracker::new(keys.values().cloned(), cluster);
        options.mishaps.iter().try_for_each(|mishap| strike(mishap, &mut simulation))?;

        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build()?;
        let (after, mut tracker, mut deployed) = runtime.block_on(async {
            let server =
                Server::new(simulation, Settings { skip_intermediate_versions: true, ..Settings::default() }, tracker);
            let deployed = deploy(&server, manifests, &options.namespace).await?;
            let (after, tracker) = server.finish().expect("only this trial has the server");
            Ok::<_, Error>((after, tracker, deployed))
        })?;
        let mut workloads = BTreeMap::new();
        for (position, key) in keys {
            let spec =
                |simulation: &Simulation| simulation.engine.cluster.store().get(&key).map(|it| it["spec"].clone());
            let mut attempt = deployed.attempts.remove(&position).unwrap_or_default();
            attempt.is_changed = spec(&before).is_none() || spec(&before) != spec(&after) || !attempt.was_reached;
            attempt.overdue = tracker.take_overdue(&key);
            attempt.course = tracker.take_course(&key, &after.engine.cluster);
            attempt.unplaced = unplaced(&key, &after.engine.cluster);
            workloads.insert(position, attempt);
        }
        tracker.add_initial_load(cluster);
        let (changes, met_shortage) = (tracker.changes, tracker.met_shortage);
        let (nodes, preempted) = tracker.finish();
        Ok(Self { before, after, workloads, refusals: deployed.refusals, nodes, preempted, changes, met_shortage })
    }

    /// Where every pod fits with room to spare, and none cares where the others are, no choice of node can matter.
    fn hangs_on_chance(&self, stage: &Stage) -> bool {
        let is_tight =
            self.nodes.iter().flat_map(|node| node.resources.values()).any(|fill| fill.peak > fill.allocatable / 2);
        let templates = stage.manifests.iter().filter_map(|it| Some(it.object.at(&it.object.pod_template_path()?)));
        let cares = |spec: &skeg_model::Value| {
            let ports = spec["containers"].items().iter().flat_map(|container| container["ports"].items());
            ["affinity", "topologySpreadConstraints", "hostNetwork"].iter().any(|&field| !spec[field].is_null())
                || ports.into_iter().any(|port| !port["hostPort"].is_null())
                || spec["volumes"].items().iter().any(|volume| !volume["persistentVolumeClaim"].is_null())
        };
        let has_choice = self.after.engine.cluster.store().all(Kind::NODE).nth(1).is_some();
        has_choice && (is_tight || self.met_shortage || templates.into_iter().any(|template| cares(&template["spec"])))
    }
}

#[derive(Default)]
struct Deployed {
    attempts: BTreeMap<usize, Attempt>,
    refusals: Vec<Problem>,
}

/// Deploys, lets the cluster come to rest, and asks the deployer how things stand.
async fn deploy(server: &Server<Tracker>, manifests: &[Manifest], namespace: &str) -> Result<Deployed, Error> {
    let api = Api::new(kube::Client::new(server.clone(), namespace));
    // Conflicts are the real server's to find.
    let consent = Consent { force_conflicts: true, adopt: true, delete_data: true, ..Consent::default() };
    let (manifests, namespace) = (manifests.to_vec(), namespace.into());
    let request = Request { goal: Goal::Rehearse, manifests, namespace, release: None, consent };
    let mut draft = Draft::read(&api, request).await?;
    let mut refusals = std::mem::take(&mut draft.problems);
    refusals.retain(|problem| match problem.fault {
        // A cluster file need not know the kinds that an operator brings, and none of them makes pods here.
        Fault::UnknownKind => is_workload(&draft.request.manifests[problem.manifest].object),
        // The server says that of each object, when its turn comes.
        Fault::MissingNamespace => false,
        _ => true,
    });
    let Draft { targets, order, live, .. } = draft.plan(&api).await?.draft;
    let mut applied = BTreeSet::new();
    let mut emit = |event| match event {
        Event::Applied { manifest, .. } => _ = applied.insert(manifest),
        Event::Failed(problem) if !applied.contains(&problem.manifest) => refusals.push(problem),
        _ => {}
    };
    let options = skeg_deploy::Options { timeout: LONGEST_DEPLOY, settle: Duration::ZERO, waits: true };
    tokio::select! {
        biased;
        outcome = skeg_deploy::up(&api, &targets, &order, &live, &options, &mut emit) => drop(outcome?),
        () = server.idle(QUIET) => {}
        never = server.drive() => never,
    }
    tokio::select! {
        biased;
        _ = tokio::time::timeout(LONGEST_DEPLOY, server.idle(Duration::ZERO)) => {}
        never = server.drive() => never,
    }

    let live = skeg_deploy::survey(&api, &targets, None).await?.live;
    let status = skeg_deploy::status(&api, &targets, &live).await?;
    let mut attempts = BTreeMap::new();
    for (target, readiness) in targets.iter().zip(status.readiness).filter(|(target, _)| is_workload(&target.object)) {
        let was_reached = applied.contains(&target.manifest);
        let attempt = Attempt {
            completes: was_reached && readiness == Some(Readiness::Ready),
            was_reached,
            progress: match readiness {
                Some(Readiness::Waiting(progress) | Readiness::Failed(progress)) => progress,
                _ => String::new(),
            },
            ..Attempt::default()
        };
        attempts.insert(target.manifest, attempt);
    }
    for problem in refusals.iter().cloned().chain(status.problems) {
        attempts.entry(problem.manifest).or_default().problems.push(problem);
    }
    Ok(Deployed { attempts, refusals })
}

fn unplaced(workload: &Key, cluster: &Cluster) -> Option<String> {
    let pods = pods_of(cluster.store().get(workload)?, cluster);
    let mut conditions = pods.iter().flat_map(|pod| pod["status"]["conditions"].items());
    let refusal = conditions.find(|condition| condition["reason"] == "Unschedulable")?["message"].text();
    refusal.split(". ").next().map(str::to_owned)
}

fn strike(mishap: &Mishap, simulation: &mut Simulation) -> Result<(), Error> {
    let (what, name) = match mishap {
        Mishap::LoseNode(name) | Mishap::DrainNode(name) => ("node", name),
        Mishap::LoseZone(name) => ("zone", name),
    };
    let nodes: Vec<_> = simulation.engine.cluster.store().all(Kind::NODE).cloned().collect();
    let label = |node: &skeg_engine::Entry| {
        if what == "node" { node.name().to_owned() } else { node.labels()[ZONE].text().to_owned() }
    };
    let struck: Vec<_> = nodes.iter().filter(|node| label(node) == *name).collect();
    if struck.is_empty() {
        let known: BTreeSet<_> = nodes.iter().map(label).filter(|label| !label.is_empty()).collect();
        return Err(Error::NoSuch { what, name: name.clone(), known: known.into_iter().collect() });
    }
    for node in struck {
        let done = if matches!(mishap, Mishap::DrainNode(_)) {
            simulation.drain_node(node.name())
        } else {
            simulation.lose_node(node.name())
        };
        done.map_err(|refusal| Error::BadObject { object: node.id().to_string(), cause: refusal.message })?;
    }
    Ok(())
}
