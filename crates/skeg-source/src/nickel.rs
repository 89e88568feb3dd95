//! Nickel manifests.

use std::collections::BTreeSet;
use std::path::PathBuf;

use skeg_diagnostic::Finding;

use crate::batch::Batch;
use crate::discover::SourceFile;
use crate::load::Context;

/// The objects of `sources`, and the files that they import, as [`crate::discover::resolve`] names them.
pub(crate) fn load(sources: &[SourceFile], _: &Context<'_>) -> (Batch, BTreeSet<PathBuf>) {
    let refuse = |source: &SourceFile| {
        let message = format!("{} is Nickel, which this build cannot read", source.path.display());
        Batch::from(Finding::error("source/unsupported", message))
    };
    (sources.iter().map(refuse).collect(), BTreeSet::new())
}
