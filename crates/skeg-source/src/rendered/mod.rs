//! Folders that the user's own tools render: kustomizations and Helm charts.

pub(crate) mod helm;
pub(crate) mod kustomize;
mod originals;
pub(crate) mod recognize;
mod tool;

use std::path::{Path, PathBuf};

use skeg_model::Value;

/// A kustomization or a chart.
#[derive(Clone, Debug)]
pub(crate) struct Root {
    /// A folder, or a packaged chart.
    pub path: PathBuf,
    /// The user chose it. One that is met in a folder may be only a part of another.
    pub named: bool,
}

/// The first document of a file that a tool will judge, and null if there is none to read.
fn peek(path: &Path) -> Value {
    skeg_diagnostic::Files::default().read(path).map_or(Value::Null, |file| first_document(&file.text))
}

fn first_document(text: &str) -> Value {
    let value = |it: skeg_yaml::Document| it.value.ok().or_else(|| skeg_yaml::read_leniently(&text[it.range]));
    documents(text).filter_map(value).find(|value| !value.is_null()).into()
}

/// On this thread alone: places are worked out under a lock, for which the pool's other threads may be waiting.
fn documents(text: &str) -> impl Iterator<Item = skeg_yaml::Document> {
    skeg_yaml::split(text).into_iter().flat_map(move |part| skeg_yaml::read(text, part))
}
