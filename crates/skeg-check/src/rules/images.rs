//! Images that cannot be pulled, or are not the same from one pull to the next.

use super::{Report, Subject};

pub(super) fn check(subject: &Subject<'_>, report: &mut Report) {
    for container in &subject.containers {
        let image = container["image"].text();
        if let Some(wrong) = foreign_character(image) {
            report
                .warn(
                    "image/invalid",
                    &container.path.child("image"),
                    format!("`{image}` cannot name an image, since it has {wrong:?}"),
                )
                .help("write `registry/name:tag`, with the name in lower case; nothing fills in variables here");
        } else if let Some(how) = floating(image).filter(|_| container["imagePullPolicy"] != "Never") {
            report
                .warn(
                    "image/floating-tag",
                    &container.path.child("image"),
                    format!("`{image}` {how} whatever was pushed last"),
                )
                .help("name a version or a digest, so that all replicas run the same code and a rollback restores it");
        }
    }
}

/// Only slips that are sure to be refused: a variable that was not filled in, a space, a capital in the name.
fn foreign_character(image: &str) -> Option<char> {
    let name = image.split('@').next().and_then(|it| it.rsplit('/').next()?.split(':').next()).unwrap_or_default();
    let is_foreign = |it: &char| !it.is_ascii_alphanumeric() && !"._-:/@+[]".contains(*it);
    image.chars().find(is_foreign).or_else(|| name.chars().find(char::is_ascii_uppercase))
}

fn floating(image: &str) -> Option<&'static str> {
    // A webhook replaces `auto` with the image of a sidecar.
    if image.is_empty() || image == "auto" || image.contains('@') {
        return None;
    }
    match image.rsplit('/').next().and_then(|last| last.split_once(':')) {
        None => Some("has no tag, so it is"),
        Some((_, tag)) => (tag == "latest").then_some("is"),
    }
}
