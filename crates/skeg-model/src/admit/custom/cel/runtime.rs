//! Evaluates expressions on a value, within a budget.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use kube_cel::KubeCelExt;
use kube_cel::cel::extractors::This;
use kube_cel::cel::objects::OptionalValue;
use kube_cel::cel::{Context, ExecutionError, FunctionContext, Value as Cel, functions};
use regex::Regex;
use rustc_hash::FxHashMap;

use super::program::{METER, Program};
use crate::admit::custom::node::Node;
use crate::admit::custom::{pattern, validate};
use crate::{Quantity, Value};

/// What one expression may spend: a unit for each item or byte that it builds, and `STEP_COST` for each step.
const BUDGET: usize = 5_000_000;
const STEP_COST: usize = 50;
const MAX_CACHED_PATTERNS: usize = 256;

static FUNCTIONS: LazyLock<Context<'static>> = LazyLock::new(|| {
    let mut context = Context::default().with_all();
    context.add_function(METER, meter);
    context.add_function("size", size);
    context.add_function("matches", matches);
    context.add_function("isQuantity", |text: Arc<String>| text.trim() == *text && text.parse::<Quantity>().is_ok());
    context
});

// The evaluator's functions can be given no state of their own.
thread_local! {
    static SPENT: Cell<usize> = const { Cell::new(0) };
    static PATTERNS: RefCell<FxHashMap<Arc<String>, Option<Regex>>> = RefCell::default();
}

/// The variables of an expression.
pub(super) struct Scope(Context<'static>);

pub enum Failure {
    /// The server fails in the same way, and refuses the object for it.
    NoSuchKey(String),
    Unsupported(String),
}

impl Scope {
    pub(super) fn untyped(variables: &[(&str, &Value)]) -> Self {
        let mut context = FUNCTIONS.new_inner_scope();
        for (name, value) in variables {
            context.add_variable_from_value(*name, convert(value, None));
        }
        Self(context)
    }

    /// `self` and `oldSelf`. With the old value comes whether the rule takes it as an optional one.
    pub(super) fn new(value: &Value, old: Option<(&Value, bool)>, schema: &Node) -> Self {
        let old = match old {
            None => Cel::Opaque(Arc::new(OptionalValue::none())),
            Some((old, true)) => Cel::Opaque(Arc::new(OptionalValue::of(convert(old, Some(schema))))),
            Some((old, false)) => convert(old, Some(schema)),
        };
        let mut context = FUNCTIONS.new_inner_scope();
        context.add_variable_from_value("self", convert(value, Some(schema)));
        context.add_variable_from_value("oldSelf", old);
        Self(context)
    }

    pub(super) fn holds(&self, program: &Program) -> Result<bool, Failure> {
        match self.evaluate(program)? {
            Cel::Bool(holds) => Ok(holds),
            _ => Err(Failure::Unsupported("its result is not a boolean".to_owned())),
        }
    }

    pub(super) fn text(&self, program: &Program) -> Option<String> {
        if let Ok(Cel::String(text)) = self.evaluate(program) { Some(text.to_string()) } else { None }
    }

    fn evaluate(&self, program: &Program) -> Result<Cel, Failure> {
        SPENT.set(0);
        let reason = match self.0.resolve(&program.tree) {
            _ if SPENT.get() > BUDGET => "it takes too long".to_owned(),
            Ok(value) => return Ok(value),
            // On the server, a later turn of a loop can make up for a failed one.
            Err(ExecutionError::NoSuchKey(key)) if !program.has_loop => {
                return Err(Failure::NoSuchKey(key.to_string()));
            }
            Err(ExecutionError::UndeclaredReference(name)) => format!("skeg does not implement `{name}`"),
            // The evaluator's own message may quote values.
            Err(_) => "skeg could not evaluate it on this value".to_owned(),
        };
        Err(Failure::Unsupported(reason))
    }
}

/// The schema decides the type: a `number` is a double even if it is whole, and some formats are not strings.
fn convert(value: &Value, schema: Option<&Node>) -> Cel {
    let keyword = |key: &str| schema.map_or("", |node| node[key].text());
    match value {
        Value::Null => Cel::Null,
        Value::Bool(flag) => Cel::Bool(*flag),
        Value::Int(number) if keyword("type") != "number" => Cel::Int(*number),
        Value::Int(_) | Value::Float(_) => validate::as_float(value).map_or(Cel::Null, Cel::Float),
        Value::String(text) => {
            let text = Arc::new(text.to_string());
            let typed = match keyword("format") {
                "date-time" => functions::timestamp(text).ok(),
                "date" => functions::timestamp(Arc::new(format!("{text}T00:00:00Z"))).ok(),
                "duration" => functions::duration(text).ok(),
                "byte" => BASE64_STANDARD.decode(&*text).ok().map(Cel::from),
                _ => Some(Cel::String(text)),
            };
            typed.unwrap_or(Cel::Null)
        }
        Value::List(items) => {
            Cel::List(Arc::new(items.iter().map(|item| convert(item, schema.and_then(Node::item))).collect()))
        }
        Value::Map(map) => {
            let is_record = schema.is_some_and(|node| !node["properties"].is_null());
            let set = map.entries().iter().filter(|(_, value)| !(is_record && value.is_null()));
            let entries = set.map(|(key, it)| (key.as_str(), convert(it, schema.and_then(|node| node.field(key)))));
            entries.collect::<HashMap<_, _>>().into()
        }
    }
}

fn meter(value: Cel) -> Result<Cel, ExecutionError> {
    SPENT.set(SPENT.get().saturating_add(STEP_COST + weight(&value)));
    if SPENT.get() > BUDGET { Err(ExecutionError::function_error(METER, "over budget")) } else { Ok(value) }
}

fn weight(value: &Cel) -> usize {
    1 + match value {
        Cel::String(text) => text.len(),
        Cel::Bytes(bytes) => bytes.len(),
        Cel::List(items) => items.iter().map(weight).sum(),
        Cel::Map(map) => map.map.values().map(weight).sum(),
        _ => 0,
    }
}

/// The evaluator's own counts the bytes of a string, not its characters.
fn size(context: &FunctionContext, This(value): This<Cel>) -> Result<i64, ExecutionError> {
    match value {
        Cel::String(text) => Ok(i64::try_from(text.chars().count()).unwrap_or(i64::MAX)),
        other => functions::size(context, This(other)),
    }
}

fn matches(This(text): This<Arc<String>>, source: Arc<String>) -> Result<bool, ExecutionError> {
    PATTERNS.with_borrow_mut(|patterns| {
        if patterns.len() > MAX_CACHED_PATTERNS {
            patterns.clear();
        }
        let regex = patterns.entry(source).or_insert_with_key(|source| pattern::compile(source)).as_ref();
        regex.map(|regex| regex.is_match(&text)).ok_or_else(|| ExecutionError::function_error("matches", "bad pattern"))
    })
}
