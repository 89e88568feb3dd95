//! Reads the sources for a server's cluster. What a chart needs to know of that, the server finds out in a task.

use std::sync::Arc;

use skeg_diagnostic::{Finding, Severity};
use skeg_model::Manifest;
use skeg_orchestrator::{Action, Concern, Order, Task};
use skeg_source::{HasAny, Loaded};
use tokio::runtime::Handle;

use super::events::Heard;
use super::server::Server;
use crate::cli::SourceArguments;
use crate::cluster::charts::{self, Purpose, Survey};
use crate::cluster::notice::Notice;
use crate::cluster::{TargetArguments, fail_plainly, order, release_of};
use crate::failure::Failure;
use crate::sources;

/// Sources, and an order for them with the defaults for all else.
pub(super) struct Rendered {
    pub loaded: &'static Loaded,
    pub order: Order,
}

impl Rendered {
    pub(super) fn new(loaded: &'static Loaded, target: &TargetArguments, server: &Server) -> Result<Self, Failure> {
        let (settings, release) = release_of(loaded, target)?;
        let named = [&target.namespace, &settings.namespace, &server.namespace];
        let namespace = named.into_iter().flatten().find(|name| !name.is_empty()).map_or("default", String::as_str);
        Ok(Self { loaded, order: order::blank(loaded, namespace.to_owned(), release) })
    }

    pub(super) async fn read(
        arguments: &SourceArguments,
        target: &TargetArguments,
        server: &Arc<Server>,
        (purpose, priority): (Purpose, i32),
    ) -> Result<Self, Failure> {
        let Self { loaded, order } = Self::new(sources::load_or_defer(arguments)?, target, server)?;
        if !loaded.needs_cluster {
            return Ok(Self { loaded, order });
        }
        let Order { namespace, release, .. } = order;
        let question = Order {
            plan_only: true,
            survey: true,
            priority,
            ..Order::new(Action::Up, namespace.clone(), release.clone())
        };
        let survey = survey(server, &question).await.map_err(|finding| fail_plainly(&finding))?;
        let has_any = (purpose == Purpose::Deploy).then(|| has_any(Arc::clone(server), question));
        let inputs = charts::inputs(arguments, (release, namespace), survey, has_any);
        Self::new(charts::read(inputs).await?, target, server)
    }
}

/// Ends the command if the check has found an error that `is_open` does not leave to the cluster. It is for a run that
/// nobody follows, or that others depend on.
pub(super) fn refuse_errors(
    order: &Order,
    (checked, loaded): (&[Finding], &Loaded),
    is_open: impl Fn(&Concern) -> bool,
) -> Result<(), Failure> {
    let all = order.concerns.iter().flatten().zip(checked);
    let errors = all.filter(|(concern, finding)| finding.severity == Severity::Error && !is_open(concern));
    sources::stop_on_errors(&errors.map(|(_, finding)| finding.clone()).collect::<Vec<_>>(), &loaded.bundle)
}

async fn survey(server: &Server, question: &Order) -> Result<Survey, Finding> {
    let task: Task = server.submit("/tasks", question, None).await.map_err(|fault| fault.finding)?;
    let (mut log, mut answer) = (server.log(&task.status.id), None);
    loop {
        match log.next().await.map_err(|fault| fault.finding)? {
            Heard::Entry(entry) => {
                if let Ok(Notice::Surveyed { survey }) = serde_json::from_value(entry.detail) {
                    answer = Some(survey);
                }
            }
            Heard::End(task) => {
                let finding = Finding::error("server/task", "the server cannot say what a chart needs of its cluster");
                return answer.ok_or(finding.note(task.status.message.unwrap_or_default()));
            }
        }
    }
}

/// For the thread that reads the sources, while this one drives the connection.
fn has_any(server: Arc<Server>, question: Order) -> HasAny {
    let runtime = Handle::current();
    Arc::new(move |manifests: Vec<Manifest>| {
        let question = Order { manifests, ..question.clone() };
        runtime.block_on(survey(&server, &question)).map(|survey| survey.has_any)
    })
}
