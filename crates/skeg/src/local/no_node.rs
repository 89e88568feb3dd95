//! Takes the place of `node.rs` on other systems than Linux, which have no real node.

#![expect(clippy::unnecessary_wraps, clippy::unused_self, reason = "the signatures are those of Linux")]

use skeg_diagnostic::Finding;
use skeg_local::Home;

use crate::failure::Failure;

#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct NodeArguments {}

impl NodeArguments {
    pub(super) fn store(&self, _: &Home) -> Result<bool, Failure> {
        Ok(false)
    }
}

pub(super) fn lacks(_: &Home) -> Vec<Finding> {
    let finding = Finding::warning("local/machine", "the local cluster runs real containers only on Linux");
    vec![finding.help("pass --simulate to `skeg local start`")]
}
