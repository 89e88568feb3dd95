//! `skeg up` and `skeg down`.

use std::io::{self, IsTerminal};

use serde_json::json;
use skeg_deploy::{ApiError, Options, Order, Outcome, Removal, Target};
use skeg_diagnostic::{Finding, Severity};

use super::Session;
use super::arguments::{ChangeArguments, DownArguments, UpArguments};
use super::output::{BAD, BUSY, GOOD, NOTABLE, about, line, say};
use super::progress::{Progress, seconds};
use crate::failure::Failure;
use crate::report::{self, count};

pub(crate) async fn up(arguments: &UpArguments) -> Result<(), Failure> {
    let session = Session::open(&arguments.cluster).await?;
    let api = &session.connection.api;
    let mut manifests = session.bundle.manifests.clone();
    for manifest in &mut manifests {
        manifest.directives.force_conflicts |= arguments.force_conflicts;
    }
    let (targets, faults) = session.resolve(&manifests).await?;
    let (order, cycles) = Order::new(&targets);
    let reads = futures::try_join!(skeg_deploy::survey(api, &targets), skeg_deploy::missing_namespaces(api, &targets));
    let (survey, homeless) = session.check(reads)?;
    session.preflight(&targets, [faults, cycles, homeless, survey.problems].concat(), Severity::Note).await?;
    if !arguments.no_rehearsal {
        session.gate(&manifests, &targets, &survey.live, arguments.allow_stall).await?;
    }

    let intent = |position: usize| match &targets[position] {
        target if survey.live[position].is_none() => ("create", target),
        target if target.directives.replace_on_change && !target.directives.never_delete => ("replace", target),
        target => ("update", target),
    };
    let plan: Vec<_> = order.waves().concat().into_iter().map(intent).collect();
    session.confirm("Deploying", &plan, &arguments.change)?;

    let mut progress = Progress::new(&session, &targets, targets.len(), "ready");
    let options = Options { timeout: arguments.change.timeout, ..Options::default() };
    let show = &mut |event| progress.show(&event);
    let outcome = until_interrupted(skeg_deploy::up(api, &targets, &order, &survey.live, &options, show)).await;
    session.conclude(progress, outcome, targets.len(), "ready")
}

pub(crate) async fn down(arguments: &DownArguments) -> Result<(), Failure> {
    let session = Session::open(&arguments.cluster).await?;
    let api = &session.connection.api;
    let (targets, _) = session.resolve_deployed().await?;
    let order = Order::new(&targets).0.for_removal(&targets);
    let survey = session.check(skeg_deploy::survey(api, &targets).await)?;
    session.refuse(survey.problems)?;

    let removals = skeg_deploy::removals(&targets, &survey.live, arguments.delete_data);
    for (target, removal) in targets.iter().zip(&removals) {
        let message = match removal {
            Removal::KeepData => "it holds data, so only --delete-data deletes it",
            Removal::KeepMarked => "it is, or holds, an object that is marked never to be deleted",
            Removal::Delete | Removal::Absent => continue,
        };
        say(&line(NOTABLE, "Keeping", &format!("{}: {message}", session.name(&target.id))));
        session.print_json(|| about(&target.id, json!({ "event": "kept", "message": message })))?;
    }
    let is_doomed = |position: &usize| removals[*position] == Removal::Delete;
    let plan: Vec<_> =
        order.waves().concat().into_iter().filter(is_doomed).map(|at| ("delete", &targets[at])).collect();
    session.confirm("Deleting", &plan, &arguments.change)?;

    let doomed: Vec<_> =
        survey.live.into_iter().enumerate().map(|(at, live)| live.filter(|_| is_doomed(&at))).collect();
    let mut progress = Progress::new(&session, &targets, plan.len(), "deleted");
    let show = &mut |event| progress.show(&event);
    let outcome =
        until_interrupted(skeg_deploy::down(api, &targets, &order, &doomed, arguments.change.timeout, show)).await;
    session.conclude(progress, outcome, plan.len(), "deleted")
}

impl Session {
    /// Says what is about to be done, and unless told to go ahead, lists it and asks.
    fn confirm(&self, doing: &str, plan: &[(&str, &Target)], arguments: &ChangeArguments) -> Result<(), Failure> {
        let (objects, connection) = (count(plan.len(), "object"), &self.connection);
        let release = self.release.as_ref().map(|name| format!(" of the release {name}")).unwrap_or_default();
        let heading = format!("{objects}{release} on {}, namespace {}", connection.place, connection.namespace);
        say(&line(BUSY, doing, &report::printable(&heading)));
        if arguments.yes || plan.is_empty() {
            return Ok(());
        }
        for &(verb, target) in plan {
            let (style, proviso) = match verb {
                "create" => (GOOD, ""),
                "update" => (NOTABLE, ", if it differs"),
                "replace" => (BAD, ", if it differs"),
                _ => (BAD, ""),
            };
            say(&line(style, verb, &(self.name(&target.id) + proviso)));
        }
        if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
            let finding = Finding::error("usage", "there is no terminal to ask on, so nothing was changed");
            report::print_plain(&finding.help("pass --yes to go ahead"));
            return Err(Failure::Usage);
        }
        say("Go ahead? [y/N] ");
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer).is_ok() && matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
            return Ok(());
        }
        say("Nothing was changed.\n");
        Err(Failure::Reported)
    }

    /// `outcome` is none after Ctrl-C.
    fn conclude(
        &self,
        progress: Progress<'_>,
        outcome: Option<Result<Outcome, ApiError>>,
        total: usize,
        goal: &str,
    ) -> Result<(), Failure> {
        let (tally, elapsed) = progress.close();
        let (style, word, result) = match outcome.map(|outcome| self.check(outcome)) {
            Some(Ok(Outcome::Succeeded)) => (GOOD, "Finished", Ok(())),
            Some(_) => (BAD, "Failed", Err(Failure::Reported)),
            None => (NOTABLE, "Stopped", Err(Failure::Interrupted)),
        };
        let counts = tally.changes.into_iter().chain([("skipped", tally.skipped)]).filter(|&(_, number)| number > 0);
        let counts: Vec<_> = counts.map(|(what, number)| format!("{number} {}", what.to_lowercase())).collect();
        let counts = if counts.is_empty() { String::new() } else { format!(" ({})", counts.join(", ")) };
        let summary = format!("{} of {} {goal} in {}{counts}", tally.done, count(total, "object"), seconds(elapsed));
        say(&line(style, word, &summary));
        if matches!(result, Err(Failure::Interrupted)) {
            say("What was done stays done. Run the command again to carry on.\n");
        }
        // The exit status is the rollout's, whether or not anyone still reads.
        _ = self.print_json(|| json!({ "event": word.to_lowercase(), goal: tally.done, "total": total }));
        result
    }
}

async fn until_interrupted<T>(work: impl Future<Output = T>) -> Option<T> {
    tokio::select! {
        biased;
        Ok(()) = tokio::signal::ctrl_c() => None,
        done = work => Some(done),
    }
}
