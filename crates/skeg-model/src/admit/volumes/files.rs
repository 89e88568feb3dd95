//! Volumes whose files the node writes from the API: ConfigMaps, Secrets, the pod's fields and tokens.

use super::descending_path;
use crate::Value;
use crate::admit::cursor::{Cursor, unique};
use crate::admit::formats::{Verdict, ensure};
use crate::admit::pod::{downward_file, prepare_field_reference};

pub(super) fn prepare(volume: &mut Value) {
    for kind in ["configMap", "secret", "downwardAPI", "projected"] {
        if let Some(source) = volume.get_mut(kind) {
            source.set_default("defaultMode", 0o644);
        }
    }
    prepare_downward_files(volume);
    for projection in volume.get_mut("projected").map(|it| it.each_mut("sources")).unwrap_or_default() {
        prepare_downward_files(projection);
        if let Some(token) = projection.get_mut("serviceAccountToken") {
            token.set_default("expirationSeconds", 3600);
        }
    }
}

pub(super) fn validate(kind: &str, source: Cursor<'_>) {
    mode(source.get("defaultMode"));
    match kind {
        "projected" => projected(source.get("sources")),
        _ => files(kind, source, if kind == "secret" { "secretName" } else { "name" }),
    }
}

fn prepare_downward_files(owner: &mut Value) {
    if let Some(source) = owner.get_mut("downwardAPI") {
        source.each_mut("items").iter_mut().for_each(prepare_field_reference);
    }
}

fn projected(projections: Cursor<'_>) {
    let mut paths = Vec::new();
    for projection in projections.items() {
        match projection.at_most_one(&["configMap", "secret", "downwardAPI", "serviceAccountToken"]) {
            Some(("serviceAccountToken", token)) => {
                token.get("expirationSeconds").within(600..=1 << 32);
                token.get("path").required().is(file_path);
            }
            Some((kind, source)) => {
                files(kind, source, "name");
                paths.extend(source.get("items").items().map(|item| item.get("path")));
            }
            None => {}
        }
    }
    unique(paths, "path");
}

fn files(kind: &str, source: Cursor<'_>, name_key: &'static str) {
    let items = source.get("items").items();
    if kind == "downwardAPI" {
        items.clone().for_each(downward_file);
    } else {
        source.get(name_key).required();
        items.clone().for_each(|item| _ = item.get("key").required());
    }
    for item in items {
        item.get("path").required().is(file_path);
        mode(item.get("mode"));
    }
}

fn mode(mode: Cursor<'_>) {
    if mode.as_int().is_some_and(|bits| !(0..=0o777).contains(&bits)) {
        mode.invalid("must be from 0 to 511, which is 0777 in octal")
            .help("without a leading zero the number is decimal: `rw-r--r--` is 420, or 0644 in YAML");
    }
}

/// The node keeps names that start with `..` for itself.
fn file_path(path: &str) -> Verdict {
    descending_path(path)?;
    ensure(!path.starts_with(".."), "must not start with `..`")
}
