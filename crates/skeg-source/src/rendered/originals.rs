//! The files behind what a tool rendered, as findings may show them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use skeg_diagnostic::{File, Files, Span};
use skeg_model::MASK;

use crate::yaml::possible_secrets;

pub(super) struct Originals {
    files: Arc<Files>,
    opened: Mutex<BTreeMap<PathBuf, Original>>,
}

#[derive(Clone)]
pub(super) struct Original {
    /// The file as a whole, for when no line is known.
    pub whole: Span,
    /// With the values of each possible Secret masked, since one that is overridden is known to no redactor. `None`
    /// if it cannot be read, as in an archive or a remote base.
    pub file: Option<Arc<File>>,
}

impl Originals {
    pub(super) fn new(files: &Arc<Files>) -> Self {
        Self { files: Arc::clone(files), opened: Mutex::default() }
    }

    pub(super) fn open(&self, path: &Path) -> Original {
        let path = path.strip_prefix(".").unwrap_or(path);
        let read = || {
            let name = path.display().to_string();
            let file = Files::default().read(path).ok().map(|file| self.files.add(&name, masked(&file.text)));
            Original { whole: self.files.mention(name), file }
        };
        self.opened.lock().unwrap_or_else(PoisonError::into_inner).entry(path.to_owned()).or_insert_with(read).clone()
    }
}

impl Original {
    /// The text on a line that a tool names, or the whole file if it has no such line.
    pub(super) fn line(&self, number: Option<usize>) -> Span {
        let on_line = |(file, number): (&Arc<File>, usize)| {
            let line = file.line(number);
            let text = file.text[line.clone()].trim_start();
            (!text.is_empty()).then(|| Span::new(file.id, line.end - text.len()..line.end))
        };
        self.file.as_ref().zip(number).and_then(on_line).unwrap_or(self.whole)
    }
}

fn masked(text: &str) -> String {
    let mut shown = String::new();
    let mut from = 0;
    for secret in skeg_yaml::split(text).into_iter().flat_map(|document| possible_secrets(text, document)) {
        shown.extend([&text[from..secret.start], MASK]);
        from = secret.end;
    }
    shown + &text[from..]
}
