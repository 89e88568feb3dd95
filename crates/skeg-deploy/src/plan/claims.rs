//! Whose each object is, and whose it is to be.

use skeg_model::{Value, path};

use super::{Draft, Goal, Step};
use crate::marks::{self, AMENDED, RELEASE_LABELS};
use crate::{Deployer, Fault, Problem, Release, Target};

impl Draft {
    /// Marks the target as the release's. Fails if it is another's, and the user has not asked to take it.
    pub(super) fn claim(&mut self, position: usize, step: &mut Step) -> Result<(), Problem> {
        let release = self.release().cloned();
        let (target, live) = (&mut self.targets[position], self.live[position].as_ref());
        marks::remove_entries(&mut target.object, "labels", &RELEASE_LABELS);
        marks::remove_entries(&mut target.object, "annotations", &[AMENDED]);
        if let Some(release) = &release {
            mark(target, release);
        }
        let Some(live) = live else { return Ok(()) };
        match (Deployer::of(live), release) {
            (Deployer::Release(owner), Some(release)) if owner == release => {}
            (Deployer::Release(owner), None) => {
                mark(target, &owner);
                if !live["metadata"]["annotations"][AMENDED].is_null() {
                    amend(target);
                }
            }
            (Deployer::Other, None) => {}
            (owner @ (Deployer::Release(_) | Deployer::Helm(_)), _) if !self.request.consent.adopt => {
                let message = format!("it belongs to {owner}");
                return Err(Problem::new(target.manifest, path![], Fault::Foreign, message));
            }
            (deployer, _) => {
                target.is_adopted = !matches!(deployer, Deployer::Release(_) | Deployer::Other);
                step.adopted_from = Some(deployer);
            }
        }
        Ok(())
    }

    /// For a target that is about to be changed. An unnamed run leaves a release's object in that release.
    pub(super) fn trespass(&mut self, position: usize, step: &mut Step) {
        let owner = self.live[position].as_ref().and_then(Release::of);
        if let Some(owner) = owner.filter(|_| self.history.is_none() && self.request.goal == Goal::Deploy) {
            amend(&mut self.targets[position]);
            step.notes.push(format!("it stays in {owner}, whose history will not have this change"));
        }
    }
}

fn mark(target: &mut Target, release: &Release) {
    // The server gives these kinds the labels of their pods, unless they have some of their own.
    let inherits = target.is_job() || target.object.is("", "ReplicationController");
    if inherits && target.object.labels().entries().is_empty() {
        target.object["metadata"]["labels"] = target.object["spec"]["template"]["metadata"]["labels"].clone();
    }
    release.mark(&mut target.object);
}

fn amend(target: &mut Target) {
    target.object["metadata"]["annotations"][AMENDED] = Value::from("true");
}
