//! Admission policies, and the bindings that put them in force.

use super::ADMISSION;
use super::matching::{self, not_only_spaces};
use crate::Value;
use crate::admit::Rules;
use crate::admit::cursor::{Cursor, unique};
use crate::admit::formats::{Verdict, dns_1035_label, dns_subdomain, ensure, identifier, label_value, path_segment};
use crate::admit::metadata::{clear_status, first_generation, label_selector};

pub(super) const POLICY: Rules = Rules {
    group: ADMISSION,
    kind: "ValidatingAdmissionPolicy",
    name: dns_subdomain,
    prepare: |policy| {
        prepare(policy, "matchConstraints");
        clear_status(policy);
        policy["spec"].set_default("failurePolicy", "Fail");
    },
    validate: policy,
};

pub(super) const BINDING: Rules = Rules {
    group: ADMISSION,
    kind: "ValidatingAdmissionPolicyBinding",
    name: dns_subdomain,
    prepare: |binding| prepare(binding, "matchResources"),
    validate: binding,
};

const RESERVED_WORDS: &[&str] = &[
    "as",
    "break",
    "const",
    "continue",
    "else",
    "false",
    "for",
    "function",
    "if",
    "import",
    "in",
    "let",
    "loop",
    "namespace",
    "null",
    "package",
    "return",
    "true",
    "var",
    "void",
    "while",
];

fn prepare(object: &mut Value, matcher: &str) {
    first_generation(object);
    object["spec"].get_mut(matcher).map(matching::prepare);
}

fn policy(root: Cursor<'_>) {
    let spec = root.get("spec");
    matching::conditions(spec);
    if let Some(constraints) = spec.get("matchConstraints").required().if_set() {
        constraints.get("resourceRules").required();
        matching::validate(constraints);
    }
    if let Some(parameters) = spec.optional("paramKind") {
        parameters.get("apiVersion").required().is(api_version);
        parameters.get("kind").required().is(|kind| dns_1035_label(&kind.to_lowercase()));
    }
    for variable in spec.get("variables").items() {
        variable.get("name").required().is(variable_name);
        variable.get("expression").required().is(not_only_spaces);
    }
    let (validations, annotations) = (spec.get("validations"), spec.get("auditAnnotations").at_most(20));
    if annotations.is_blank() {
        validations.required();
    }
    for validation in validations.items() {
        validation.get("expression").required().is(not_only_spaces);
        validation.get("messageExpression").is(not_only_spaces);
        validation
            .get("message")
            .is(not_only_spaces)
            .is(|text| ensure(!text.trim().contains('\n'), "must be one line"));
        validation.get("reason").one_of(&["Forbidden", "Invalid", "RequestEntityTooLarge"]);
    }
    unique(annotations.items().map(|annotation| annotation.get("key").required().is(label_value)), "key");
    for annotation in annotations.items() {
        annotation.get("valueExpression").required().at_most(5 << 10).is(not_only_spaces);
    }
}

fn binding(root: Cursor<'_>) {
    let spec = root.get("spec");
    spec.get("policyName").required().is(dns_subdomain);
    matching::validate(spec.get("matchResources"));
    if let Some(parameters) = spec.optional("paramRef") {
        parameters.exactly_one(&["name", "selector"]);
        parameters.get("name").is(path_segment);
        label_selector(parameters.get("selector"));
        parameters.get("parameterNotFoundAction").required().one_of(&["Allow", "Deny"]);
    }
    let actions = spec.get("validationActions").required().items_among(&["Deny", "Warn", "Audit"]);
    unique(actions.items(), "action");
    if ["Deny", "Warn"].iter().all(|name| actions.items().any(|action| action.text() == *name)) {
        actions.invalid("must not have both `Deny` and `Warn`, since a refusal already says why");
    }
}

fn api_version(text: &str) -> Verdict {
    let (group, version) = text.split_once('/').unwrap_or(("", text));
    let is_valid = (group.is_empty() || dns_subdomain(group).is_ok()) && dns_1035_label(version).is_ok();
    ensure(is_valid, "must be `VERSION` or `GROUP/VERSION`, in lower case")
}

fn variable_name(text: &str) -> Verdict {
    ensure(!RESERVED_WORDS.contains(&text), "must not be a word that CEL reserves")?;
    identifier(text)
}
