//! kubectl passes over an empty entry in `NO_PROXY`, as `NO_PROXY=$NO_PROXY,more` leaves one. kube refuses the list.

use std::os::unix::process::CommandExt;
use std::process::Command;

/// kube reads the variable itself, and the only safe way to change one is to start again with another.
pub(crate) fn drop_empty_entries() {
    let mend = |name| {
        let list = std::env::var(name).ok()?;
        let entries: Vec<_> = list.split(',').filter(|entry| !entry.trim().is_empty()).collect();
        Some((name, entries.join(","))).filter(|(_, mended)| *mended != list)
    };
    let mended: Vec<_> = ["NO_PROXY", "no_proxy"].into_iter().filter_map(mend).collect();
    if !mended.is_empty()
        && let Ok(program) = std::env::current_exe()
    {
        // If this fails, kube names the variable when it matters.
        _ = Command::new(program).args(std::env::args_os().skip(1)).envs(mended).exec();
    }
}
