//! Images that are not the same from one pull to the next.

use super::{Report, Subject};

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    for container in subject.containers.iter().filter(|container| container["imagePullPolicy"] != "Never") {
        let image = container["image"].text();
        // A webhook replaces `auto` with the image of a sidecar.
        if image.is_empty() || image == "auto" || image.contains('@') {
            continue;
        }
        let message = match image.rsplit('/').next().and_then(|last| last.split_once(':')) {
            None => format!("`{image}` has no tag, so it is whatever was pushed last"),
            Some((_, "latest")) => format!("`{image}` is whatever was pushed last"),
            Some(_) => continue,
        };
        report
            .warn("image/floating-tag", &container.path.child("image"), message)
            .help("name a version or a digest, so that all replicas run the same code and a rollback restores it");
    }
}
