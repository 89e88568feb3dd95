//! Files that can be imported without being on disk.

use std::path::{Path, PathBuf};

use nickel_lang_core::cache::normalize_path;

/// They answer any import that leads through a folder of the name `folder`, so that a program means the same to a tool
/// that finds a copy of them there.
#[derive(Clone, Copy, Debug)]
pub struct Library {
    pub folder: &'static str,
    /// From `folder`, with `/` between their parts.
    pub paths: fn() -> Vec<String>,
    pub text: fn(&str) -> Option<String>,
}

impl Library {
    /// `None` unless the absolute `path` is in the library. The error says what is wrong with it.
    pub(crate) fn read(&self, path: &Path) -> Option<Result<String, String>> {
        let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
        let inner = parts[parts.iter().rposition(|part| part == self.folder)? + 1..].join("/");
        let Some(text) = (self.text)(&inner) else { return Some(Err(self.lacks(&inner))) };
        // Each folder that imports a file gives it another path, and it is to be parsed only once.
        let home = format!("/{}/{inner}", self.folder);
        let is_home = normalize_path(PathBuf::from(&home)).is_ok_and(|home| home == path);
        Some(Ok(if is_home { text } else { format!("import \"{home}\"") }))
    }

    fn lacks(&self, inner: &str) -> String {
        let paths = (self.paths)();
        let namesake = paths.iter().find(|path| path.rsplit('/').next() == inner.rsplit('/').next());
        let near =
            namesake.map(String::as_str).or_else(|| skeg_diagnostic::closest(inner, paths.iter().map(String::as_str)));
        let advice = near.map(|near| format!("; did you mean {near}?")).unwrap_or_default();
        format!("{} has no {inner}{advice}", self.folder)
    }
}
