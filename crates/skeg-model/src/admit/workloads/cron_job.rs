//! Jobs on a schedule.

use super::{job, start};
use crate::admit::cursor::Cursor;
use crate::admit::pod;
use crate::{Schedule, Value};

/// Leaves room for the suffix of each Job's name.
const MAX_NAME_BYTES: usize = 52;

pub(super) fn prepare(cron_job: &mut Value) {
    let spec = start(cron_job, &[]);
    spec.set_default("concurrencyPolicy", "Allow");
    spec.set_default("suspend", false);
    spec.set_default("successfulJobsHistoryLimit", 3);
    spec.set_default("failedJobsHistoryLimit", 1);
    let job = &mut spec["jobTemplate"]["spec"];
    pod::prepare_template(&mut job["template"]);
    job::prepare_failure_policy(job);
}

pub(super) fn validate(root: Cursor<'_>) {
    root.get("metadata").get("name").at_most(MAX_NAME_BYTES);
    let spec = root.get("spec");
    let schedule = spec.get("schedule").required();
    if schedule.text().contains("TZ") {
        schedule.invalid("must not name a time zone").help("set `timeZone` instead");
    } else if let Some(Err(fault)) = schedule.as_str().map(str::parse::<Schedule>) {
        schedule.invalid(fault);
    }
    let zone = spec.get("timeZone");
    if zone.as_str().is_some_and(|name| Schedule::time_zone(name).is_none()) {
        zone.invalid("must be a name from the IANA database, like `Europe/Paris` or `Etc/UTC`");
    }
    spec.get("concurrencyPolicy").one_of(&["Allow", "Forbid", "Replace"]);
    for key in ["startingDeadlineSeconds", "successfulJobsHistoryLimit", "failedJobsHistoryLimit"] {
        spec.get(key).at_least(0);
    }
    let job = spec.get("jobTemplate").get("spec");
    job::job_spec(job);
    for chosen in [job.get("selector"), job.get("manualSelector")].into_iter().filter(|it| it.as_bool() != Some(false))
    {
        chosen.forbidden("in a CronJob: each Job gets a selector of its own");
    }
}
