//! The images that `skeg.toml` declares, and rolling the workloads whose local images have changed.
//!
//! The version of each local image is written into the pod templates that use it. So a changed image is a changed
//! manifest, and planning, history and recovery need know nothing of it.

#[cfg(target_os = "linux")]
mod local;

use std::collections::BTreeSet;
use std::path::PathBuf;

use skeg_diagnostic::{Finding, Severity};
use skeg_model::Value;
use skeg_orchestrator::Order;
use skeg_source::{DeclaredImage, Loaded};

use super::Session;
use crate::failure::Failure;

const RULE: &str = "local/image";
/// `NAME=VERSION`, joined by commas.
const ANNOTATION: &str = "skeg.dev/local-images";

/// Only `up` may change the store: a container that restarts would run what `plan` had put there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    Store,
    Foresee,
}

impl Session<'_> {
    pub(super) fn with_images(&self, order: Order, intent: Intent) -> Result<Order, Failure> {
        #[cfg(target_os = "linux")]
        if self.connection.place.runs_local_containers() {
            return self.with_local_images(order, intent);
        }
        if intent == Intent::Store && !self.connection.place.is_local() {
            unpacked(self.loaded).iter().try_for_each(|note| self.tell(note))?;
        }
        Ok(order)
    }
}

/// What to say of the declared images where skeg cannot pack them.
pub(super) fn unpacked(loaded: &Loaded) -> Option<Finding> {
    let names: Vec<_> = loaded.images.iter().map(|image| image.name.as_str()).collect();
    let message = format!("skeg.toml's images are packed only for the local cluster: {}", names.join(", "));
    let help = "`skeg local image pack EXECUTABLE --tag NAME --output FILE` writes an archive, \
                to load into the nodes or push to a registry";
    (!names.is_empty()).then(|| Finding::new(Severity::Note, RULE, message).help(help))
}

/// The files and folders that an image is declared to be packed from. A bare name may be here or on the `PATH`.
pub(super) fn origins(image: &DeclaredImage) -> Vec<PathBuf> {
    let added = image.additions.iter().map(|(text, _)| text.rsplit_once(':').map_or(&**text, |it| it.0).into());
    let (mut origins, programs) = (Vec::new(), std::env::var_os("PATH").unwrap_or_default());
    for written in added.chain([image.executable.0.clone()]) {
        let mut on_path = std::env::split_paths(&programs).map(|folder| folder.join(&written));
        origins.extend(on_path.find(|path| written.file_name() == Some(written.as_os_str()) && path.is_file()));
        origins.push(image.folder.join(written));
    }
    origins
}

/// The local images that a workload is to run another version of.
pub(super) fn changed<'a>(wanted: &'a Value, live: Option<&'a Value>) -> Vec<&'a str> {
    let entries = |workload: &'a Value| -> BTreeSet<_> {
        let text = workload["spec"]["template"]["metadata"]["annotations"][ANNOTATION].text();
        text.split(',').filter_map(|entry| entry.split_once('=')).collect()
    };
    live.map(|live| entries(wanted).difference(&entries(live)).map(|entry| entry.0).collect()).unwrap_or_default()
}
