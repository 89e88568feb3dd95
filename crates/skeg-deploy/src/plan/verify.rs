//! Asks the server, in dry runs, what it would make of one object.

use skeg_model::{Object, Replace, Value, patch, path};

use super::excuse::Upcoming;
use super::{Action, Draft, FieldChange, diff, replacement};
use crate::api::{Api, Reply, Write};
use crate::marks::MANAGER;
use crate::write::{self, Prepared};
use crate::{ApiError, Fault, Problem, Target, refusal};

pub(super) struct Verdict {
    pub position: usize,
    pub action: Action,
    pub changes: Vec<FieldChange>,
    pub unverified: Option<String>,
    pub notes: Vec<String>,
    pub problems: Vec<Problem>,
}

struct Trial<'a> {
    api: &'a Api,
    draft: &'a Draft,
    upcoming: &'a Upcoming,
    target: &'a Target,
    verdict: Verdict,
}

impl Draft {
    pub(super) async fn verify(&self, api: &Api, position: usize, upcoming: &Upcoming) -> Result<Verdict, ApiError> {
        let target = &self.targets[position];
        let (changes, notes, problems) = Default::default();
        let verdict = Verdict { position, action: target.action, changes, unverified: None, notes, problems };
        let mut trial = Trial { api, draft: self, upcoming, target, verdict };
        match &self.live[position] {
            None => trial.create().await?,
            Some(live) => trial.update(live).await?,
        }
        Ok(trial.verdict)
    }
}

impl Trial<'_> {
    async fn create(&mut self) -> Result<(), ApiError> {
        self.verdict.unverified = super::excuse::lacks_place(&self.draft.targets, self.target);
        if self.asks() && self.verdict.unverified.is_none() {
            self.hear(write::apply(self.api, self.target, &self.target.object, true).await)?;
        }
        Ok(())
    }

    async fn update(&mut self, live: &Value) -> Result<(), ApiError> {
        let prepared = Prepared::new(self.target, live);
        let (predicted, violations) = prepared.predict();
        let mut immutable: Vec<_> = (violations.into_iter())
            .map(|it| {
                Problem::new(
                    self.target.manifest,
                    it.field.clone(),
                    Fault::Immutable,
                    format!("`{}` cannot be changed in place", it.field),
                )
            })
            .collect();
        let mut stored = None;
        if self.asks() && self.verdict.action == Action::Update {
            match self.try_update(&prepared, &predicted).await {
                // What is valid in a new object, and not in this one, is immutable.
                Err(error)
                    if error.code() == Some(422) && write::check_creatable(self.api, self.target).await.is_ok() =>
                {
                    if immutable.is_empty() {
                        let refused = refusal::explain(self.target, error)?.into_iter();
                        immutable = refused.map(|problem| Problem { fault: Fault::Immutable, ..problem }).collect();
                    }
                }
                answer => {
                    stored = self.hear(answer)?;
                    immutable.retain(|_| self.verdict.unverified.is_some());
                }
            }
        }
        let is_same = |stored: &Value| {
            diff::essence(stored) == diff::essence(live)
                && skeg_model::apply::Owned::by(MANAGER, stored).0 == prepared.owned().0
        };
        if !prepared.needs_handover && stored.as_ref().is_some_and(is_same) {
            self.verdict.action = Action::Unchanged;
            return Ok(());
        }
        let (position, after) = (self.verdict.position, stored.as_ref().unwrap_or(&predicted));
        self.verdict.changes =
            diff::changes(&self.draft.own[position], self.draft.known[position].as_ref(), live, after);
        if self.target.is_adopted {
            self.verdict.changes.iter_mut().for_each(|change| change.drift = None);
        }
        self.consider_replacing(live, immutable).await
    }

    async fn consider_replacing(&mut self, live: &Value, immutable: Vec<Problem>) -> Result<(), ApiError> {
        let (api, target, consent, asks) = (self.api, self.target, self.draft.request.consent, self.asks());
        let verdict = &mut self.verdict;
        let replace = target.directives.replace.max(if consent.replace { Replace::IfNeeded } else { Replace::Never });
        let is_renewed = replace >= Replace::OnChange && !verdict.changes.is_empty() && !target.is_adopted;
        if is_renewed || (replace >= Replace::IfNeeded && !immutable.is_empty()) {
            verdict.action = Action::Replace;
        } else if verdict.action == Action::Update {
            let cost = replacement::cost(target, live);
            let priced = |it: Problem| Problem { message: format!("{}; if it is replaced, {cost}", it.message), ..it };
            verdict.problems.extend(immutable.into_iter().map(priced));
        }
        if verdict.action == Action::Replace && asks {
            let tried = futures::try_join!(write::check_creatable(api, target), api.dry_delete(&target.scope, live));
            if let Err(error) = tried {
                self.hear(Err(error))?;
            }
        }
        Ok(())
    }

    /// A dry run cannot follow another, so an apply that comes after a handover is tried as the patch that it amounts to.
    async fn try_update(&self, prepared: &Prepared, predicted: &Object) -> Result<Reply, ApiError> {
        match write::apply(self.api, self.target, &prepared.object, true).await {
            Err(error) if error.code() != Some(422) => Err(error),
            _ if prepared.needs_handover => {
                let mut patch = patch::between(&prepared.live, predicted);
                patch.at_mut(&path!["metadata"]).into_iter().for_each(|it| _ = it.remove("managedFields"));
                self.api.merge(&self.target.scope, &self.target.id.name, &patch, Write::DRY).await
            }
            answer => answer,
        }
    }

    /// The object that the server would store, if it accepts it.
    fn hear(&mut self, answer: Result<Reply, ApiError>) -> Result<Option<Value>, ApiError> {
        let error = match answer {
            Ok(reply) => {
                self.verdict.notes.extend(reply.warnings.iter().map(|warning| format!("the server warns: {warning}")));
                return Ok(Some(reply.value));
            }
            Err(error) => error,
        };
        self.verdict.unverified = self.upcoming.excuses(&self.draft.targets, self.target, &error);
        if self.verdict.unverified.is_none() {
            self.verdict.problems.extend(refusal::explain(self.target, error)?);
        }
        Ok(None)
    }

    fn asks(&self) -> bool {
        self.draft.request.goal.asks_the_server()
    }
}
