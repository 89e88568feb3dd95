//! The cluster of every test in this suite.

use std::path::PathBuf;

use crate::harness::Sandbox;

pub(crate) const IS_REAL: bool = true;

pub(crate) fn kubeconfig(_: &Sandbox) -> PathBuf {
    crate::lab::kubeconfig().into()
}
