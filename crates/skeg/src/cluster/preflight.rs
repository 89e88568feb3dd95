//! The check that comes before `up` writes anything. Where the cluster knows better than skeg, the cluster decides.

use std::collections::{BTreeSet, HashMap};

use skeg_check::{Concern, Options};
use skeg_deploy::{Fault, Opinion, Problem, Resolved};
use skeg_diagnostic::{Finding, Severity};
use skeg_model::ObjectId;

use super::{Session, Subjects};
use crate::failure::Failure;

impl Session {
    /// Reports the check's findings and `problems` together, and ends the command if any is an error. Findings
    /// milder than `least` are left out.
    pub(super) async fn preflight(
        &self,
        targets: &Resolved,
        mut problems: Vec<Problem>,
        least: Severity,
    ) -> Result<(), Failure> {
        let (api, namespace) = (&self.connection.api, self.connection.namespace.as_str());
        let crds = crate::check::read_crds(&[], self.loaded)?;
        let mut concerns = skeg_check::check(self.loaded, Options { crds: &crds, namespace: Some(namespace) });
        // Discovery has said which kinds are served, and the server checks what skeg cannot.
        concerns.retain(|Concern { finding, .. }| {
            !matches!(finding.rule, "api/unknown-kind" | "api/removed-version")
                && !finding.rule.starts_with("unchecked/")
                && finding.severity >= least
        });

        let is_refusal = |concern: &Concern| concern.finding.rule.starts_with("api/");
        let doubted: BTreeSet<_> = concerns.iter().filter(|it| is_refusal(it)).filter_map(|it| it.manifest).collect();
        let doubted: Vec<_> = targets.iter().filter(|target| doubted.contains(&target.manifest)).collect();
        let lacking: BTreeSet<&ObjectId> = concerns.iter().filter_map(|concern| concern.lacks.as_ref()).collect();
        let (opinions, absent) = self.check(futures::try_join!(
            futures::future::try_join_all(doubted.iter().map(|target| skeg_deploy::second_opinion(api, target))),
            skeg_deploy::absent(api, lacking, namespace),
        ))?;
        let opinions: HashMap<_, _> = doubted.iter().map(|target| target.manifest).zip(opinions).collect();
        concerns.retain_mut(|concern| {
            match concern.manifest.and_then(|manifest| opinions.get(&manifest)).filter(|_| is_refusal(concern)) {
                Some(Opinion::Accepts) => return false,
                Some(Opinion::KnowsTheFields) if concern.finding.rule == "api/unknown-field" => return false,
                _ => {}
            }
            concern.lacks.as_ref().is_none_or(|id| absent.contains(id))
        });

        let faulty: BTreeSet<_> =
            concerns.iter().filter(|it| it.finding.is_error()).filter_map(|it| it.manifest).collect();
        problems.retain(|it| !(matches!(it.fault, Fault::Duplicate | Fault::BadName) && faulty.contains(&it.manifest)));
        problems.sort_by_key(|problem| problem.manifest);
        self.report(&concerns, &Subjects::Sources, &problems, Severity::Error)?;
        let has_errors = concerns.iter().map(|concern| &concern.finding).any(Finding::is_error);
        if has_errors || !problems.is_empty() { Err(Failure::Reported) } else { Ok(()) }
    }
}
