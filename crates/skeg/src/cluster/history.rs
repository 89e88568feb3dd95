//! `skeg history`.

use std::io::Write;

use serde_json::json;
use skeg_deploy::{Deed, Ending, Error, History, Revision};

use super::output::table;
use super::{Format, ReleaseArguments, Session};
use crate::failure::Failure;

const HEADINGS: [&str; 7] = ["REVISION", "STARTED", "ACTION", "OUTCOME", "OBJECTS", "COMMIT", "BY"];
const SHOWN_COMMIT_LENGTH: usize = 10;

pub(crate) async fn history(arguments: &ReleaseArguments) -> Result<(), Failure> {
    let (session, release) = Session::open_release(arguments).await?;
    let history = session.check(History::read(&session.connection.api, &release).await)?;
    if history.revisions.is_empty() {
        return session.check(Err(Error::NoHistory(release)));
    }
    let mut rows = vec![HEADINGS.map(str::to_owned)];
    for revision in &history.revisions {
        let is_current = history.current() == Some(revision);
        let Revision { number, started, finished, objects, commit, author, user, migrates, .. } = revision;
        session.print_json(|| {
            json!({
                "event": "revision", "revision": number, "current": is_current, "action": action(revision),
                "outcome": outcome(revision), "started": started, "finished": finished, "objects": objects,
                "migration": migrates, "commit": commit, "author": author, "user": user,
            })
        })?;
        let row = [
            format!("{number}{}", if is_current { " *" } else { "" }),
            started.strftime("%F %T UTC").to_string(),
            action(revision) + if *migrates { ", with a migration" } else { "" },
            outcome(revision).to_owned(),
            objects.to_string(),
            commit.as_deref().map(shorten).unwrap_or_default(),
            user.as_ref().map_or_else(|| author.clone(), |user| format!("{author} as {user}")),
        ];
        rows.push(row.map(|cell| session.clean(&cell)));
    }
    if session.format == Format::Text {
        anstream::stdout().write_all(table(&rows).as_bytes())?;
    }
    Ok(())
}

pub(super) fn outcome(revision: &Revision) -> &'static str {
    match revision.ending {
        Ending::Unfinished => "unfinished",
        Ending::Succeeded => "succeeded",
        Ending::Failed => "failed",
        Ending::Undone => "failed, rolled back",
        Ending::Interrupted => "interrupted",
    }
}

fn action(revision: &Revision) -> String {
    match revision.deed {
        Deed::Up => "up".to_owned(),
        Deed::Rollback(to) => format!("rollback to {to}"),
        Deed::Down => "down".to_owned(),
    }
}

fn shorten(commit: &str) -> String {
    format!("{commit:.SHOWN_COMMIT_LENGTH$}{}", if commit.ends_with("-dirty") { "-dirty" } else { "" })
}
