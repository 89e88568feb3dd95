//! How the API server shares itself among requests.

use crate::Value;
use crate::admit::cursor::Cursor;
use crate::admit::formats::{Verdict, dns_label, dns_subdomain, ensure};
use crate::admit::metadata::{clear_status, first_generation};
use crate::admit::{Cause, Rules};

const GROUP: &str = "flowcontrol.apiserver.k8s.io";

pub(super) const SCHEMA: Rules = Rules {
    group: GROUP,
    kind: "FlowSchema",
    name: dns_subdomain,
    prepare: |schema| {
        first_generation(schema);
        clear_status(schema);
        replace_zero(&mut schema["spec"]["matchingPrecedence"], 1000);
    },
    validate: schema,
};

pub(super) const LEVEL: Rules = Rules {
    group: GROUP,
    kind: "PriorityLevelConfiguration",
    name: dns_subdomain,
    prepare: prepare_level,
    validate: level,
};

const VERBS: &[&str] =
    &["get", "list", "watch", "create", "update", "patch", "delete", "deletecollection", "proxy", "*"];
/// The queues of a hand are dealt from a hash of this size.
const HASH_BITS: f64 = 60.0;

fn schema(root: Cursor<'_>) {
    let spec = root.get("spec");
    let first = if root["metadata"]["name"] == "exempt" { 1 } else { 2 };
    spec.get("matchingPrecedence").within(first..=10_000);
    spec.get("distinguisherMethod").get("type").one_of(&["ByUser", "ByNamespace"]);
    spec.get("priorityLevelConfiguration").get("name").required().is(dns_subdomain);
    for rule in spec.get("rules").items() {
        rule.get("subjects").required().items().for_each(subject);
        let (resources, urls) = (rule.get("resourceRules"), rule.get("nonResourceRules"));
        if resources.is_blank() && urls.is_blank() {
            rule.report(Cause::Required, "a rule needs `resourceRules` or `nonResourceRules`");
        }
        for requests in resources.items().chain(urls.items()) {
            requests.get("verbs").required().alone("*").items_among(VERBS);
        }
        for requests in urls.items() {
            requests.get("nonResourceURLs").required().alone("*").items_are(url_pattern);
        }
        for requests in resources.items() {
            requests.get("apiGroups").required().alone("*");
            requests.get("resources").required().alone("*");
            let namespaces = requests.get("namespaces").alone("*");
            namespaces.items_are(|name| if name == "*" { Ok(()) } else { dns_label(name) });
            if !requests["clusterScope"].is_true() {
                namespaces.required();
            }
        }
    }
}

fn subject(subject: Cursor<'_>) {
    let kind = subject.get("kind").required().one_of(&["ServiceAccount", "User", "Group"]);
    for (name, key) in [("ServiceAccount", "serviceAccount"), ("User", "user"), ("Group", "group")] {
        if kind.text() == name {
            subject.get(key).get("name").required();
        } else {
            subject.get(key).forbidden(format_args!("unless `kind` is `{name}`"));
        }
    }
    if let Some(account) = subject.optional("serviceAccount") {
        account.get("name").is(|name| if matches!(name, "" | "*") { Ok(()) } else { dns_subdomain(name) });
        account.get("namespace").required().is(dns_label);
    }
}

fn url_pattern(text: &str) -> Verdict {
    ensure(text == "*" || text.starts_with('/'), "must be `*` or start with `/`")?;
    ensure(!text.contains(' ') && !text.contains("//"), "must not contain a space or `//`")?;
    ensure(text == "*" || !text.strip_suffix("/*").unwrap_or(text).contains('*'), "may have `*` only as its last part")
}

fn prepare_level(level: &mut Value) {
    first_generation(level);
    clear_status(level);
    for (key, shares) in [("exempt", 0), ("limited", 30)] {
        let Some(limits) = level["spec"].get_mut(key) else { continue };
        limits.set_default("nominalConcurrencyShares", shares);
        limits.set_default("lendablePercent", 0);
        if let Some(queuing) = limits.get_mut("limitResponse").and_then(|response| response.get_mut("queuing")) {
            for (key, default) in [("handSize", 8), ("queues", 64), ("queueLengthLimit", 50)] {
                replace_zero(&mut queuing[key], default);
            }
        }
    }
}

fn level(root: Cursor<'_>) {
    let spec = root.get("spec");
    let level_type = spec.get("type").required().one_of(&["Limited", "Exempt"]);
    if (level_type.text() == "Exempt") != (root["metadata"]["name"] == "exempt") {
        level_type.invalid("the level named `exempt`, and no other, has the type `Exempt`");
    }
    let (limits, other) = if level_type.text() == "Exempt" {
        (spec.get("exempt"), spec.get("limited"))
    } else {
        (spec.get("limited").required(), spec.get("exempt"))
    };
    other.forbidden("with this `type`");
    limits.get("nominalConcurrencyShares").at_least(0);
    limits.get("lendablePercent").within(0..=100);
    limits.get("borrowingLimitPercent").at_least(0);
    let Some(response) = limits.optional("limitResponse") else { return };
    match response.get("type").required().one_of(&["Queue", "Reject"]).text() {
        "Queue" => queuing(response.get("queuing").required()),
        "Reject" => response.get("queuing").forbidden("when `type` is `Reject`"),
        _ => {}
    }
}

fn queuing(queuing: Cursor<'_>) {
    queuing.get("queueLengthLimit").at_least(1);
    let (queues, hand) = (queuing.get("queues").within(1..=10_000_000), queuing.get("handSize").at_least(1));
    let [queues, size] = [queues, hand].map(|it| it.as_int().and_then(|it| u32::try_from(it).ok()).map(f64::from));
    let Some((queues, size)) = queues.zip(size) else { return };
    if size > queues {
        hand.invalid("must not be more than `queues`");
    } else if queues.log2() * size > HASH_BITS {
        hand.invalid(format_args!("must be at most {} with this many `queues`", (HASH_BITS / queues.log2()).floor()));
    }
}

fn replace_zero(number: &mut Value, default: i64) {
    if *number == Value::Int(0) {
        *number = default.into();
    }
}
