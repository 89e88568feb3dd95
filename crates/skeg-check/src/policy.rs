//! Which rules the user has allowed or denied.

use skeg_diagnostic::{Finding, Severity};
use skeg_model::{Object, path};
use skeg_source::{CheckSettings, Loaded, RuleName};

use crate::catalogue;

const ALLOW_ANNOTATION: &str = "skeg.dev/allow";
const RULE: &str = "source/rule-name";

pub(crate) struct Policy<'a>(pub &'a Loaded);

impl Policy<'_> {
    /// What is wrong with the settings themselves.
    pub(crate) fn faults(&self) -> Vec<Finding> {
        let loaded = self.0;
        let mut faults = Vec::new();
        for CheckSettings { allow, deny, .. } in &loaded.checks {
            faults.extend(allow.iter().chain(deny).filter_map(|rule| Some(fault(&rule.name)?.at(rule.span))));
            for denied in deny {
                faults.extend(allow.iter().find(|allowed| allowed.name == denied.name).map(|allowed| {
                    let finding = Finding::error(RULE, format!("`{}` is both allowed and denied", denied.name));
                    finding.at(denied.span).related(allowed.span, "allowed here").help("remove one")
                }));
            }
        }
        for (index, manifest) in loaded.bundle.manifests.iter().enumerate() {
            for finding in allowed_on(&manifest.object).filter_map(fault) {
                faults.push(loaded.bundle.attach(finding, index, &path!["metadata", "annotations", ALLOW_ANNOTATION]));
            }
        }
        faults
    }

    /// The finding as the user wants it for this object, if at all.
    pub(crate) fn apply(&self, manifest: usize, mut finding: Finding) -> Option<Finding> {
        let Loaded { bundle, checks, .. } = self.0;
        let rule = finding.rule;
        let is_listed = |rules: &[RuleName]| rules.iter().any(|listed| listed.name == rule);
        let candidate = checks.get(checks.partition_point(|it| it.manifests.end <= manifest));
        let project = candidate.filter(|it| it.manifests.contains(&manifest));
        if allowed_on(&bundle.manifests[manifest].object).any(|allowed| allowed == rule)
            || project.is_some_and(|it| is_listed(&it.allow))
        {
            return None;
        }
        if project.is_some_and(|it| is_listed(&it.deny)) {
            finding.severity = Severity::Error;
        }
        Some(finding)
    }
}

fn allowed_on(object: &Object) -> impl Iterator<Item = &str> {
    object.annotation(ALLOW_ANNOTATION).unwrap_or_default().split(',').map(str::trim).filter(|name| !name.is_empty())
}

fn fault(name: &str) -> Option<Finding> {
    match catalogue::find(name) {
        Ok((section, _)) if section.is_adjustable => None,
        Ok(_) => {
            let finding = Finding::error(RULE, format!("`{name}` cannot be allowed or denied"));
            Some(finding.help("only the rules that `skeg check` applies to objects can"))
        }
        Err(finding) => Some(finding),
    }
}
