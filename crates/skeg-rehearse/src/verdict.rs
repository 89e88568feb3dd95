//! From trials to a report.

use skeg_deploy::Fault;
use skeg_engine::Kind;
use skeg_model::{FieldPath, Object, path};

use crate::doubts::Doubts;
use crate::stage::Stage;
use crate::trial::{Attempt, Trial, Trials};
use crate::{Cause, Error, Options, Outcome, Report, Workload, remedy};

/// Finding a remedy takes several rehearsals, so only the first few workloads that need one get one.
const MOST_REMEDIES: usize = 5;

pub(crate) fn judge(stage: &Stage, Trials(mut trials): Trials, options: &Options) -> Result<Report, Error> {
    let doubts = Doubts::new(stage, &trials[0], options);
    let mut workloads: Vec<_> = trials[0].workloads.keys().map(|&at| verdict(at, stage, &trials, &doubts)).collect();
    for workload in workloads.iter_mut().filter(|workload| workload.outcome == Outcome::Stalls) {
        if completes_beside_its_volume(workload, stage, &trials[0], options)? {
            workload.outcome = Outcome::MayStall;
            workload.depends_on = Some("where pods land: they start only on the node that has their volume".to_owned());
        }
    }

    // What the deployer never gets to is as stuck as what it waits for.
    let was_reached = |workload: &Workload| trials.iter().all(|trial| trial.workloads[&workload.manifest].was_reached);
    let is_blocked = |workload: &Workload| !was_reached(workload) && workload.causes.is_empty();
    let blocker = workloads.iter().filter(|it| !is_blocked(it)).max_by_key(|it| it.outcome).cloned();
    let blocker = blocker.filter(|blocker| blocker.outcome != Outcome::Completes);
    let mut remedies = 0;
    for workload in &mut workloads {
        workload.is_blocked = is_blocked(workload);
        if workload.is_blocked {
            let message = blocker.as_ref().map_or_else(
                || "the deploy stops at an object that is refused, before it gets here".to_owned(),
                |blocker| format!("the deploy does not get here until {} is ready", blocker.id),
            );
            workload.outcome =
                blocker.as_ref().map_or(Outcome::Unknown, |blocker| workload.outcome.min(blocker.outcome));
            workload.depends_on = blocker.as_ref().and_then(|blocker| blocker.depends_on.clone());
            workload.causes.push(Cause { field: path![], message });
        } else if workload.outcome >= Outcome::MayStall && remedies < MOST_REMEDIES {
            remedies += 1;
            workload.remedy = remedy::find(workload, stage, &trials, options)?;
        }
    }

    let notes = doubts.notes();
    let count = trials.len();
    // The figures shown are those of the first trial in which something stalls.
    let shown = trials.iter().position(|trial| trial.workloads.values().any(|attempt| !attempt.completes));
    let Trial { refusals, nodes, preempted, .. } = trials.swap_remove(shown.unwrap_or(0));
    Ok(Report { workloads, refusals, preempted, nodes, notes, trials: count })
}

fn verdict(position: usize, stage: &Stage, trials: &[Trial], doubts: &Doubts<'_>) -> Workload {
    let object = &stage.manifests[position].object;
    let attempts = || trials.iter().map(|trial| &trial.workloads[&position]);
    let stalled: Vec<_> = attempts().filter(|attempt| !attempt.completes).collect();
    let shown = stalled.first().copied().unwrap_or(&trials[0].workloads[&position]);
    let mut workload = Workload {
        manifest: position,
        id: object.id(),
        is_changed: shown.is_changed,
        is_blocked: false,
        is_rehearsed: true,
        outcome: if stalled.is_empty() { Outcome::Completes } else { Outcome::Stalls },
        course: shown.course.clone(),
        causes: Vec::new(),
        depends_on: None,
        remedy: None,
    };
    for cause in stalled.iter().flat_map(|attempt| causes(attempt, object)) {
        // Trials differ in their counts of nodes and names of pods, so causes are told apart by their words.
        let words =
            |text: &str| text.split(' ').filter(|word| word.chars().all(char::is_alphabetic)).collect::<String>();
        if workload.causes.iter().all(|known| words(&known.message) != words(&cause.message)) {
            workload.causes.push(cause);
        }
    }
    if !stalled.is_empty() {
        let by_ties = format!("where pods land: it stalled in {} of {} trials", stalled.len(), trials.len());
        workload.depends_on = doubts.outside_help(object, shown).or((stalled.len() < trials.len()).then_some(by_ties));
    }
    if let Some(refusal) = attempts().find_map(|attempt| attempt.overdue.as_ref()).filter(|_| stalled.is_empty()) {
        let (message, depends_on) = match refusal.as_str() {
            "" => ("it passes its progress deadline before it finishes".to_owned(), "how fast its pods stop and start"),
            _ => (
                format!("it passes its progress deadline, pausing twice as long after each refusal: {refusal}"),
                "whether old pods are gone before each retry",
            ),
        };
        workload.causes.push(Cause { field: path!["spec", "strategy"], message });
        workload.depends_on = Some(depends_on.to_owned());
    }
    if let Some(gate) = Doubts::gate(object) {
        workload.causes.insert(0, gate);
        let is_only_cause = stalled.iter().all(|attempt| attempt.problems.iter().all(|it| it.message.contains("gate")));
        workload.depends_on =
            is_only_cause.then(|| "the controller behind that gate".to_owned()).or(workload.depends_on);
    }
    if workload.depends_on.is_some() {
        workload.outcome = Outcome::MayStall;
    }
    let unknowns = doubts.unknowns(object, shown);
    if !unknowns.is_empty() {
        workload.outcome = Outcome::Unknown;
        workload.depends_on = None;
        if stage.unread.contains("Node") {
            workload
                .causes
                .retain(|it| !it.message.contains("cannot be scheduled") || it.message.contains("not found"));
        }
        workload.causes.splice(0..0, unknowns);
    }
    workload
}

/// Only scores keep a new pod from the node of the old one, and on a real cluster they hang on more than skeg sees.
fn completes_beside_its_volume(
    workload: &Workload,
    stage: &Stage,
    trial: &Trial,
    options: &Options,
) -> Result<bool, Error> {
    if !workload.causes.iter().any(|cause| cause.message.contains("Multi-Attach")) {
        return Ok(false);
    }
    let mut simulation = trial.before.clone();
    let cluster = &mut simulation.engine.cluster;
    let pods = &trial.workloads[&workload.manifest].course.pods;
    let is_home = |node: &str| pods.iter().any(|pod| pod.node == node && pod.ready.is_some());
    let others: Vec<_> =
        cluster.store().all(Kind::NODE).filter(|it| !is_home(it.name())).map(|it| it.key.clone()).collect();
    for node in others {
        cluster.modify(&node, |node| node["spec"]["unschedulable"] = true.into());
    }
    Ok(Trial::run(simulation, &stage.manifests, options)?.workloads[&workload.manifest].completes)
}

fn causes(attempt: &Attempt, object: &Object) -> Vec<Cause> {
    let problems = attempt.problems.iter().filter(|problem| problem.fault != Fault::Blind);
    let mut causes: Vec<_> =
        problems.map(|it| Cause { field: it.field.clone(), message: it.message.clone() }).collect();
    if let Some(reason) = &attempt.unplaced
        && attempt.problems.iter().all(|problem| problem.fault != Fault::Unschedulable)
    {
        causes
            .push(Cause { field: path![], message: format!("a pod of an old revision cannot be scheduled: {reason}") });
    }
    if causes.is_empty() && attempt.was_reached {
        let has_unready =
            attempt.course.pods.iter().any(|pod| pod.placed.is_some() && pod.ready.is_none() && pod.gone.is_none());
        let containers =
            object.pod_template_path().unwrap_or_default().join(&FieldPath::parse("spec.containers[0].image"));
        causes.push(if has_unready {
            Cause { field: containers, message: "its pods start, but never turn ready".to_owned() }
        } else {
            Cause { field: path![], message: format!("it gets no further: {}", attempt.progress) }
        });
    }
    causes
}
