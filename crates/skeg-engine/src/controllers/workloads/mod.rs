//! The controllers that make pods.

mod cron_job;
mod daemon_set;
mod deployment;
mod job;
mod ownership;
mod replica_set;
mod revisions;
mod stateful_set;
mod tally;
mod template;

pub(super) use cron_job::CronJobs;
pub(super) use daemon_set::DaemonSets;
pub(super) use deployment::Deployments;
pub(super) use job::Jobs;
pub(super) use replica_set::ReplicaSets;
pub(super) use stateful_set::StatefulSets;

use skeg_model::Value;

/// An integer field. An absent one is zero.
fn number(value: &Value) -> i64 {
    value.as_int().unwrap_or(0)
}

fn count<T>(items: impl IntoIterator<Item = T>) -> i64 {
    items.into_iter().count().try_into().unwrap_or(i64::MAX)
}

/// At most `most` of the items; none if that is negative.
fn first<T>(items: impl IntoIterator<Item = T>, most: i64) -> impl Iterator<Item = T> {
    items.into_iter().take(most.try_into().unwrap_or(0))
}

/// Writes counts into a status, which leaves out those that are zero.
fn set_counts<const N: usize>(status: &mut Value, counts: [(&str, i64); N]) {
    for (key, count) in counts {
        if count == 0 {
            status.remove(key);
        } else if number(&status[key]) != count {
            status[key] = count.into();
        }
    }
}
