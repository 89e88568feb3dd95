//! Follows a batch: a line for each change of a member, and the log of each that fails.

use std::collections::HashMap;

use anstyle::Style;
use skeg_orchestrator::{Batch, BatchDetail, Id, State, Status, Task};
use skeg_source::Bundle;

use super::Sources;
use crate::cluster::Format;
use crate::cluster::output::{BAD, BUSY, GOOD, NOTABLE, QUIET, clean, line, say};
use crate::cluster::present::Form;
use crate::cluster::remote::follower::Follower;
use crate::cluster::remote::server::{Server, escape};
use crate::cluster::remote::tasks::print_record;
use crate::failure::Failure;

struct Watch<'a> {
    server: &'a Server,
    format: Format,
    sources: &'a [Sources],
    no_sources: Bundle,
    /// How far each task has been shown to be, as [`stage`] counts.
    shown: HashMap<Id, u64>,
}

pub(in crate::cluster::remote) async fn follow(
    server: &Server,
    id: &str,
    format: Format,
    sources: &[Sources],
) -> Result<(), Failure> {
    let mut watch = Watch { server, format, sources, no_sources: Bundle::default(), shown: HashMap::new() };
    loop {
        // The stream has no replay, so it is open before the present state is read.
        let mut events = server.check(server.events(&format!("/events?batch={}", escape(id)), None).await)?;
        let BatchDetail { batch, mut members } = server.check(server.get(&format!("/batches/{}", escape(id))).await)?;
        members.sort_by_key(|task| (task.status.finished.is_none(), task.status.finished));
        for task in &members {
            watch.show(task).await;
        }
        if batch.status.state.is_finished() {
            return watch.conclude(&batch);
        }
        loop {
            let Some(event) = events.next().await else { break server.check(server.start_afresh().await)? };
            match event.name.as_str() {
                "task" => watch.show(&server.check(event.parse(server))?).await,
                "batch" if server.check(event.parse::<Status>(server))?.state.is_finished() => break,
                _ => {}
            }
        }
    }
}

impl Watch<'_> {
    /// An event can be older than the state that was read.
    async fn show(&mut self, task: &Task) {
        let shown = self.shown.entry(task.status.id.clone()).or_insert(1);
        if stage(task) <= *shown {
            return;
        }
        *shown = stage(task);
        if self.format == Format::Json {
            // The exit status is the batch's, whether or not anyone still reads.
            _ = print_record("task", task);
        }
        let name = task.member.as_deref().unwrap_or_default();
        self.say(
            &task.status,
            &if task.undoes.is_some() { format!("the rollback of {name}") } else { name.to_owned() },
        );
        if task.status.state == State::Failed {
            let own = self.sources.iter().find(|it| it.name == name && task.undoes.is_none());
            let (bundle, checked) = own.map_or((&self.no_sources, Vec::new()), |it| (it.bundle, it.checked.clone()));
            _ = Follower::new(Form::Run(Format::Text), bundle, checked).follow(self.server, &task.status.id).await;
        }
    }

    fn conclude(&self, batch: &Batch) -> Result<(), Failure> {
        self.say(&batch.status, "the batch");
        if self.format == Format::Json {
            _ = print_record("batch", batch);
        }
        match batch.status.state {
            State::Succeeded => Ok(()),
            State::Cancelled => Err(Failure::Interrupted),
            _ => Err(Failure::Reported),
        }
    }

    fn say(&self, status: &Status, subject: &str) {
        let (style, word) = heading(status.state);
        let message = status.message.as_ref().filter(|_| status.state != State::Running);
        let detail = message.map(|message| format!(": {message}")).unwrap_or_default();
        say(&line(style, word, &clean(&format!("{subject}{detail}"), &self.no_sources)));
    }
}

/// It only ever grows, from 1 for a task that has yet to start.
fn stage(task: &Task) -> u64 {
    match task.status.state {
        State::Running => u64::from(task.attempts) * 2,
        State::Queued => u64::from(task.attempts) * 2 + 1,
        _ => u64::MAX,
    }
}

fn heading(state: State) -> (Style, &'static str) {
    match state {
        State::Queued => (NOTABLE, "Retrying"),
        State::Running => (BUSY, "Started"),
        State::Succeeded => (GOOD, "Succeeded"),
        State::Failed => (BAD, "Failed"),
        State::Cancelled => (NOTABLE, "Cancelled"),
        State::Skipped => (QUIET, "Skipped"),
    }
}
