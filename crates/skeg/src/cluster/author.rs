//! Who is running skeg, and from which commit.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use skeg_deploy::Author;

/// Where the person's name may be. In CI, the login is the runner's.
const NAME_VARIABLES: [&str; 4] = ["GITHUB_ACTOR", "GITLAB_USER_LOGIN", "USER", "USERNAME"];
const TOKEN_LENGTH: usize = 8;

pub(super) fn author() -> Author {
    let user = NAME_VARIABLES.iter().find_map(|name| std::env::var(name).ok().filter(|it| !it.is_empty()));
    let host = gethostname::gethostname().to_string_lossy().into_owned();
    Author {
        name: user.map_or_else(|| host.clone(), |user| format!("{user}@{host}")),
        commit: None,
        token: std::iter::repeat_with(|| fastrand::digit(36)).take(TOKEN_LENGTH).collect(),
        clock: (jiff::Timestamp::now(), tokio::time::Instant::now()),
    }
}

/// The commit that the first of `paths` is checked out at, with `-dirty` if tracked files differ from it.
pub(super) fn commit(paths: &[PathBuf]) -> Option<String> {
    let first = paths.first().map_or(Path::new("."), PathBuf::as_path).canonicalize().ok()?;
    let mut git = Command::new("git");
    // A repository's own settings can name a monitor program, which git would run.
    git.args(["-c", "core.fsmonitor=false", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]);
    let output = git.current_dir(first.ancestors().find(|it| it.is_dir())?).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
