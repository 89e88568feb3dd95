//! Variables that libraries read themselves. The only safe way to change one is to start again with another.

use std::os::unix::process::CommandExt;
use std::process::Command;

use crate::SMALL_PAGES;

pub(crate) fn settle(is_server: bool) {
    let mut changes: Vec<_> = ["NO_PROXY", "no_proxy"].into_iter().filter_map(without_empty_entries).collect();
    if is_server && std::env::var_os(SMALL_PAGES.0).is_none() {
        changes.push((SMALL_PAGES.0, SMALL_PAGES.1.to_owned()));
    }
    if !changes.is_empty()
        && let Ok(program) = std::env::current_exe()
    {
        // If this fails, kube names its variable when it matters.
        let mut arguments = std::env::args_os();
        _ = Command::new(program).arg0(arguments.next().unwrap_or_default()).args(arguments).envs(changes).exec();
    }
}

/// kubectl passes over an empty entry, as `NO_PROXY=$NO_PROXY,more` leaves one. kube refuses the list.
fn without_empty_entries(name: &str) -> Option<(&str, String)> {
    let list = std::env::var(name).ok()?;
    let entries: Vec<_> = list.split(',').filter(|entry| !entry.trim().is_empty()).collect();
    Some((name, entries.join(","))).filter(|(_, mended)| *mended != list)
}
