//! Reads what the cluster holds of a bundle, before anything is written.

use std::collections::BTreeMap;

use futures::future::{join_all, try_join_all};
use skeg_model::{Value, path};

use crate::api::{Api, ApiError, Filter, Resource, Scope, name, unless_absent};
use crate::resolve::FEW;
use crate::{Fault, Problem, Release, Resolved, refusal};

#[derive(Debug)]
pub struct Survey {
    /// For each target, the object that has its identity now.
    pub live: Vec<Option<Value>>,
    /// Why some could not be read.
    pub problems: Vec<Problem>,
}

/// It takes one list for each kind and namespace, or a request for each object where there are few. Objects that bear
/// the labels of `release` take only one list for each kind.
pub async fn survey(api: &Api, targets: &Resolved, release: Option<&Release>) -> Result<Survey, ApiError> {
    let mut kinds: BTreeMap<_, Vec<Vec<usize>>> = BTreeMap::new();
    for group in targets.by_scope() {
        kinds.entry(&targets[group[0]].scope.resource).or_default().push(group);
    }
    let mut survey = Survey { live: vec![None; targets.len()], problems: Vec::new() };
    for (found, problems) in try_join_all(kinds.values().map(|groups| read_kind(api, targets, groups, release))).await?
    {
        for (position, object) in found {
            survey.live[position] = Some(object);
        }
        survey.problems.extend(problems);
    }
    Ok(survey)
}

/// One problem for each namespace that is neither in the cluster nor among the targets. One that may not be read is
/// taken to exist.
pub(crate) async fn missing_namespaces(api: &Api, targets: &Resolved) -> Result<Vec<Problem>, ApiError> {
    let mut first_users = BTreeMap::new();
    for target in targets.iter().filter(|target| !target.id.namespace.is_empty()) {
        if targets.position(&target.namespace()).is_none() {
            first_users.entry(&target.id.namespace).or_insert(target.manifest);
        }
    }
    let namespaces = Scope::all(Resource::new("", "v1", "namespaces"), "");
    let answers = join_all(first_users.keys().map(|namespace| api.get(&namespaces, namespace))).await;
    let mut problems = Vec::new();
    for ((namespace, manifest), answer) in first_users.into_iter().zip(answers) {
        match answer {
            Ok(None) => {
                let message = format!("the namespace `{namespace}` does not exist");
                problems.push(Problem::new(manifest, path!["metadata", "namespace"], Fault::MissingNamespace, message));
            }
            Err(error) if error.is_fatal() => return Err(error),
            Ok(Some(_)) | Err(_) => {}
        }
    }
    Ok(problems)
}

/// `groups` are the targets of one kind, by scope.
async fn read_kind(
    api: &Api,
    targets: &Resolved,
    groups: &[Vec<usize>],
    release: Option<&Release>,
) -> Result<(BTreeMap<usize, Value>, Vec<Problem>), ApiError> {
    let first = &targets[groups[0][0]];
    let position = |object: &Value| {
        targets.position_like(groups[0][0], object["metadata"]["namespace"].text().into(), name(object))
    };
    let place = |object: Value| Some((position(&object)?, object));
    let (mut found, mut problems) = (BTreeMap::new(), Vec::new());
    if let Some(release) = release.filter(|_| groups.len() > 1 || groups[0].len() > 1) {
        let mut scope = first.scope.with(Filter::Labels(release.selector()));
        if groups.iter().any(|group| targets[group[0]].id.namespace != scope.namespace) {
            scope.namespace.clear();
        }
        match api.list(&scope, |object| position(object).is_some()).await {
            Ok((objects, _)) => found.extend(objects.into_iter().filter_map(place)),
            Err(error) if error.is_fatal() => return Err(error),
            // It may yet be allowed in each namespace.
            Err(_) => {}
        }
    }
    let unfound = |group: &Vec<usize>| group.iter().copied().filter(|it| !found.contains_key(it)).collect::<Vec<_>>();
    let rest: Vec<_> = groups.iter().map(unfound).filter(|group| !group.is_empty()).collect();
    for (group, answer) in rest.iter().zip(join_all(rest.iter().map(|group| read(api, targets, group))).await) {
        match answer {
            Ok(objects) => found.extend(objects),
            Err(error) => problems.extend(refusal::explain(&targets[group[0]], error)?),
        }
    }
    Ok((found, problems))
}

async fn read(api: &Api, targets: &Resolved, group: &[usize]) -> Result<Vec<(usize, Value)>, ApiError> {
    let scope = &targets[group[0]].scope;
    if group.len() > FEW {
        let position = |object: &Value| targets.position_beside(group[0], name(object));
        match unless_absent(api.list(scope, |object| position(object).is_some()).await) {
            // The right to get by name comes without the right to list.
            Err(error) if error.code() == Some(403) => {}
            listed => {
                let objects = listed?.into_iter().flat_map(|(objects, _)| objects);
                return Ok(objects.filter_map(|object| Some((position(&object)?, object))).collect());
            }
        }
    }
    let answers = try_join_all(group.iter().map(|&position| api.get(scope, &targets[position].id.name))).await?;
    Ok(group.iter().zip(answers).filter_map(|(&position, live)| Some((position, live?))).collect())
}
