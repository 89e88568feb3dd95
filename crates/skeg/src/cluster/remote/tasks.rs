//! `skeg tasks`.

use std::io::{self, Write};

use http::StatusCode;
use serde_json::json;
use skeg_orchestrator::{BatchDetail, Page, State, Status, Task};
use skeg_source::Bundle;

use super::arguments::{TasksArguments, TasksCommand};
use super::fault::Fault;
use super::follower::{Follower, fate};
use super::server::{Server, Stake, escape};
use super::{batch, until_interrupted};
use crate::cluster::Format;
use crate::cluster::output::{NOTABLE, clean, line, say, table};
use crate::cluster::present::Form;
use crate::failure::Failure;

const HEADINGS: [&str; 8] = ["ID", "CREATED", "STATE", "ACTION", "NAMESPACE", "RELEASE", "BY", "MESSAGE"];
const MOST_PER_PAGE: usize = 500;
const MOST_MESSAGE_CHARACTERS: usize = 80;

pub(crate) async fn tasks(arguments: &TasksArguments) -> Result<(), Failure> {
    let (server, format) = (Server::open(&arguments.server.access()).await?, arguments.format);
    match &arguments.command {
        None => list(&server, arguments).await,
        Some(TasksCommand::Follow { id }) => until_interrupted(&server, follow(&server, id, format)).await,
        Some(TasksCommand::Cancel { id }) => cancel(&server, id, format).await,
        Some(TasksCommand::Link) => {
            let link = server.check(server.sign_in_link().await)?;
            let text = if format == Format::Json { json!({ "event": "link", "url": link }).to_string() } else { link };
            Ok(writeln!(io::stdout(), "{text}")?)
        }
    }
}

async fn list(server: &Server, arguments: &TasksArguments) -> Result<(), Failure> {
    let (limit, mut tasks, mut after) = (arguments.limit as usize, Vec::<Task>::new(), arguments.after.clone());
    loop {
        let mut path = format!("/tasks?limit={}", (limit - tasks.len()).min(MOST_PER_PAGE));
        let filters = [&arguments.namespace, &arguments.release, &arguments.state, &after];
        for (name, value) in ["namespace", "release", "state", "after"].into_iter().zip(filters) {
            path.extend(value.iter().map(|value| format!("&{name}={}", escape(value))));
        }
        let Page { items, next } = server.check(server.get(&path).await)?;
        tasks.extend::<Vec<_>>(items);
        let is_stuck = next == after;
        after = next;
        if after.is_none() || is_stuck || tasks.len() >= limit {
            break;
        }
    }
    let no_sources = Bundle::default();
    if arguments.format == Format::Json {
        tasks.iter().try_for_each(|task| print_record("task", task))?;
    } else if tasks.is_empty() {
        say("There are no such tasks.\n");
    } else {
        let rows = tasks.iter().map(|task| row(task).map(|cell| clean(&cell, &no_sources)));
        let rows: Vec<_> = [HEADINGS.map(str::to_owned)].into_iter().chain(rows).collect();
        anstream::stdout().write_all(table(&rows).as_bytes())?;
    }
    if let Some(mark) = after {
        say(&format!("There may be more: add --after {}\n", clean(&mark, &no_sources)));
    }
    Ok(())
}

fn row(Task { status, action, plan_only, namespace, release, .. }: &Task) -> [String; HEADINGS.len()] {
    let message = status.message.as_deref().unwrap_or_default();
    let is_long = message.chars().nth(MOST_MESSAGE_CHARACTERS).is_some();
    [
        status.id.clone(),
        status.created.strftime("%F %T UTC").to_string(),
        status.state.as_str().to_owned(),
        format!("{}{}", action.as_str(), if *plan_only { " (plan)" } else { "" }),
        namespace.clone(),
        release.clone().unwrap_or_default(),
        status.user.clone(),
        format!("{message:.MOST_MESSAGE_CHARACTERS$}{}", if is_long { "..." } else { "" }),
    ]
}

async fn follow(server: &Server, id: &str, format: Format) -> Result<(), Failure> {
    let (kind, _) = server.check(find(server, id).await)?;
    server.set_stake(Stake::Accepted(id.to_owned()));
    if kind == "batch" {
        return batch::follow(server, id, format, &[]).await;
    }
    Follower::new(Form::Run(format), &Bundle::default(), Vec::new()).follow(server, id).await.1
}

/// Fails only if it has ended in another way.
async fn cancel(server: &Server, id: &str, format: Format) -> Result<(), Failure> {
    let (kind, path) = server.check(find(server, id).await)?;
    let status: Status = server.check(server.post(&format!("{path}/cancel")).await)?;
    if format == Format::Json {
        print_record(kind, &status)?;
    }
    match status.state {
        State::Cancelled => say(&line(NOTABLE, "Cancelled", &format!("{kind} {id}"))),
        State::Queued | State::Running => say(&line(NOTABLE, "Cancelling", &format!("{kind} {id}"))),
        state => {
            say(&format!("There is nothing to cancel: the {kind} {id} {}.\n", fate(state)));
            return Err(Failure::Reported);
        }
    }
    Ok(())
}

/// Whether it is a `task` or a `batch`, and its path.
async fn find(server: &Server, id: &str) -> Result<(&'static str, String), Fault> {
    let (task, batch) = (format!("/tasks/{id}"), format!("/batches/{id}"));
    let is_absent = |fault: &Fault| fault.status == Some(StatusCode::NOT_FOUND);
    match server.get::<Task>(&task).await {
        Err(absent) if is_absent(&absent) => match server.get::<BatchDetail>(&batch).await {
            Err(fault) if is_absent(&fault) => Err(absent),
            found => found.map(|_| ("batch", batch)),
        },
        found => found.map(|_| ("task", task)),
    }
}

pub(super) fn print_record(kind: &str, item: &impl serde::Serialize) -> io::Result<()> {
    let mut record = json!(item);
    super::follower::make_printable(&mut record);
    record["event"] = kind.into();
    writeln!(io::stdout(), "{record}")
}
