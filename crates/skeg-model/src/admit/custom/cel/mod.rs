//! The rules of `x-kubernetes-validations`, in the Common Expression Language.
//!
//! The evaluator is not the server's. A rule that it cannot evaluate is not checked; it is never called violated.

mod condition;
mod program;
mod runtime;
mod typing;

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

pub use self::condition::Condition;
use self::program::{Program, Unparsed};
pub use self::runtime::Failure;
use self::runtime::Scope;
use self::typing::Type;
use super::node::{LIST_KEYS, Node, VALIDATIONS, parse_path};
use super::structural::Position;
use crate::Value;
use crate::admit::cursor::Cursor;
use crate::admit::formats::ensure;
use crate::admit::{Cause, Violation};

pub(super) struct Rule {
    definition: Value,
    condition: Result<Program, Unparsed>,
}

/// Which rules are to be run.
#[derive(Clone, Copy)]
pub(super) enum Rules<'a> {
    /// All, as for a new object.
    Creation,
    /// Those that do not read `oldSelf`.
    State,
    /// Those that do, with the old value. That is null where there was none.
    Change(&'a Value),
}

impl<'a> Rules<'a> {
    fn inner(self, find: impl FnOnce(&'a Value) -> Option<&'a Value>) -> Self {
        if let Self::Change(old) = self { Self::Change(find(old).unwrap_or(&Value::Null)) } else { self }
    }
}

impl Rule {
    pub(super) fn new(definition: &Value) -> Self {
        Self {
            definition: definition.clone(),
            condition: Program::new(definition["rule"].text(), is_old_optional(definition)),
        }
    }

    fn source(&self) -> String {
        self.definition["rule"].text().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// Reports a violation, or says why there is no verdict.
    fn enforce(
        &self,
        place: Cursor<'_>,
        schema: &Node,
        rules: Rules<'_>,
        plain: &LazyCell<Scope, impl FnOnce() -> Scope>,
    ) -> Result<(), String> {
        let condition = self.condition.as_ref().map_err(ToString::to_string)?;
        let is_optional = is_old_optional(&self.definition);
        let scope = match (condition.reads_old_self, rules) {
            (false, Rules::Change(_)) | (true, Rules::State) => return Ok(()),
            (true, Rules::Change(old)) if !old.is_null() => &Scope::new(&place, Some((old, is_optional)), schema),
            // A rule about a change has nothing to say about a new value.
            (true, _) if !is_optional => return Ok(()),
            _ => &**plain,
        };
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
        let computed = || {
            scope.text(
                &Program::new(self.definition["messageExpression"].as_str()?, is_old_optional(&self.definition))
                    .ok()?,
            )
        };
        let is_usable = |message: &String| !message.trim().is_empty() && !message.trim().contains('\n');
        let message = computed().filter(is_usable).or_else(|| self.definition["message"].as_str().map(str::to_owned));
        message.map_or_else(|| format!("{} breaks a rule of its CRD", place.name()), |it| it.trim().to_owned())
    }
}

/// Runs the rules at and below `place`.
pub(super) fn enforce(place: Cursor<'_>, schema: &Node, rules: Rules<'_>, unchecked: &mut Vec<Violation>) {
    let scope = LazyCell::new(|| Scope::new(&place, None, schema));
    for rule in schema.rules().iter().filter(|_| place.is_set()) {
        if let Err(reason) = rule.enforce(place, schema, rules, &scope) {
            let message = format!("the rule `{}` was not checked: {reason}", rule.source());
            unchecked.push(Violation::new(place.path(), Cause::Invalid, message));
        }
    }
    for (key, entry, node) in place.entries().filter_map(|(key, entry)| Some((key, entry, schema.field(key)?))) {
        enforce(entry, node, rules.inner(|old| old.get(key)), unchecked);
    }
    let Some(node) = schema.item() else { return };
    // Only its keys tell which item of a list was which.
    let identity =
        |item: &Value| schema[LIST_KEYS].items().iter().map(|key| item[key.text()].clone()).collect::<Value>();
    let mut earlier = FxHashMap::default();
    if let Rules::Change(old) = rules
        && !schema[LIST_KEYS].is_null()
    {
        earlier.extend(old.items().iter().map(|item| (identity(item).to_string(), item)));
    }
    for item in place.items() {
        enforce(item, node, rules.inner(|_| earlier.get(&identity(&item).to_string()).copied()), unchecked);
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
        expression(rule, "messageExpression", &node, Type::String);
        match expression(rule, "rule", &node, Type::Bool).map(|program| program.reads_old_self) {
            Some(true) if position.in_plain_list => {
                rule.get("rule").report(Cause::Invalid, "`oldSelf` cannot be used within a list that has no keys");
            }
            Some(false) => rule.get("optionalOldSelf").forbidden("unless the rule uses `oldSelf`"),
            _ => {}
        }
    }
}

fn is_old_optional(rule: &Value) -> bool {
    rule["optionalOldSelf"].is_true()
}

fn expression<'a>(rule: Cursor<'a>, key: &'a str, schema: &Node, expected: Type<'_>) -> Option<Program> {
    let source = rule.get(key);
    let parsed = Program::new(source.as_str().filter(|text| !text.trim().is_empty())?, is_old_optional(&rule));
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
