//! `skeg plan`, and the planning that comes before each change.

mod markdown;
mod text;
mod view;

use skeg_deploy::{Draft, Goal, Plan};
use skeg_diagnostic::Severity;
use skeg_orchestrator::{Order, Rehearsal};

pub(super) use self::text::verdicts_text;
pub(super) use self::view::{Subject, Verdict, View};
use super::arguments::PlanArguments;
use super::charts::Purpose;
use super::conduct::request;
use super::images::Intent;
use super::notice::Notice;
use super::present::Form;
use super::{Audience, Format, Session, Subjects, findings, remote};
use crate::failure::Failure;

pub(crate) async fn plan(arguments: &PlanArguments) -> Result<(), Failure> {
    if let Some(address) = &arguments.remote.server {
        return Box::pin(remote::plan(arguments, address)).await;
    }
    let mut session = Session::open(&arguments.sources, &arguments.target, Format::Text, Purpose::Deploy).await?;
    session.audience = Audience::terminal(Form::Review(arguments.format));
    session.begin_review()?;
    let judged = async {
        let order = session.checked(session.with_images(arguments.order(session.order()), Intent::Foresee)?)?;
        arguments.judge(session.review(&order).await?.has_changes())
    };
    let judged = judged.await;
    match session.presenter() {
        Some(mut presenter) => presenter.finish(judged),
        None => judged,
    }
}

impl PlanArguments {
    pub(super) fn judge(&self, has_changes: bool) -> Result<(), Failure> {
        if self.exit_code && has_changes { Err(Failure::Differs) } else { Ok(()) }
    }
}

impl Session<'_> {
    pub(super) fn begin_review(&self) -> Result<(), Failure> {
        self.notify(&Notice::Reviewing { view: View::empty(self) })
    }

    /// A plan that nothing blocks, and that does not stall. It waits for no lock.
    pub(super) async fn review(&self, order: &Order) -> Result<Plan, Failure> {
        let draft = self.check(Draft::read(&self.connection.api, request(order)).await)?;
        let plan = self.decide(draft, order, Severity::Note).await?;
        self.notify(&Notice::Plan { view: View::new(self, &plan) })?;
        self.object_to(&plan)?;
        if order.rehearsal != Rehearsal::Skip {
            self.list_verdicts(&plan, order.rehearsal == Rehearsal::AllowStall).await?;
        }
        Ok(plan)
    }

    /// Settles the order's concerns, if it deploys, and makes the plan. Findings milder than `least` are left out.
    pub(super) async fn decide(&self, mut draft: Draft, order: &Order, least: Severity) -> Result<Plan, Failure> {
        self.bundle.redactor().learn(&draft.secret_bearers(), []);
        let problems = std::mem::take(&mut draft.problems);
        if draft.request.goal == Goal::Deploy {
            self.preflight(order, &draft.targets, problems, least).await?;
        } else {
            self.refuse(&Subjects::of(&draft), problems)?;
        }
        self.check(draft.plan(&self.connection.api).await)
    }

    /// Reports what is wrong with a plan, and ends the command if that blocks it.
    pub(super) fn object_to(&self, plan: &Plan) -> Result<(), Failure> {
        let subjects = Subjects::of(&plan.draft);
        self.report(Vec::new(), &subjects, &plan.warnings, Severity::Warning)?;
        for obstacle in &plan.obstacles {
            self.notify(&Notice::Finding { finding: findings::obstacle(obstacle, self.bundle) })?;
        }
        self.refuse(&subjects, plan.problems.clone())?;
        if plan.is_blocked() { Err(Failure::Reported) } else { Ok(()) }
    }
}
