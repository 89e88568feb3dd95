//! Shell loops whose condition cannot fail.

use super::{Report, Subject};

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    for script in subject.containers.iter().flat_map(|it| [it.all("command.*"), it.all("args.*")]).flatten() {
        if let Some(head) = hasty_loop(script.text()) {
            let message = "this `until` loop never waits, because its condition cannot fail";
            let draft = report.warn("script/wait-loop", &script.path, message);
            draft.help("remove the `|| true` from its condition").part = Some(head.to_owned());
        }
    }
}

/// The first `until` whose condition ends in a command that always succeeds.
fn hasty_loop(script: &str) -> Option<&str> {
    let commands = script.lines().filter(|line| !line.trim_start().starts_with('#')).flat_map(|line| line.split(';'));
    let commands = commands.map(str::trim).filter(|command| !command.is_empty());
    let (head, _) = commands.clone().zip(commands.skip(1)).find(|(command, next)| {
        (command.starts_with("until ") || command.contains("&& until "))
            && command.rsplit_once("||").is_some_and(|(_, last)| matches!(last.trim(), "true" | ":" | "/bin/true"))
            && next.split_whitespace().next() == Some("do")
    })?;
    Some(head)
}
