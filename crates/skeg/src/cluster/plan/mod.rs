//! `skeg plan`, and the planning that comes before each change.

mod markdown;
mod text;
mod view;

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use skeg_deploy::{Draft, Goal, Plan};
use skeg_diagnostic::Severity;
use skeg_rehearse::Outcome;

pub(super) use self::view::View;
use super::arguments::{PlanArguments, PlanFormat};
use super::charts::Purpose;
use super::images::Intent;
use super::{Format, Session, Subjects, findings};
use crate::failure::Failure;

pub(crate) async fn plan(arguments: &PlanArguments) -> Result<(), Failure> {
    let mut session = Session::open(&arguments.sources, &arguments.target, Format::Text, Purpose::Deploy).await?;
    session.records = Some(Mutex::default());
    let mut view = View::empty(&session);
    let judged = session.review(arguments, &mut view).await;
    view.findings =
        session.records.take().map(|it| it.into_inner().unwrap_or_else(PoisonError::into_inner)).unwrap_or_default();
    view.is_blocked = matches!(judged, Err(Failure::Reported));
    let shown = match arguments.format {
        PlanFormat::Text => Ok(()),
        PlanFormat::Json => writeln!(io::stdout(), "{:#}", serde_json::json!(view)),
        PlanFormat::Markdown => io::stdout().write_all(view.markdown().as_bytes()),
    };
    judged.and(shown.map_err(Failure::from))
}

impl Session {
    /// Fills `view` in as far as it gets.
    async fn review(&self, arguments: &PlanArguments, view: &mut View) -> Result<(), Failure> {
        // A reader that stops early must not turn a refusal into a success.
        let show = |text: String| {
            if arguments.format == PlanFormat::Text {
                _ = anstream::stdout().write_all(text.as_bytes());
            }
        };
        let request = self.with_images(self.request(Goal::Deploy, (&arguments.consent).into()), Intent::Foresee)?;
        let plan = self.decide(self.check(Draft::read(&self.connection.api, request).await)?, Severity::Note).await?;
        *view = View::new(self, &plan);
        show(view.text());
        self.object_to(&plan)?;
        let mut stalls = false;
        if let Some(verdicts) = if arguments.no_rehearsal { None } else { self.rehearse(&plan).await? } {
            view.add_rehearsal(self, &verdicts);
            show(view.rehearsal_text());
            stalls = verdicts.judged(self).any(|workload| workload.outcome == Outcome::Stalls);
            let rehearsal = verdicts.rehearsal(self);
            verdicts
                .judged(self)
                .filter_map(|workload| rehearsal.finding(workload))
                .try_for_each(|it| self.tell(&it))?;
        }
        match (stalls, arguments.exit_code && plan.has_changes()) {
            (true, _) => Err(Failure::Reported),
            (false, true) => Err(Failure::Differs),
            (false, false) => Ok(()),
        }
    }

    /// Checks the sources, if the draft is about any, and makes the plan. Findings milder than `least` are left out.
    pub(super) async fn decide(&self, mut draft: Draft, least: Severity) -> Result<Plan, Failure> {
        self.bundle.redactor().learn(&draft.secret_bearers(), []);
        let problems = std::mem::take(&mut draft.problems);
        if draft.request.goal == Goal::Deploy {
            self.preflight(&draft.targets, problems, least).await?;
        } else {
            self.refuse(&Subjects::of(&draft), problems)?;
        }
        self.check(draft.plan(&self.connection.api).await)
    }

    /// Reports what is wrong with a plan, and ends the command if that blocks it.
    pub(super) fn object_to(&self, plan: &Plan) -> Result<(), Failure> {
        let subjects = Subjects::of(&plan.draft);
        self.report(&[], &subjects, &plan.warnings, Severity::Warning)?;
        plan.obstacles.iter().try_for_each(|obstacle| self.tell(&findings::obstacle(obstacle)))?;
        self.refuse(&subjects, plan.problems.clone())?;
        if plan.is_blocked() { Err(Failure::Reported) } else { Ok(()) }
    }
}
