//! Helm's hooks, as skeg's own order.

use std::collections::BTreeSet;

use skeg_diagnostic::{Finding, Severity, abridge};
use skeg_model::{Manifest, Object, Replace, Str, path};

use crate::batch::Batch;

const RULE: &str = "helm/hook";
const HOOK: &str = "helm.sh/hook";
const DEPLOYING: [&str; 4] = ["pre-install", "post-install", "pre-upgrade", "post-upgrade"];
const TESTING: [&str; 3] = ["test", "test-success", "test-failure"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Occasion {
    Install,
    Upgrade,
    /// Nothing is deployed, so only what is there after both of the others counts.
    Inspection,
}

/// Each stage comes after the one before it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Groundwork,
    Pre(Turn),
    Main,
    Post(Turn),
}

/// A weight, and the name of a hook that runs. Those run one at a time, after the other hooks of their weight.
type Turn = (i64, Option<String>);

/// Gives each object its stage, and takes out the hooks that are not for this occasion.
pub(super) fn arrange(batch: &mut Batch, chart: &str, occasion: Occasion) {
    let (mut stages, mut tests, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for (mut manifest, origin) in
        std::mem::take(&mut batch.manifests).into_iter().zip(std::mem::take(&mut batch.origins))
    {
        let events = events(&manifest.object);
        let at = || origin.place(&path!["metadata", "annotations", HOOK]).span();
        let id = manifest.object.id().to_string();
        let is_test = |event: &String| TESTING.contains(&event.as_str());
        let unknown: Vec<_> = events.iter().filter(|it| !is_test(it) && !DEPLOYING.contains(&it.as_str())).collect();
        if !unknown.is_empty() {
            batch.findings.extend(unknown.iter().map(|event| refuse(event).at(at()).note(format!("in {id}"))));
        } else if !events.is_empty() && events.iter().all(is_test) {
            tests.push(id);
        } else if let Some(stage) = direct(&mut manifest, &events, occasion) {
            let is_twice = |event| ["pre", "post"].iter().all(|when| events.contains(&format!("{when}-{event}")));
            if runs(&manifest.object) && ["install", "upgrade"].into_iter().any(is_twice) {
                let message = format!("{id} runs only before the other objects, where Helm runs it after them too");
                batch.findings.push(Finding::warning(RULE, message).at(at()).help("make two hooks of it"));
            }
            stages.push(stage);
            batch.manifests.push(manifest);
            batch.origins.push(origin);
        } else if occasion != Occasion::Inspection {
            others.push(id);
        }
    }
    let other = if occasion == Occasion::Upgrade { "an install" } else { "an upgrade" };
    for (ids, which) in [(tests, "test hooks".to_owned()), (others, format!("hooks that are only for {other}"))] {
        let message = format!("left out the {which}: {}", abridge(&ids, 10));
        batch.findings.extend((!ids.is_empty()).then(|| Finding::new(Severity::Note, RULE, message)));
    }
    chain(&mut batch.manifests, &stages, chart);
}

pub(super) fn refuse(event: &str) -> Finding {
    Finding::error(RULE, format!("skeg does not run the hook `{event}`"))
        .help("it runs those of install and upgrade: switch this one off in the chart's values, or remove it")
}

pub(super) fn is_hook(object: &Object) -> bool {
    object.annotation(HOOK).is_some()
}

pub(super) fn is_kept(object: &Object) -> bool {
    object.annotation("helm.sh/resource-policy").is_some_and(|policy| policy.trim().eq_ignore_ascii_case("keep"))
}

/// What even the first hook may need.
pub(super) fn is_groundwork(object: &Object) -> bool {
    object.is("", "Namespace") || object.is("apiextensions.k8s.io", "CustomResourceDefinition")
}

fn events(object: &Object) -> BTreeSet<String> {
    let listed = object.annotation(HOOK).into_iter().flat_map(|list| list.split(','));
    listed.map(|event| event.trim().to_lowercase()).collect()
}

fn runs(object: &Object) -> bool {
    object.is("batch", "Job") || object.is("", "Pod")
}

/// Sets how an object is deployed. `None` if it is not to be.
fn direct(
    Manifest { object, directives }: &mut Manifest,
    events: &BTreeSet<String>,
    occasion: Occasion,
) -> Option<Stage> {
    directives.never_delete |= is_kept(object);
    if events.is_empty() {
        return Some(if is_groundwork(object) { Stage::Groundwork } else { Stage::Main });
    }
    let is_for = |event| events.iter().any(|it| it.ends_with(event));
    let event = match occasion {
        Occasion::Upgrade if is_for("upgrade") => "upgrade",
        Occasion::Install if is_for("install") => "install",
        _ if is_for("install") && (is_for("upgrade") || !runs(object)) => "install",
        _ => return None,
    };
    let is_before = events.contains(&format!("pre-{event}"));
    if !is_for("upgrade") && !runs(object) {
        // Helm leaves it as it was first made. Leaving it out would prune it.
        let content = object.entries().iter().filter(|(key, _)| !["apiVersion", "kind", "metadata"].contains(&&**key));
        directives.ignored_fields.extend(content.map(|(key, _)| path![key]));
    } else if directives.replace == Replace::Never {
        directives.replace = if runs(object) { Replace::OnAnyChange } else { Replace::IfNeeded };
    }
    // It may have changed data, so what follows waits for it and is not rolled back unasked.
    directives.is_migration |= is_before && object.is("batch", "Job");
    let weight = object.annotation("helm.sh/hook-weight").and_then(|it| it.parse().ok()).unwrap_or_default();
    let turn = (weight, runs(object).then(|| object.name().to_owned()));
    Some(if is_before { Stage::Pre(turn) } else { Stage::Post(turn) })
}

fn chain(manifests: &mut [Manifest], stages: &[Stage], chart: &str) {
    let order = Vec::from_iter(BTreeSet::from_iter(stages));
    if order.iter().all(|stage| matches!(stage, Stage::Groundwork | Stage::Main)) {
        return;
    }
    let name = |stage: &Stage| -> Str {
        let turn = |(weight, name): &Turn| format!("{weight} {}", name.as_deref().unwrap_or_default());
        match stage {
            Stage::Groundwork => format!("chart {chart}: groundwork"),
            Stage::Pre(it) => format!("chart {chart}: pre {}", turn(it)),
            Stage::Main => format!("chart {chart}"),
            Stage::Post(it) => format!("chart {chart}: post {}", turn(it)),
        }
        .into()
    };
    for (manifest, stage) in manifests.iter_mut().zip(stages) {
        let earlier = &order[..order.partition_point(|other| *other < stage)];
        manifest.directives.group = Some(name(stage));
        manifest.directives.after = earlier.last().map(|stage| name(stage)).into_iter().collect();
    }
}
