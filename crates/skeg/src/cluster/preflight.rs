//! The check that comes before `up` writes anything. Where the cluster knows better than skeg, the cluster decides.

use std::collections::{BTreeSet, HashMap};

use skeg_check::Options;
use skeg_deploy::{Fault, Opinion, Problem, Resolved};
use skeg_diagnostic::{Finding, Severity};
use skeg_model::{Object, ObjectId};
use skeg_orchestrator::{Concern, Order};
use skeg_source::{Loaded, Settings};

use super::notice::{Anchor, Complaint};
use super::place::Target;
use super::{Session, Subjects};
use crate::failure::Failure;

/// What the check finds with no cluster: as concerns for an order, and as the findings that those stand for.
pub(super) fn check(loaded: &Loaded, crds: &[Object], namespace: &str) -> (Vec<Concern>, Vec<Finding>) {
    let mut found = skeg_check::check(loaded, Options { crds, namespace: Some(namespace) });
    // Discovery will say which kinds are served, and the server checks what skeg cannot.
    found.retain(|skeg_check::Concern { finding, .. }| {
        !matches!(finding.rule, "api/unknown-kind" | "api/removed-version") && !finding.rule.starts_with("unchecked/")
    });
    let split = |skeg_check::Concern { finding, manifest, lacks }| {
        (Concern { finding: (&finding).into(), manifest, lacks }, finding)
    };
    found.into_iter().map(split).unzip()
}

/// Adds the check's concerns to `order`, and returns their findings.
pub(super) fn check_sources(loaded: &Loaded, order: &mut Order) -> Result<Vec<Finding>, Failure> {
    let (concerns, findings) = check(loaded, &crate::check::read_crds(&[], loaded)?, &order.namespace);
    order.concerns = Some(concerns);
    Ok(findings)
}

/// Whether it says that the cluster would refuse the object, which the cluster can gainsay.
pub(super) fn is_refusal(concern: &Concern) -> bool {
    concern.finding.rule.starts_with("api/")
}

impl Session<'_> {
    pub(super) fn checked(&self, mut order: Order) -> Result<Order, Failure> {
        self.refuse_place_of_environment()?;
        let findings = check_sources(self.loaded, &mut order)?;
        if let Some(mut presenter) = self.presenter() {
            presenter.kept = findings;
        }
        Ok(order)
    }

    /// Flags that spell out the target of an environment would put the project's defaults in place of its variables.
    fn refuse_place_of_environment(&self) -> Result<(), Failure> {
        let (Ok(settings), Target::Context { name: context, namespace }) =
            (&self.loaded.settings, &self.connection.place.target)
        else {
            return Ok(());
        };
        let is_here = |it: &Settings| {
            it.context.as_ref() == Some(context)
                && *it.namespace.as_ref().unwrap_or(namespace) == self.connection.namespace
                && it.release.as_deref() == self.release.as_ref().map(|release| release.name.as_str())
        };
        let Some((name, _)) = settings.unchosen.iter().find(|(_, it)| is_here(it)).filter(|_| !is_here(settings))
        else {
            return Ok(());
        };
        let finding = Finding::error(
            "source/project",
            format!("this is the target of `[env.{name}]` in skeg.toml, whose settings would be left out"),
        );
        self.tell(&finding.help(format!("pass `--env {name}`")))?;
        Err(Failure::Reported)
    }

    /// Reports the concerns that stand and `problems` together, and ends the command if any is an error. Findings
    /// milder than `least` are left out.
    pub(super) async fn preflight(
        &self,
        order: &Order,
        targets: &Resolved,
        mut problems: Vec<Problem>,
        least: Severity,
    ) -> Result<(), Failure> {
        let (api, namespace) = (&self.connection.api, self.connection.namespace.as_str());
        let mut concerns: Vec<_> = order.concerns.iter().flatten().enumerate().collect();
        concerns.retain(|(_, concern)| concern.finding.severity >= least);

        let doubted = concerns.iter().filter(|(_, it)| is_refusal(it)).filter_map(|(_, it)| it.manifest);
        let doubted: BTreeSet<_> = doubted.collect();
        let doubted: Vec<_> = targets.iter().filter(|target| doubted.contains(&target.manifest)).collect();
        let lacking: BTreeSet<&ObjectId> = concerns.iter().filter_map(|(_, concern)| concern.lacks.as_ref()).collect();
        let (opinions, absent) = self.check(futures::try_join!(
            futures::future::try_join_all(doubted.iter().map(|target| skeg_deploy::second_opinion(api, target))),
            skeg_deploy::absent(api, lacking, namespace),
        ))?;
        let opinions: HashMap<_, _> = doubted.iter().map(|target| target.manifest).zip(opinions).collect();
        concerns.retain(|(_, concern)| {
            match concern.manifest.and_then(|manifest| opinions.get(&manifest)).filter(|_| is_refusal(concern)) {
                Some(Opinion::Accepts) => return false,
                Some(Opinion::KnowsTheFields) if concern.finding.rule == "api/unknown-field" => return false,
                _ => {}
            }
            concern.lacks.as_ref().is_none_or(|id| absent.contains(id))
        });

        let errors = || concerns.iter().map(|(_, concern)| concern).filter(|it| it.finding.severity == Severity::Error);
        let faulty: BTreeSet<_> = errors().filter_map(|concern| concern.manifest).collect();
        problems.retain(|it| !(matches!(it.fault, Fault::Duplicate | Fault::BadName) && faulty.contains(&it.manifest)));
        problems.sort_by_key(|problem| problem.manifest);
        let complaints = concerns.iter().map(|&(position, concern)| Complaint {
            anchor: Some(Anchor::Kept(position)),
            ..Complaint::new(&concern.finding, self.bundle)
        });
        self.report(complaints.collect(), &Subjects::Sources, &problems, Severity::Error)?;
        if errors().next().is_some() || !problems.is_empty() { Err(Failure::Reported) } else { Ok(()) }
    }
}
