//! Events. The core group keeps accepting what old clients send; the newer group is strict.

use crate::admit::Rules;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{dns_label, dns_subdomain, path_segment, qualified_name};

pub(super) const CORE_EVENT: Rules =
    Rules { group: "", kind: "Event", name: path_segment, prepare: |_| {}, validate: core_event };

pub(super) const EVENT: Rules =
    Rules { group: "events.k8s.io", kind: "Event", name: dns_subdomain, prepare: |_| {}, validate: event };

fn core_event(root: Cursor<'_>) {
    let subject = root.get("involvedObject");
    if !root["eventTime"].is_null() {
        return report(root, subject, root.get("reportingComponent"), root.get("message"));
    }
    let (own, theirs) = (root.get("metadata").get("namespace"), subject.get("namespace").is(dns_label));
    if own.is_set() && own.text() != theirs.as_str().unwrap_or("default") {
        own.invalid("must be that of `involvedObject`, or `default` if that has none");
    }
}

fn event(root: Cursor<'_>) {
    root.get("eventTime").required();
    root.get("type").required().one_of(&["Normal", "Warning"]);
    report(root, root.get("regarding"), root.get("reportingController"), root.get("note"));
    if let Some(series) = root.optional("series") {
        series.get("count").at_least(2);
        series.get("lastObservedTime").required();
    }
    for (_, field) in root.entries().filter(|(key, field)| key.starts_with("deprecated") && !field.is_blank()) {
        field.forbidden("in a new event");
    }
}

/// What an event with an `eventTime` must say. Three of the fields have a different name in each group.
fn report(root: Cursor<'_>, subject: Cursor<'_>, controller: Cursor<'_>, note: Cursor<'_>) {
    if subject["namespace"].is_null() {
        root.get("metadata").get("namespace").one_of(&["default", "kube-system"]);
    }
    controller.required().is(qualified_name);
    for key in ["reportingInstance", "action", "reason"] {
        root.get(key).required().at_most(128);
    }
    note.at_most(1024);
}
