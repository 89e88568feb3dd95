//! Objects that no schema covers: mistakes in `apiVersion` or `kind`, and kinds that only the cluster knows.

use skeg_diagnostic::{Finding, Severity, closest};
use skeg_model::admit::CustomKind;
use skeg_model::schema::{KUBERNETES_VERSION, RESOURCES, Removed, Resource};
use skeg_model::{Object, path};
use skeg_source::Bundle;

use super::{Schemas, group_kind};

const UNKNOWN_KIND: &str = "api/unknown-kind";

pub(super) fn finding(schemas: &Schemas, bundle: &Bundle, index: usize) -> Option<Finding> {
    let object = &bundle.manifests[index].object;
    let kind = group_kind(object);
    let (finding, key) = if let Some(custom) = schemas.custom.get(&kind) {
        (unserved(object, custom), "apiVersion")
    } else if let Some(removal) = Removed::of(object) {
        (removed(object, &removal), "apiVersion")
    } else if let Some(mistake) = mistaken(object) {
        mistake
    } else if schemas.first_of_kind.get(&kind) == Some(&index) {
        (unchecked(object, schemas), "kind")
    } else {
        return None;
    };
    Some(bundle.attach(finding, index, &path![key]))
}

fn unserved(object: &Object, custom: &CustomKind) -> Finding {
    let served: Vec<_> = custom.versions.iter().map(|it| format!("`{}/{}`", custom.group, it.name)).collect();
    let message = format!("the CRD of `{}` does not serve the version `{}`", custom.kind, object.version());
    Finding::error(UNKNOWN_KIND, message).help(if served.is_empty() {
        "set `served: true` on a version in the CRD".to_owned()
    } else {
        format!("use {}", served.join(" or "))
    })
}

fn removed(object: &Object, removal: &Removed) -> Finding {
    let message =
        format!("`{}` of `{}` was removed in Kubernetes {}", object.kind(), object.api_version(), removal.release);
    Finding::error("api/removed-version", message).help(match removal.replacement {
        Some(resource) => format!("use `{}`; some fields may differ", resource.api_version()),
        None => "nothing replaces it directly; label namespaces with `pod-security.kubernetes.io/enforce`".to_owned(),
    })
}

/// A slip for a built-in kind, with the key that is at fault.
fn mistaken(object: &Object) -> Option<(Finding, &'static str)> {
    let (group, kind, api_version) = (object.group(), object.kind(), object.api_version());
    let groups_of_kind = RESOURCES.iter().filter(|it| it.kind == kind).map(|it| it.group);
    // The group of a CRD has a dot. One with a domain of its own may use any name, such as `Service`.
    let is_reserved = !group.contains('.')
        || RESOURCES.iter().any(|it| it.group == group)
        || (group.ends_with(".k8s.io") && closest(group, groups_of_kind).is_some());
    if !is_reserved {
        return None;
    }
    if let Some(meant) = Resource::versions(group, kind).last().or_else(|| RESOURCES.iter().find(|it| it.kind == kind))
    {
        let message = format!("Kubernetes {KUBERNETES_VERSION} does not serve `{kind}` in `{api_version}`");
        return Some((
            Finding::error(UNKNOWN_KIND, message).help(format!("use `{}`", meant.api_version())),
            "apiVersion",
        ));
    }
    // A cluster may have turned on kinds that are not stable yet, whose names are often near those that are.
    if group.contains('.') && ["alpha", "beta"].iter().any(|stage| object.version().contains(stage)) {
        return None;
    }
    let in_group = closest(kind, RESOURCES.iter().filter(|it| it.group == group).map(|it| it.kind));
    let mut finding = Finding::error(UNKNOWN_KIND, format!("`{api_version}` has no kind `{kind}`"));
    finding.help = in_group.or_else(|| closest(kind, RESOURCES.iter().map(|it| it.kind))).map(did_you_mean);
    Some((finding, "kind"))
}

fn unchecked(object: &Object, schemas: &Schemas) -> Finding {
    let (group, kind) = (object.group(), object.kind());
    let neighbours = schemas.custom.values().filter(|it| it.group == group).map(|it| it.kind.as_str());
    let help = closest(kind, neighbours).map_or_else(|| "give its CRD with `--crds PATH`".to_owned(), did_you_mean);
    let message = format!("objects of the kind `{kind}` in `{group}` were not checked: there is no schema for it");
    Finding::new(Severity::Note, "unchecked/kind", message).help(help)
}

fn did_you_mean(kind: &str) -> String {
    format!("did you mean `{kind}`?")
}
