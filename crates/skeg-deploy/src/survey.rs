//! Reads what the cluster holds of a bundle, before anything is written.

use std::collections::BTreeMap;

use futures::future::join_all;
use skeg_model::{Value, path};

use crate::api::{Api, ApiError, Filter, Resource, Scope, name, unless_absent};
use crate::{Fault, Problem, Resolved, refusal};

#[derive(Debug)]
pub struct Survey {
    /// For each target, the object that has its identity now.
    pub live: Vec<Option<Value>>,
    /// Why some could not be read.
    pub problems: Vec<Problem>,
}

/// It takes one list for each kind and namespace, or a request for each object where there are few.
pub async fn survey(api: &Api, targets: &Resolved) -> Result<Survey, ApiError> {
    let groups = targets.by_scope();
    let answers = join_all(groups.iter().map(|group| read(api, targets, group))).await;
    let mut survey = Survey { live: vec![None; targets.len()], problems: Vec::new() };
    for (group, answer) in groups.iter().zip(answers) {
        match answer {
            Ok(objects) => {
                for object in objects {
                    if let Some(position) = targets.position_beside(group[0], name(&object)) {
                        survey.live[position] = Some(object);
                    }
                }
            }
            Err(error) => survey.problems.extend(refusal::explain(&targets[group[0]], error)?),
        }
    }
    Ok(survey)
}

/// One problem for each namespace that is neither in the cluster nor among the targets. One that may not be read is
/// taken to exist.
pub async fn missing_namespaces(api: &Api, targets: &Resolved) -> Result<Vec<Problem>, ApiError> {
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

async fn read(api: &Api, targets: &Resolved, group: &[usize]) -> Result<Vec<Value>, ApiError> {
    let scope = &targets[group[0]].scope;
    if scope.filter == Filter::All {
        let is_wanted = |object: &Value| targets.position_beside(group[0], name(object)).is_some();
        match unless_absent(api.list(scope, is_wanted).await) {
            // The right to get by name comes without the right to list.
            Err(error) if error.code() == Some(403) => {}
            listed => return Ok(listed?.map(|(objects, _)| objects).unwrap_or_default()),
        }
    }
    let answers = join_all(group.iter().map(|&position| api.get(scope, &targets[position].id.name))).await;
    answers.into_iter().filter_map(Result::transpose).collect()
}
