//! How containers use the pod's volumes.

use rustc_hash::FxHashMap;
use skeg_diagnostic::closest;

use super::containers;
use crate::Value;
use crate::admit::Cause;
use crate::admit::cursor::{Cursor, quote, unique};
use crate::admit::volumes::{descending_path, no_parent_steps};

/// Whether each volume, by name, is a claim.
type Volumes<'a> = FxHashMap<&'a str, bool>;

pub(super) fn validate(spec: Cursor<'_>, claims: &[Value]) {
    let is_claim = |volume: &Value| volume.get("persistentVolumeClaim").or(volume.get("ephemeral")).is_some();
    let own = spec["volumes"].items().iter().map(|volume| (volume["name"].text(), is_claim(volume)));
    let volumes: Volumes = own.chain(claims.iter().map(|claim| (claim["metadata"]["name"].text(), true))).collect();
    for container in containers(spec) {
        let (mounts, devices) = (container.get("volumeMounts").items(), container.get("volumeDevices").items());
        let mount_paths = mounts.clone().map(|mount| mount.get("mountPath").required());
        let device_paths = devices.clone().map(|device| device.get("devicePath").required().is(no_parent_steps));
        unique(mount_paths.chain(device_paths), "path");
        unique(devices.clone().map(|device| device.get("name")), "device");
        for name in devices.map(|device| device.get("name")) {
            if look_up(name, &volumes) == Some(false) {
                name.invalid("only a `persistentVolumeClaim` or `ephemeral` volume can be a block device");
            }
            if let Some(mount) = mounts.clone().find(|mount| mount["name"] == *name) {
                name.invalid("a volume cannot be both mounted and a device").related(mount, "mounted here");
            }
        }
        for mount in mounts {
            look_up(mount.get("name"), &volumes);
            mount_options(mount, container["securityContext"]["privileged"].is_true());
        }
    }
}

fn look_up(name: Cursor<'_>, volumes: &Volumes) -> Option<bool> {
    let found = volumes.get(name.required().as_str()?).copied();
    if found.is_none() {
        let help = match closest(name.text(), volumes.keys().copied()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "add it to the pod's `volumes`".to_owned(),
        };
        name.report(Cause::NotFound, format!("the pod has no volume named {}", quote(&name))).help(help);
    }
    found
}

fn mount_options(mount: Cursor<'_>, is_privileged: bool) {
    if let Some((_, path)) = mount.at_most_one(&["subPath", "subPathExpr"]) {
        path.is(descending_path);
    }
    let propagation = mount.get("mountPropagation").one_of(&["None", "HostToContainer", "Bidirectional"]);
    if *propagation == "Bidirectional" && !is_privileged {
        propagation.invalid("that needs `securityContext.privileged: true` on the container");
    }
    let recursive = mount.get("recursiveReadOnly").one_of(&["Disabled", "IfPossible", "Enabled"]);
    if matches!(recursive.text(), "IfPossible" | "Enabled") {
        if !mount["readOnly"].is_true() {
            recursive.invalid("that needs `readOnly: true`");
        }
        if propagation.is_set() && *propagation != "None" {
            recursive.invalid("that needs a mount without propagation").related(propagation, "set here");
        }
    }
}
