//! `CustomResourceDefinition`, apart from its schemas.

use super::node::{Node, parse_path};
use super::string_formats::is_uri;
use super::structural;
use crate::admit::cursor::{Cursor, unique};
use crate::admit::extensions::client_config;
use crate::admit::formats::{Verdict, dns_1035_label, dns_subdomain, ensure};
use crate::admit::{Cause, Rules, metadata};
use crate::{Value, map, path};

pub(in crate::admit) const RULES: &[Rules] = &[Rules {
    group: "apiextensions.k8s.io",
    kind: "CustomResourceDefinition",
    name: dns_subdomain,
    prepare,
    validate,
}];

const APPROVAL: &str = "api-approved.kubernetes.io";

pub(super) fn kind_name(text: &str) -> Verdict {
    dns_1035_label(&text.to_lowercase())
        .or(Err("must be at most 63 letters, digits and `-`, starting with a letter and not ending with `-`"))
}

fn prepare(definition: &mut Value) {
    let spec = &mut definition["spec"];
    if let Some(kind) = spec["names"]["kind"].as_str().filter(|kind| !kind.is_empty()).map(str::to_owned) {
        spec["names"].set_default("singular", kind.to_lowercase());
        spec["names"].set_default("listKind", format!("{kind}List"));
    }
    spec.set_default("conversion", map! { "strategy" => "None" });
    if let Some(service) = spec.at_mut(&path!["conversion", "webhook", "clientConfig", "service"]) {
        service.set_default("port", 443);
    }
    let stored = spec["versions"].items().iter().find(|version| version["storage"].is_true());
    let status = map! {
        "acceptedNames" => map! { "kind" => "", "plural" => "" },
        "conditions" => Value::Null,
        "storedVersions" => stored.map(|version| vec![version["name"].clone()]),
    };
    definition["status"] = status.into();
    metadata::first_generation(definition);
}

fn validate(definition: Cursor<'_>) {
    let spec = definition.get("spec");
    let group = spec.get("group").required().is(dns_subdomain).is(|it| ensure(it.contains('.'), "must have a dot"));
    let plural = spec["names"]["plural"].text();
    let expected = format!("{plural}.{}", group.text());
    let name = definition.get("metadata").get("name");
    if group.is_set() && !plural.is_empty() && name.is_set() && name.text() != expected {
        name.invalid(format_args!("must be the plural and the group: `{expected}`"));
    }
    approval(definition.get("metadata").get("annotations").get(APPROVAL), group.text());
    spec.get("scope").required().one_of(&["Namespaced", "Cluster"]);
    spec.get("preserveUnknownFields").forbidden("in `v1`: use `x-kubernetes-preserve-unknown-fields` in the schema");
    names(spec.get("names"));
    conversion(spec.get("conversion"));
    let versions = spec.get("versions").required();
    unique(versions.items().map(|version| version.get("name")), "version");
    if versions.is_set() && versions.items().filter(|version| version["storage"].is_true()).count() != 1 {
        versions.invalid("must have exactly one version with `storage: true`");
    }
    versions.items().for_each(version);
}

/// The Kubernetes project keeps its own groups for APIs that it has reviewed.
fn approval(annotation: Cursor<'_>, group: &str) {
    let is_under = |domain| group.strip_suffix(domain).is_some_and(|start| start.is_empty() || start.ends_with('.'));
    let text = annotation.text();
    let is_approved = text.starts_with("unapproved") || (is_uri(text) && text.contains("://"));
    if (is_under("k8s.io") || is_under("kubernetes.io")) && !is_approved {
        annotation
            .report(Cause::Invalid, format!("the group `{group}` is reserved, and needs the annotation `{APPROVAL}`"))
            .help("use a domain of your own, or set the annotation to the URL of the approval or to `unapproved`");
    }
}

fn names(names: Cursor<'_>) {
    names.get("plural").required().is(dns_1035_label);
    let kind = names.get("kind").required().is(kind_name);
    // The defaults of the other two are made from the kind, and would only repeat its fault.
    if kind_name(kind.text()).is_ok() {
        names.get("singular").is(dns_1035_label);
        if names.get("listKind").is(kind_name).value() == kind.value() {
            names.get("listKind").invalid("must differ from `kind`");
        }
    }
    for name in names.get("shortNames").items().chain(names.get("categories").items()) {
        name.is(dns_1035_label);
    }
}

fn version(version: Cursor<'_>) {
    version.get("name").required().is(dns_1035_label);
    if let Some(warning) = version.optional("deprecationWarning") {
        warning.required().at_most(256).is(|it| ensure(!it.contains(char::is_control), "must be one printable line"));
        if !version["deprecated"].is_true() {
            warning.forbidden("unless `deprecated` is true");
        }
    }
    for column in version.get("additionalPrinterColumns").items() {
        column.get("name").required();
        column.get("type").required().one_of(&["integer", "number", "string", "boolean", "date"]);
        column.get("format").one_of(&["int32", "int64", "float", "double", "byte", "date", "date-time", "password"]);
        column.get("jsonPath").required().is(|it| ensure(it.starts_with('.'), "must start with `.`"));
    }
    if let Some(scale) = version.get("subresources").optional("scale") {
        scale.get("specReplicasPath").required().is(|it| ensure(it.starts_with(".spec."), "must be under `.spec`"));
        let status_replicas = scale.get("statusReplicasPath").required();
        status_replicas.is(|it| ensure(it.starts_with(".status."), "must be under `.status`"));
        scale.get("labelSelectorPath").is(|it| {
            let is_placed = it.is_empty() || it.starts_with(".spec.") || it.starts_with(".status.");
            ensure(is_placed, "must be under `.spec` or `.status`")
        });
    }
    let schema = version.get("schema").get("openAPIV3Schema").required();
    if schema.is_set() {
        structural::root(schema, !version["subresources"]["status"].is_null());
        selectable_fields(version.get("selectableFields"), &Node::root(&schema));
    }
}

fn selectable_fields(fields: Cursor<'_>, schema: &Node) {
    let paths = fields.at_most(8).items().map(|field| field.get("jsonPath"));
    for path in paths.clone().map(Cursor::required).filter(|path| path.is_set()) {
        let target = parse_path(path.text()).filter(|_| !path.text().contains('[')).and_then(|it| schema.descend(&it));
        let fault = match target.map(|node| node["type"].text()) {
            _ if path.text().split('.').nth(1) == Some("metadata") => "must not be under `.metadata`",
            Some("string" | "integer" | "boolean") => continue,
            Some(_) => "must lead to a string, an integer or a boolean",
            None => "must lead to a field of the schema, like `.spec.color`",
        };
        path.invalid(fault);
    }
    unique(paths, "path");
}

fn conversion(conversion: Cursor<'_>) {
    let strategy = conversion.get("strategy").required().one_of(&["None", "Webhook"]);
    let client = conversion.get("webhook").get("clientConfig");
    let versions = conversion.get("webhook").get("conversionReviewVersions");
    if strategy.text() != "Webhook" {
        for field in [client, versions].into_iter().filter(|field| !field.is_blank()) {
            field.forbidden("unless the strategy is `Webhook`");
        }
        return;
    }
    client_config(client.required());
    versions.required().items().for_each(|version| _ = version.is(dns_1035_label));
    unique(versions.items(), "version");
    if !versions.is_blank() && !versions.items().any(|version| matches!(version.text(), "v1" | "v1beta1")) {
        versions.invalid("must include `v1` or `v1beta1`");
    }
}
