//! The admission plugins that Kubernetes enables by default.

use skeg_model::Object;

use super::Cluster;
use crate::Kind;

impl Cluster {
    /// Changes a new object as the plugins do, or says why it is forbidden.
    pub(super) fn run_plugins(&self, kind: Kind, object: &mut Object) -> Result<(), String> {
        if kind == Kind::POD {
            object["status"].set_default("phase", "Pending");
        }
        Ok(())
    }
}
