//! CronJobs: a Job for the latest scheduled time that has passed.

use std::time::Duration;

use jiff::tz::TimeZone;
use skeg_model::{Object, Schedule, Value, map};

use super::job::finished_at;
use super::{count, first, number, ownership};
use crate::controllers::{Controller, conditions};
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Entry, Key, Kind, Refusal, Stored, Time, WriteOptions};

#[derive(Clone, Debug, Default)]
pub(crate) struct CronJobs;

impl Controller for CronJobs {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        ownership::observe(change, Kind::CRON_JOB, &[Kind::JOB], cluster, queue);
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some(cron) = cluster.store().get(key).filter(|it| !it.is_terminating).cloned() else {
            return Next::OnChange;
        };
        let mut status = cron["status"].clone();
        forget_finished(&cron, &mut status, cluster);
        let is_resting = cron["spec"]["suspend"].is_true() || cluster.settings().pauses_schedules;
        let next = if is_resting { Next::OnChange } else { follow_schedule(&cron, &mut status, cluster) };
        status.remove("active");
        for job in running(&cron, cluster) {
            let (name, namespace) = (&job.key.name, &job.key.namespace);
            let reference = map! { "apiVersion" => "batch/v1", "kind" => "Job", "name" => name, "namespace" => namespace, "uid" => &job.uid };
            status.push_item("active", reference);
        }
        cluster.set_status(key, status);
        next
    }
}

fn follow_schedule(cron: &Stored, status: &mut Value, cluster: &mut Cluster) -> Next {
    let (spec, now) = (&cron["spec"], cluster.now());
    let Ok(schedule) = spec["schedule"].text().parse::<Schedule>() else { return Next::OnChange };
    let zone = spec["timeZone"].as_str().and_then(Schedule::time_zone).unwrap_or(TimeZone::UTC);
    let after = |time: &Time| {
        schedule
            .next_after(&time.timestamp().to_zoned(zone.clone()))
            .map(|next| Time::from_millis(next.as_millisecond()))
    };
    let too_late = spec["startingDeadlineSeconds"].as_int().map(|seconds| now.plus_seconds(-seconds));
    let since = Time::of(&status["lastScheduleTime"]).unwrap_or(cron.created).max(too_late.unwrap_or_default());
    // Looking back over ever longer spans finds the latest run without stepping through years of missed ones.
    let mut starts = (6..40).map(|power| now.plus_seconds(-(1 << power)).max(since));
    let due =
        starts.find_map(|start| std::iter::successors(after(&start), after).take_while(|time| *time <= now).last());
    let next = Next::OnChange.or_at(after(&now).map(|time| time + Duration::from_millis(100)));
    let Some(due) = due else { return next };
    let running = running(cron, cluster);
    match spec["concurrencyPolicy"].text() {
        "Forbid" if !running.is_empty() => return next,
        "Replace" => running.iter().for_each(|job| cluster.discard(&job.key)),
        _ => {}
    }
    match start_job(cron, due, cluster) {
        Ok(()) => status["lastScheduleTime"] = due.into(),
        Err(refusal) if !refusal.is_final() => {}
        Err(refusal) => cluster.warn(cron, "FailedCreate", format_args!("Error creating job: {refusal}")),
    }
    next
}

fn start_job(cron: &Stored, due: Time, cluster: &mut Cluster) -> Result<(), Refusal> {
    let template = &cron["spec"]["jobTemplate"];
    let mut metadata = Value::from(map! {
        "name" => format!("{}-{}", cron.key.name, due.timestamp().as_second() / 60),
        "namespace" => &cron.key.namespace,
        "labels" => template["metadata"]["labels"].clone(),
        "annotations" => template["metadata"]["annotations"].clone(),
        "ownerReferences" => vec![cron.as_controller()],
    });
    metadata["annotations"]["batch.kubernetes.io/cronjob-scheduled-timestamp"] = due.into();
    let job = Object::new("batch/v1", "Job", map! { "metadata" => metadata, "spec" => template["spec"].clone() });
    cluster.create(&job, &WriteOptions::default())?;
    cluster.inform(cron, "SuccessfulCreate", format_args!("Created job {}", job.name()));
    Ok(())
}

fn running(cron: &Stored, cluster: &Cluster) -> Vec<Entry> {
    let jobs = cluster.store().controlled_by(cron, Kind::JOB);
    jobs.filter(|job| !job.is_terminating && finished_at(job).is_none()).cloned().collect()
}

fn forget_finished(cron: &Stored, status: &mut Value, cluster: &mut Cluster) {
    for (outcome, limit) in [("Complete", "successfulJobsHistoryLimit"), ("Failed", "failedJobsHistoryLimit")] {
        let jobs = cluster.store().controlled_by(cron, Kind::JOB);
        let mut jobs: Vec<_> = jobs.filter(|job| conditions::holds(&job["status"], outcome)).cloned().collect();
        jobs.sort_by_key(|job| job.created);
        if let Some(time) = jobs.iter().filter_map(|job| Time::of(&job["status"]["completionTime"])).max() {
            status["lastSuccessfulTime"] = time.into();
        }
        first(&jobs, count(&jobs) - number(&cron["spec"][limit])).for_each(|job| cluster.discard(&job.key));
    }
}
