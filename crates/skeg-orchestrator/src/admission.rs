//! Checks what a caller sends, and makes records of it. An error is for that caller alone.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use skeg_model::admit::is_dns_label;

use crate::access::Caller;
use crate::record::{Item, Record, Submission, child_id};
use crate::{Action, Batch, BatchOrder, Id, Member, OnFailure, Order, Status, Task};

const MOST_MEMBERS: usize = 500;
const LONGEST_TIMEOUT_SECONDS: f64 = 24.0 * 3600.0;
const LONGEST_TEXT: usize = 200;
const MOST_SENSITIVE_BYTES: usize = 2 << 20;
const NAMESPACE_RULE: &str = "`namespace` is up to 63 lower-case letters and digits, with `-` between them";

pub(crate) struct Request<'a> {
    pub id: Id,
    pub caller: &'a Caller,
    pub body: &'a [u8],
    pub digest: String,
}

/// Those that a task or a batch names, read at little cost: the caller is not yet known to have any rights.
pub(crate) fn namespaces(body: &[u8]) -> Result<Vec<String>, String> {
    #[derive(Deserialize)]
    struct Outline {
        namespace: Option<String>,
        #[serde(default)]
        members: Vec<MemberOutline>,
    }
    #[derive(Deserialize)]
    struct MemberOutline {
        order: OrderOutline,
    }
    #[derive(Deserialize)]
    struct OrderOutline {
        namespace: String,
    }
    let Outline { namespace, members } = parse(body)?;
    let all: BTreeSet<_> = members.into_iter().map(|member| member.order.namespace).chain(namespace).collect();
    if !(1..=MOST_MEMBERS).contains(&all.len()) {
        return Err(format!("a task needs a `namespace`, and a batch from 1 to {MOST_MEMBERS} `members`"));
    }
    if all.iter().all(|name| is_dns_label(name)) {
        Ok(all.into_iter().collect())
    } else {
        Err(NAMESPACE_RULE.to_owned())
    }
}

pub(crate) fn task(request: Request<'_>) -> Result<Vec<Submission>, String> {
    let order: Order = parse(request.body)?;
    check(&order)?;
    let task = Task::new(Status::new(request.id, request.caller.name()), &order);
    Ok(vec![Submission::of_task(task, &order, request.caller.identity().cloned(), request.digest)])
}

/// Its members, and then the batch itself.
pub(crate) fn batch(request: Request<'_>, most_parallel: u32) -> Result<Vec<Submission>, String> {
    let Request { id, caller, body, digest } = request;
    let BatchOrder { on_failure, parallel, members } = parse(body)?;
    if !(1..=MOST_MEMBERS).contains(&members.len()) {
        return Err(format!("a batch has from 1 to {MOST_MEMBERS} members, and this has {}", members.len()));
    }
    if parallel == Some(0) {
        return Err("`parallel` must be at least 1".to_owned());
    }
    check_needs(&members)?;
    let (mut submissions, mut lanes, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
    for Member { name, needs, order } in &members {
        check(order).map_err(|fault| format!("in the member `{name}`: {fault}"))?;
        let mut task = Task::new(Status::new(child_id(&id, name), caller.name()), order);
        if order.release.is_none() || !seen.insert(task.lane()) {
            return Err(format!("the member `{name}` needs a release of its own"));
        }
        if on_failure == OnFailure::RollBack && order.action == Action::Down {
            return Err(format!("the member `{name}` is a `down`, which cannot be rolled back"));
        }
        (task.batch, task.member) = (Some(id.clone()), Some(name.clone()));
        task.needs = needs.iter().collect::<BTreeSet<_>>().into_iter().map(|need| child_id(&id, need)).collect();
        lanes.push(task.lane());
        submissions.push(Submission::of_task(task, order, caller.identity().cloned(), digest.clone()));
    }
    let batch = Batch {
        status: Status::new(id, caller.name()),
        on_failure,
        parallel: parallel.map_or(most_parallel, |asked| asked.min(most_parallel)),
        tasks: submissions.iter().map(|it| it.record.id().clone()).collect(),
        namespaces: lanes.iter().map(|lane| lane.namespace.clone()).collect::<BTreeSet<_>>().into_iter().collect(),
    };
    let (priority, identity) = (members.iter().map(|it| it.order.priority).max(), caller.identity().cloned());
    let (item, priority) = (Item::Batch(batch), priority.unwrap_or_default());
    let record = Record::new(item, lanes, priority, identity, digest);
    submissions.push(Submission { record, order: Vec::new() });
    Ok(submissions)
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    serde_json::from_slice(body).map_err(|error| format!("the body cannot be read: {error}"))
}

fn check(order: &Order) -> Result<(), String> {
    let (is_rollback, has_objects) = (order.action == Action::Rollback, !order.manifests.is_empty());
    let is_text = |text: &String| text.len() <= LONGEST_TEXT && !text.contains(char::is_control);
    let rules = [
        (is_dns_label(&order.namespace), NAMESPACE_RULE),
        (order.release.as_deref().is_none_or(is_dns_label), "`release` has the same form as `namespace`"),
        (
            (0.001..=LONGEST_TIMEOUT_SECONDS).contains(&order.timeout_seconds),
            "a timeout is from a millisecond to a day",
        ),
        (order.commit.as_ref().is_none_or(is_text), "`commit` is one line of up to 200 bytes"),
        (order.action != Action::Up || has_objects || order.survey, "`up` needs `manifests`"),
        (!is_rollback || order.release.is_some() && !has_objects, "`rollback` needs a `release`, and no `manifests`"),
        (order.release.is_some() || has_objects, "`down` needs a `release` or `manifests`"),
        (
            !(order.review || order.survey) || order.plan_only && order.action == Action::Up,
            "`review` and `survey` are for an `up` that is `plan_only`",
        ),
        (is_rollback || order.revision.is_none(), "only `rollback` takes a `revision`"),
        (
            order.sensitive.iter().map(String::len).sum::<usize>() <= MOST_SENSITIVE_BYTES,
            "`sensitive` holds 2 MiB at most",
        ),
        (!order.review || order.plan_only && order.action == Action::Up, "`review` is for an `up` that is `plan_only`"),
    ];
    rules.into_iter().find(|(holds, _)| !holds).map_or(Ok(()), |(_, rule)| Err(rule.to_owned()))
}

fn check_needs(members: &[Member]) -> Result<(), String> {
    let mut waiting = HashMap::new();
    for Member { name, needs, .. } in members {
        if name.is_empty() || name.len() > LONGEST_TEXT || waiting.insert(name, needs).is_some() {
            return Err(format!("each member needs a name of its own, of up to {LONGEST_TEXT} bytes"));
        }
        if needs.len() > MOST_MEMBERS {
            return Err(format!("the member `{name}` has more needs than a batch has members"));
        }
    }
    if let Some(need) = members.iter().flat_map(|it| &it.needs).find(|need| !waiting.contains_key(need)) {
        return Err(format!("`{need}` is needed, and is no member"));
    }
    while !waiting.is_empty() {
        let is_free = |needs: &[String]| !needs.iter().any(|need| waiting.contains_key(need));
        let free: Vec<_> = waiting.iter().filter(|(_, needs)| is_free(needs)).map(|(&name, _)| name).collect();
        if free.is_empty() {
            let names: Vec<_> = members.iter().map(|it| &it.name).filter(|it| waiting.contains_key(it)).collect();
            return Err(format!("these members wait for a cycle of needs: {names:?}"));
        }
        waiting.retain(|name, _| !free.contains(name));
    }
    Ok(())
}
