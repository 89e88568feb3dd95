//! Stands in for the reader of Nickel in a build without it.

use std::collections::BTreeSet;
use std::path::PathBuf;

use skeg_diagnostic::Finding;

use crate::batch::Batch;
use crate::discover::SourceFile;
use crate::load::Context;

pub(crate) fn load(sources: &[SourceFile], _: &Context<'_>) -> (Batch, BTreeSet<PathBuf>) {
    let refuse = |source: &SourceFile| {
        let message = format!("{} is Nickel, which this build of skeg cannot read", source.path.display());
        Batch::from(Finding::error("source/unsupported", message).help("build skeg with its default feature `nickel`"))
    };
    (sources.iter().map(refuse).collect(), BTreeSet::new())
}
