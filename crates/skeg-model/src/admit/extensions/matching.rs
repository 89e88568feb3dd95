//! How webhooks and policies say which requests they want.

use rustc_hash::FxHashSet;

use crate::admit::cursor::{Cursor, unique};
use crate::admit::formats::{Verdict, ensure, path_segment, qualified_name};
use crate::admit::metadata::label_selector;
use crate::{Map, Value};

/// The fields that hold lists of rules. A webhook has the first, a policy the others.
const RULE_LISTS: [&str; 3] = ["rules", "resourceRules", "excludeResourceRules"];

pub(super) fn prepare(matcher: &mut Value) {
    matcher.set_default("matchPolicy", "Equivalent");
    matcher.set_default("namespaceSelector", Map::new());
    matcher.set_default("objectSelector", Map::new());
    for key in RULE_LISTS {
        matcher.each_mut(key).iter_mut().for_each(|rule| rule.set_default("scope", "*"));
    }
}

pub(super) fn validate(matcher: Cursor<'_>) {
    matcher.get("matchPolicy").one_of(&["Exact", "Equivalent"]);
    label_selector(matcher.get("namespaceSelector"));
    label_selector(matcher.get("objectSelector"));
    for rule in RULE_LISTS.into_iter().flat_map(|key| matcher.get(key).items()) {
        rule.get("operations").required().alone("*").items_among(&["CREATE", "UPDATE", "DELETE", "CONNECT", "*"]);
        rule.get("apiGroups").required().alone("*");
        rule.get("apiVersions").required().alone("*").items().for_each(|version| _ = version.required());
        rule.get("scope").one_of(&["Cluster", "Namespaced", "*"]);
        unique(rule.get("resourceNames").items_are(path_segment).items(), "name");
        resources(rule.get("resources").required().alone("*/*"));
    }
}

/// The conditions of a webhook or policy, and what happens when it cannot decide.
pub(super) fn conditions(owner: Cursor<'_>) {
    owner.get("failurePolicy").one_of(&["Fail", "Ignore"]);
    let conditions = owner.get("matchConditions").at_most(64).items();
    unique(conditions.clone().map(|it| it.get("name").required().is(qualified_name)), "condition name");
    conditions.for_each(|condition| _ = condition.get("expression").required().is(not_only_spaces));
}

pub(super) fn not_only_spaces(text: &str) -> Verdict {
    ensure(!text.trim().is_empty(), "must be more than spaces")
}

/// The server notices that a wildcard covers another item only in some orders, and so does this.
fn resources(resources: Cursor<'_>) {
    let mut earlier = FxHashSet::default();
    let covered = "a wildcard in the list already covers it";
    for resource in resources.items() {
        if let Some(parts @ (name, subresource)) = resource.required().text().split_once('/') {
            if earlier.contains(&(name, "*")) || earlier.contains(&("*", subresource)) {
                resource.invalid(covered);
            }
            earlier.insert(parts);
        }
    }
    let mut plain = resources.items().filter(|resource| !resource.text().contains('/'));
    if let Some(last) = plain.clone().last().filter(|last| last.text() != "*")
        && plain.any(|resource| resource.text() == "*")
    {
        last.invalid(covered);
    }
}
