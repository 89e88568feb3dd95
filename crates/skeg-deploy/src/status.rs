//! How a bundle stands now.

use std::collections::{BTreeMap, BTreeSet};

use futures::future::join_all;
use jiff::{SignedDuration, Timestamp};
use skeg_model::{Str, Value, Wait};

use crate::api::{Api, Scope, Update, uid};
use crate::diagnose::{self, Pods, Symptom};
use crate::logs::owners;
use crate::{ApiError, Fault, Problem, Readiness, Resolved, Target, readiness};

/// The kubelet forgets a container's back-off after this long.
const RECENT: SignedDuration = SignedDuration::from_mins(10);

#[derive(Debug)]
pub struct Status {
    /// For each target; none if it is not in the cluster.
    pub readiness: Vec<Option<Readiness>>,
    /// Why workloads are not ready.
    pub problems: Vec<Problem>,
}

/// `live` is the survey of `targets`.
pub async fn status(api: &Api, targets: &Resolved, live: &[Option<Value>]) -> Result<Status, ApiError> {
    let judge = |(target, live): (&Target, &Option<Value>)| {
        // That a run does not wait for an object does not make it healthy.
        let wait = if target.directives.wait == Wait::Skip { &Wait::Ready } else { &target.directives.wait };
        Some(readiness(&target.id, wait, live.as_ref()?))
    };
    let readiness: Vec<_> = targets.iter().zip(live).map(judge).collect();
    let troubled: Vec<_> = (0..targets.len())
        .filter(|&position| targets[position].makes_pods() && readiness[position] != Some(Readiness::Ready))
        .filter_map(|position| Some((position, &targets[position], live[position].as_ref()?)))
        .collect();

    let mut problems = Vec::new();
    let mut namespaces: BTreeMap<Str, Pods> = BTreeMap::new();
    let scopes = troubled
        .iter()
        .flat_map(|&(_, target, _)| diagnose::scopes(target).into_iter().map(move |scope| (scope, target)));
    let scopes: BTreeMap<_, _> = scopes.collect();
    let lists = join_all(scopes.keys().map(|scope| api.list(scope, |_| true))).await;
    for ((scope, target), listed) in scopes.iter().zip(lists) {
        let pods = namespaces.entry(scope.namespace.clone()).or_default();
        match listed {
            Ok((objects, version)) => drop(pods.update(scope, Update::Listed(objects, version))),
            Err(error) if error.is_fatal() => return Err(error),
            Err(error) => problems.push(target.problem(Fault::Blind, error.to_string())),
        }
    }

    let (mut symptoms, mut seen) = (Vec::new(), BTreeSet::new());
    for (position, target, live) in troubled {
        let pods = namespaces.entry(target.id.namespace.clone()).or_default();
        pods.track(position, target, live);
        let found = pods.subjects(uid(live)).into_iter().flat_map(|subject| pods.symptoms(target, uid(live), &subject));
        symptoms.extend(
            found.filter(|Symptom { problem, .. }| seen.insert((position, problem.fault, problem.field.clone()))),
        );
    }
    problems.extend(join_all(symptoms.into_iter().map(|it| complete(api, it))).await);
    Ok(Status { readiness, problems })
}

/// A container that crashes every few seconds is ready in between.
pub async fn recent_crashes(api: &Api, targets: &Resolved) -> Result<Vec<Problem>, ApiError> {
    let since = Timestamp::now() - RECENT;
    let has_restarted = |pod: &Value| diagnose::statuses(pod).any(|(it, _)| it["restartCount"].as_int() > Some(0));
    let scopes: BTreeSet<_> =
        targets.iter().filter(|it| it.makes_pods()).map(|it| Scope::pods(&it.id.namespace)).collect();
    let mut crashes = BTreeMap::new();
    for listed in join_all(scopes.iter().map(|scope| api.list(scope, has_restarted))).await {
        let pods = match listed {
            Ok((pods, _)) => pods,
            Err(error) if error.is_fatal() => return Err(error),
            // To know that a workload is ready takes no right to list pods.
            Err(_) => continue,
        };
        for pod in &pods {
            if let Some(position) = owners(pod).iter().find_map(|owner| targets.position(owner)) {
                crashes.extend(
                    diagnose::recovered(&targets[position], pod, since)
                        .map(|it| ((position, it.problem.field.clone()), it)),
                );
            }
        }
    }
    Ok(join_all(crashes.into_values().map(|it| complete(api, it))).await)
}

async fn complete(api: &Api, Symptom { problem, crash }: Symptom) -> Problem {
    match crash {
        Some(crash) => diagnose::with_log(api, problem, crash.log).await,
        None => problem,
    }
}
