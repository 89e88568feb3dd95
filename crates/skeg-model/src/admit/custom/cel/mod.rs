//! The rules of `x-kubernetes-validations`, in the Common Expression Language.
//!
//! The evaluator is not the server's. A rule that it cannot evaluate is not checked; it is never called violated.

mod condition;
mod program;
mod runtime;
mod typing;

pub use self::condition::Condition;
use self::program::{Program, Unparsed};
pub use self::runtime::Failure;
use self::runtime::Scope;
use self::typing::Type;
use super::node::{Node, VALIDATIONS, parse_path};
use super::structural::Position;
use crate::Value;
use crate::admit::cursor::Cursor;
use crate::admit::formats::ensure;
use crate::admit::{Cause, Violation};

pub(super) struct Rule {
    definition: Value,
    condition: Result<Program, Unparsed>,
}

impl Rule {
    pub(super) fn new(definition: &Value) -> Self {
        Self { definition: definition.clone(), condition: Program::new(definition["rule"].text()) }
    }

    fn source(&self) -> String {
        self.definition["rule"].text().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Reports a violation, or says why there is no verdict.
    fn enforce(&self, place: Cursor<'_>, schema: &Node, scope: &Scope) -> Result<(), String> {
        let condition = self.condition.as_ref().map_err(ToString::to_string)?;
        // A rule about a change has nothing to say about a new object.
        if condition.reads_old_self && !self.definition["optionalOldSelf"].is_true() {
            return Ok(());
        }
        let (message, field) = match scope.holds(condition) {
            Ok(true) => return Ok(()),
            Ok(false) if typing::compares_unordered(&condition.tree, schema) => {
                return Err("it compares lists that have no order".to_owned());
            }
            Ok(false) => (self.message(place, scope), parse_path(self.definition["fieldPath"].text())),
            Err(Failure::NoSuchKey(key)) => (format!("a rule of the CRD reads `{key}`, which is not set"), None),
            Err(Failure::Unsupported(reason)) => return Err(reason),
        };
        let help = format!("the CRD requires `{}`", self.source());
        place.report(Cause::Invalid, message).below(&field.unwrap_or_default()).help(help);
        Ok(())
    }

    fn message(&self, place: Cursor<'_>, scope: &Scope) -> String {
        let computed = || scope.text(&Program::new(self.definition["messageExpression"].as_str()?).ok()?);
        let is_usable = |message: &String| !message.trim().is_empty() && !message.trim().contains('\n');
        let message = computed().filter(is_usable).or_else(|| self.definition["message"].as_str().map(str::to_owned));
        message.map_or_else(|| format!("{} breaks a rule of its CRD", place.name()), |it| it.trim().to_owned())
    }
}

/// Runs the rules at and below `place`, as for a new object.
pub(super) fn enforce(place: Cursor<'_>, schema: &Node, unchecked: &mut Vec<Violation>) {
    if place.is_set() && !schema.rules().is_empty() {
        let scope = Scope::new(&place, schema);
        for rule in schema.rules() {
            if let Err(reason) = rule.enforce(place, schema, &scope) {
                let message = format!("the rule `{}` was not checked: {reason}", rule.source());
                unchecked.push(Violation::new(place.path(), Cause::Invalid, message));
            }
        }
    }
    let fields = place.entries().filter_map(|(key, entry)| Some((entry, schema.field(key)?)));
    for (inner, node) in fields.chain(place.items().filter_map(|item| Some((item, schema.item()?)))) {
        enforce(inner, node, unchecked);
    }
}

/// Validates the rules themselves, in a schema of a CRD.
pub(super) fn check_rules(schema: Cursor<'_>, position: Position) {
    let node = if position.is_root { Node::root(&schema) } else { Node::new(&schema) };
    for rule in schema.get(VALIDATIONS).items() {
        for key in ["rule", "message", "messageExpression"] {
            rule.get(key).is(|it| ensure(!it.trim().is_empty(), "must not be blank"));
        }
        let message = rule.get("message").is(|it| ensure(!it.trim().contains(['\n', '\r']), "must be one line"));
        if rule["rule"].text().trim().contains(['\n', '\r']) {
            message.required();
        }
        rule.get("reason").one_of(&[
            "FieldValueInvalid",
            "FieldValueForbidden",
            "FieldValueRequired",
            "FieldValueDuplicate",
        ]);
        let field = rule.get("fieldPath");
        if parse_path(field.text()).and_then(|path| node.descend(&path)).is_none() {
            field.invalid("must lead to a field below this schema, like `.limits.cpu`");
        }
        expression(rule.get("messageExpression"), &node, Type::String);
        match expression(rule.get("rule"), &node, Type::Bool).map(|program| program.reads_old_self) {
            Some(true) if position.in_plain_list => {
                rule.get("rule").report(Cause::Invalid, "`oldSelf` cannot be used within a list that has no keys");
            }
            Some(false) => rule.get("optionalOldSelf").forbidden("unless the rule uses `oldSelf`"),
            _ => {}
        }
    }
}

fn expression(source: Cursor<'_>, schema: &Node, expected: Type<'_>) -> Option<Program> {
    let parsed = Program::new(source.as_str().filter(|text| !text.trim().is_empty())?);
    let fault = match &parsed {
        Ok(program) => typing::check(&program.tree, schema, expected).err(),
        Err(Unparsed::Syntax(fault)) => Some(fault.clone()),
        Err(Unparsed::TooComplex) => None,
    };
    if let Some(fault) = fault {
        source.report(Cause::Invalid, format!("{} is not valid: {fault}", source.name()));
    }
    parsed.ok()
}
