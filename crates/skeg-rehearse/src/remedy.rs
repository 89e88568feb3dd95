//! Looks for the least change with which a stalled rollout completes. Each candidate is rehearsed, from the start of
//! every trial.

use std::collections::BTreeSet;

use rayon::prelude::*;
use skeg_engine::{Cluster, Kind, WriteOptions};
use skeg_model::{Manifest, Object, Quantity, Value, map, references, scaled};

use crate::stage::{Stage, placeholder};
use crate::trial::Trial;
use crate::{Course, Error, Options, Remedy, Workload, roughly};

struct Candidate {
    /// The subject of "... completes".
    change: String,
    edit: Edit,
}

enum Edit {
    /// Sets a field of the workload's spec.
    Spec(&'static str, Value),
    /// Makes these objects so, in the bundle if they are in it, and otherwise in the cluster.
    Provide(Vec<Object>),
}

pub(crate) fn find(
    workload: &Workload,
    stage: &Stage,
    trials: &[Trial],
    options: &Options,
) -> Result<Option<Remedy>, Error> {
    let position = workload.manifest;
    let Some(stalled) = trials.iter().find(|trial| !trial.workloads[&position].succeeds()) else { return Ok(None) };
    let (object, cluster) = (&stage.manifests[position].object, &stalled.after.engine.cluster);
    let reason = workload.reason().unwrap_or_default();
    let lacks_room =
        ["cannot be scheduled", "exceeded quota", "Multi-Attach"].iter().any(|phrase| reason.contains(phrase));
    let for_room = (strategies(object, &workload.course).into_iter())
        .chain(larger_quotas(object, &workload.course, &reason, cluster))
        .chain(fewer_replicas(object, &workload.course))
        .chain(another_node(object, cluster).filter(|_| reason.contains("cannot be scheduled")));
    for candidate in missing_objects(object, cluster).into_iter().chain(for_room.filter(|_| lacks_room)) {
        let attempt = |trial: &Trial| {
            let (mut simulation, mut manifests) = (trial.before.clone(), stage.manifests.clone());
            candidate.edit.make(position, &mut manifests, &mut simulation.engine.cluster);
            let mut retrial = Trial::run(simulation, &manifests, options)?;
            let harms = retrial.workloads.iter().any(|(at, now)| !now.completes && trial.workloads[at].completes);
            Ok(retrial.workloads.remove(&position).filter(|it| it.succeeds() && !harms).map(|it| it.course))
        };
        if attempt(stalled)?.is_none() {
            continue;
        }
        let courses = trials.par_iter().map(attempt).collect::<Result<Option<Vec<_>>, Error>>()?;
        if let Some(worst) =
            courses.into_iter().flatten().max_by_key(|it| (it.outage, std::cmp::Reverse(it.min_available)))
        {
            return Ok(Some(Remedy {
                text: format!("{} completes{}", candidate.change, cost(&worst)),
                change: candidate.change,
            }));
        }
    }
    Ok(None)
}

impl Edit {
    fn make(&self, workload: usize, manifests: &mut [Manifest], cluster: &mut Cluster) {
        match self {
            Self::Spec(field, value) => manifests[workload].object["spec"][*field] = value.clone(),
            Self::Provide(objects) => {
                for object in objects {
                    let Ok(key) = cluster.key_of(object) else { continue };
                    if let Some(manifest) = manifests.iter_mut().find(|manifest| manifest.object.id() == object.id()) {
                        manifest.object["spec"] = object["spec"].clone();
                    } else if cluster.modify(&key, |live| live["spec"] = object["spec"].clone()).is_none()
                        && cluster.create(object, &WriteOptions::default()).is_err()
                    {
                        // Its namespace may be one that the deploy creates.
                        _ = cluster.restore(object.clone());
                    }
                }
            }
        }
    }
}

/// Ways to make room by stopping old pods first, the gentlest first.
fn strategies(object: &Object, course: &Course) -> Vec<Candidate> {
    let field = match object.kind() {
        "Deployment" if course.available_before > 0 => "strategy",
        "DaemonSet" => "updateStrategy",
        _ => return Vec::new(),
    };
    let written = &object["spec"][field]["rollingUpdate"];
    let candidate =
        |change: &str, strategy| Candidate { change: change.to_owned(), edit: Edit::Spec(field, Value::Map(strategy)) };
    let rolling = |surge: Value| {
        map! { "type" => "RollingUpdate", "rollingUpdate" => map! { "maxSurge" => surge, "maxUnavailable" => 1 } }
    };
    let mut candidates = vec![candidate("`maxSurge: 0` with `maxUnavailable: 1`", rolling(0.into()))];
    if field == "strategy" {
        let replicas = object["spec"]["replicas"].as_int().unwrap_or(1);
        if scaled(&written["maxUnavailable"], replicas, false) == 0 {
            let surge = written.get("maxSurge").cloned().unwrap_or("25%".into());
            candidates.insert(0, candidate("`maxUnavailable: 1`", rolling(surge)));
        }
        candidates.push(candidate("`strategy: {type: Recreate}`", map! { "type" => "Recreate" }));
    }
    candidates
}

/// Room in the quota for one more pod, for those that are missing, and then for all of them twice over.
fn larger_quotas(object: &Object, course: &Course, reason: &str, cluster: &Cluster) -> Vec<Candidate> {
    let namespace = object.namespace().into();
    let mut quotas = cluster.store().in_namespace(Kind::QUOTA, &namespace);
    let Some(quota) = quotas.find(|quota| reason.contains(&format!("exceeded quota: {},", quota.name()))) else {
        return Vec::new();
    };
    let requested = reason.split("requested: ").nth(1).and_then(|rest| rest.split(", used").next()).unwrap_or_default();
    let replicas = object["spec"]["replicas"].as_int().unwrap_or(1);
    let raise = |pods: i64| {
        let (mut raised, mut figures) = (quota.object.clone(), Vec::new());
        for (name, amount) in requested.split(',').filter_map(|pair| pair.split_once('=')) {
            let (limit, amount) = (Quantity::of(&raised["spec"]["hard"][name])?, amount.parse::<Quantity>().ok()?);
            let limit = limit + amount.with_millis(amount.millis().saturating_mul(pods));
            raised["spec"]["hard"][name] = limit.into();
            figures.push(format!("`{name}: {limit}`"));
        }
        Some(Candidate {
            change: format!("{} in {}", figures.join(" and "), quota.id()),
            edit: Edit::Provide(vec![raised]),
        })
    };
    let missing = replicas - i64::try_from(course.available).unwrap_or(0);
    let steps = BTreeSet::from([1, missing, missing + 1, replicas].map(|pods| pods.clamp(1, replicas.max(1))));
    steps.into_iter().filter_map(raise).collect()
}

fn fewer_replicas(object: &Object, course: &Course) -> Vec<Candidate> {
    let wanted = object["spec"]["replicas"].as_int().unwrap_or(0);
    let fitting = i64::try_from(course.available).unwrap_or(0).min(wanted - 1);
    let candidate = |replicas| Candidate {
        change: format!("`replicas: {replicas}`"),
        edit: Edit::Spec("replicas", Value::Int(replicas)),
    };
    [fitting, fitting - 1].into_iter().filter(|replicas| *replicas > 0).map(candidate).collect()
}

fn another_node(object: &Object, cluster: &Cluster) -> Option<Candidate> {
    let spec = &object.at(&object.pod_template_path()?)["spec"];
    let model = cluster
        .store()
        .all(Kind::NODE)
        .find(|node| skeg_engine::placement::matches_node(spec, node) && node["spec"]["taints"].is_null());
    let model = model.filter(|_| object.kind() != "DaemonSet")?;
    let name = format!("{}-added", model.name());
    let mut node = model.object.clone();
    node["metadata"] = map! { "name" => name.as_str(), "labels" => model.labels().clone() }.into();
    node["metadata"]["labels"]["kubernetes.io/hostname"] = name.into();
    Some(Candidate { change: format!("one more node like {}", model.name()), edit: Edit::Provide(vec![node]) })
}

fn missing_objects(object: &Object, cluster: &Cluster) -> Option<Candidate> {
    let mut missing: Vec<Object> = Vec::new();
    for reference in references::of_pods(object).into_iter().filter(|reference| !reference.is_optional) {
        let kind = cluster.kinds().find(&reference.target.group, &reference.target.kind)?;
        let key = skeg_engine::Key::new(kind, object.namespace(), reference.target.name.clone());
        if !matches!(kind, Kind::CLAIM | Kind::CONFIG_MAP | Kind::SECRET | Kind::SERVICE_ACCOUNT)
            || cluster.get(&key).is_ok()
        {
            continue;
        }
        let blank = placeholder(&reference.target.kind, &key);
        let at = missing.iter().position(|known| known.id() == blank.id()).unwrap_or_else(|| {
            missing.push(blank);
            missing.len() - 1
        });
        for entry in &reference.keys {
            missing[at]["data"][entry.value.text()] = "".into();
        }
        if kind == Kind::CLAIM {
            let resources = map! { "requests" => map! { "storage" => "1Gi" } };
            missing[at]["spec"] =
                map! { "accessModes" => vec![Value::from("ReadWriteOnce")], "resources" => resources }.into();
        }
    }
    let names: Vec<_> = missing.iter().map(|object| object.id().to_string()).collect();
    (!missing.is_empty())
        .then(|| Candidate { change: format!("creating {}", names.join(" and ")), edit: Edit::Provide(missing) })
}

fn cost(course: &Course) -> String {
    match (course.available_before, course.min_available) {
        (0, _) => String::new(),
        (_, 0) => format!(", with no pod available for about {}", roughly(course.outage)),
        (before, fewest) if fewest < before => {
            format!(", with at least {fewest} of the {before} pods available throughout")
        }
        _ => ", with no loss of available pods".to_owned(),
    }
}
