//! The part of the server's type check that is certain: unknown names and fields, unlike types, sure excess of cost.

use kube_cel::cel::IdedExpr;
use kube_cel::cel::common::ast::{CallExpr, ComprehensionExpr, Expr, LiteralValue, operators};
use skeg_diagnostic::closest;

use super::program::METER;
use crate::admit::custom::node::{INT_OR_STRING, LIST_TYPE, Node, RESOURCE_FIELDS};
use crate::admit::custom::pattern;

/// Types, and the prefixes of functions.
const GLOBALS: &str = "bool bytes double dyn int list map null_type optional_type string type uint \
    base64 cel cidr format google ip kubernetes lists math net optional sets strings";
/// Macros that the parser leaves as calls, with the variables that they bind among their arguments.
const BINDERS: &str = "all bind exists existsOne exists_one optFlatMap optMap sortBy transformList transformMap \
    transformMapEntry";
/// Common functions that return a boolean.
const PREDICATES: &str = "contains endsWith hasValue isCIDR isGreaterThan isIP isLessThan isQuantity isSorted isURL \
    matches startsWith";

#[derive(Clone, Copy)]
pub(super) enum Type<'a> {
    Unknown,
    Bool,
    Number,
    String,
    /// A list, a map or a record.
    Compound(&'a Node),
    /// What `a.?b` gives, with the schema of `b`.
    Optional(Option<&'a Node>),
}

pub(super) fn check(tree: &IdedExpr, schema: &Node, expected: Type<'_>) -> Result<(), String> {
    Inference::new(schema).infer(tree)?.agrees_with(expected)
}

/// Whether it compares sets or keyed lists, whose order the server ignores and the evaluator does not.
pub(super) fn compares_unordered(tree: &IdedExpr, schema: &Node) -> bool {
    let mut inference = Inference::new(schema);
    inference.infer(tree).is_ok() && inference.compares_unordered
}

impl<'a> Type<'a> {
    fn of(schema: Option<&'a Node>) -> Self {
        let Some(schema) = schema.filter(|node| !node[INT_OR_STRING].is_true()) else { return Self::Unknown };
        match schema["type"].text() {
            "boolean" => Self::Bool,
            "integer" | "number" => Self::Number,
            "string" if schema["format"].is_null() => Self::String,
            "object" | "array" => Self::Compound(schema),
            _ => Self::Unknown,
        }
    }

    fn name(self) -> Option<&'static str> {
        match self {
            Self::Unknown => None,
            Self::Bool => Some("a boolean"),
            Self::Number => Some("a number"),
            Self::String => Some("a string"),
            Self::Compound(_) => Some("a list or a map"),
            Self::Optional(_) => Some("an optional value"),
        }
    }

    fn agrees_with(self, expected: Type<'_>) -> Result<(), String> {
        match self.name().zip(expected.name()) {
            Some((found, wanted)) if found != wanted => Err(format!("expected {wanted}, found {found}")),
            _ => Ok(()),
        }
    }

    fn field(self, name: &str) -> Result<Self, String> {
        let Self::Compound(schema) = self else {
            return self.name().map_or(Ok(Self::Unknown), |found| Err(format!("{found} has no field `{name}`")));
        };
        if (schema.is_resource() && RESOURCE_FIELDS.contains(&name)) || schema["additionalProperties"].is_true() {
            return Ok(Self::Unknown);
        }
        schema.field(name).map(|field| Self::of(Some(field))).ok_or_else(|| {
            let near = closest(name, schema.parts().properties.iter().map(|(key, _)| key.as_str()));
            let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            format!("the schema has no field `{name}` there{hint}")
        })
    }
}

struct Inference<'a> {
    variables: Vec<(&'a str, Type<'a>)>,
    in_unbounded_loop: bool,
    /// The variable of that loop, if it is a string of any length.
    long_text: Option<&'a str>,
    compares_unordered: bool,
}

impl<'a> Inference<'a> {
    fn new(schema: &'a Node) -> Self {
        let variables = vec![("self", Type::of(Some(schema))), ("oldSelf", Type::Unknown)];
        Self { variables, in_unbounded_loop: false, long_text: None, compares_unordered: false }
    }

    fn infer(&mut self, node: &'a IdedExpr) -> Result<Type<'a>, String> {
        Ok(match &node.expr {
            Expr::Literal(LiteralValue::Boolean(_)) => Type::Bool,
            Expr::Literal(LiteralValue::Int(_) | LiteralValue::UInt(_) | LiteralValue::Double(_)) => Type::Number,
            Expr::Literal(LiteralValue::String(_)) => Type::String,
            Expr::Ident(name) => match self.variables.iter().rfind(|(known, _)| known == name) {
                Some(&(_, found)) => found,
                None if name.starts_with('.') || GLOBALS.split(' ').any(|global| global == name) => Type::Unknown,
                None => return Err(format!("`{name}` is not defined")),
            },
            Expr::Select(select) => {
                let field = self.infer(&select.operand)?.field(&select.field)?;
                if select.test { Type::Bool } else { field }
            }
            Expr::Call(call) => self.call(call)?,
            Expr::Comprehension(each) => self.comprehension(each)?,
            _ => Type::Unknown,
        })
    }

    fn comprehension(&mut self, each: &'a ComprehensionExpr) -> Result<Type<'a>, String> {
        let range = if let Type::Compound(range) = self.infer(&each.iter_range)? { Some(range) } else { None };
        // The server assumes that such a list fills a request, and the square of that is far over its budget.
        let is_unbounded = range.is_some_and(|it| it["maxItems"].is_null() && it["maxProperties"].is_null());
        let outer = self.in_unbounded_loop;
        if is_unbounded && outer {
            return Err("its nested loops could cost too much; set `maxItems` or `maxProperties`".to_owned());
        }
        self.in_unbounded_loop |= is_unbounded;
        let item = Type::of(range.and_then(Node::item));
        let is_long = |it: &Node| ["maxLength", "enum"].iter().all(|bound| it[*bound].is_null());
        let is_long = is_unbounded && matches!(item, Type::String) && range.and_then(Node::item).is_some_and(is_long);
        let outer_text = self.long_text;
        self.long_text = if is_long { Some(&each.iter_var) } else { outer_text.filter(|name| *name != each.iter_var) };
        self.variables.extend([(each.iter_var.as_str(), item), (each.accu_var.as_str(), Type::Unknown)]);
        self.infer(&each.loop_step)?;
        self.variables.truncate(self.variables.len() - 2);
        (self.in_unbounded_loop, self.long_text) = (outer, outer_text);
        self.infer(&each.accu_init).map(|start| if let Type::Bool = start { start } else { Type::Unknown })
    }

    /// Two common forms whose cost the server estimates at over a hundred times its budget.
    fn check_cost(&self, call: &CallExpr) -> Result<(), String> {
        let is_conversion = |it: &IdedExpr| matches!(&it.expr, Expr::Call(call) if call.func_name == "string");
        let is_long = |it: &IdedExpr| matches!(&it.expr, Expr::Ident(name) if Some(name.as_str()) == self.long_text);
        match call.func_name.as_str() {
            operators::ADD if call.args.iter().any(is_conversion) => {
                Err("adding to `string(...)` could cost too much; write `'%d'.format([...])`".to_owned())
            }
            "matches" | "contains" if call.target.as_deref().is_some_and(is_long) => {
                Err("searching each item could cost too much; set `maxItems` and `maxLength`".to_owned())
            }
            _ => Ok(()),
        }
    }

    fn call(&mut self, call: &'a CallExpr) -> Result<Type<'a>, String> {
        call.target.iter().try_for_each(|target| self.infer(target).map(drop))?;
        self.check_cost(call)?;
        if BINDERS.split(' ').any(|binder| binder == call.func_name) {
            return Ok(Type::Unknown);
        }
        let arguments = call.args.iter().map(|argument| self.infer(argument)).collect::<Result<Vec<_>, _>>()?;
        Ok(match (call.func_name.as_str(), arguments.as_slice()) {
            (operators::LOGICAL_AND | operators::LOGICAL_OR | operators::LOGICAL_NOT, _) => {
                arguments.iter().try_for_each(|argument| argument.agrees_with(Type::Bool))?;
                Type::Bool
            }
            (
                operators::EQUALS
                | operators::NOT_EQUALS
                | operators::LESS
                | operators::LESS_EQUALS
                | operators::GREATER
                | operators::GREATER_EQUALS,
                &[left, right],
            ) => {
                let is_unordered =
                    |it| matches!(it, Type::Compound(list) if matches!(list[LIST_TYPE].text(), "set" | "map"));
                self.compares_unordered |= is_unordered(left) || is_unordered(right);
                right.agrees_with(left).map(|()| Type::Bool)?
            }
            (operators::NEGATE, &[operand]) => operand.agrees_with(Type::Number).map(|()| operand)?,
            (operators::OPT_INDEX, &[Type::Compound(of) | Type::Optional(Some(of)), _]) => {
                match call.args.last().and_then(text) {
                    Some(name) if !matches!(Type::of(Some(of)).field(name)?, Type::Unknown) => {
                        Type::Optional(of.field(name))
                    }
                    _ => Type::Optional(None),
                }
            }
            (operators::INDEX, [Type::Compound(of), _]) => Type::of(of.item().or(of.parts().additional.as_ref())),
            (operators::ADD, &[left @ (Type::Number | Type::String), right]) => {
                right.agrees_with(left).map(|()| left)?
            }
            ("matches", _) => {
                if let Some(source) = call.args.last().and_then(text) {
                    pattern::check(source).map_err(|fault| format!("a pattern is not valid: {fault}"))?;
                }
                Type::Bool
            }
            (METER, &[metered]) => metered,
            ("size", _) => Type::Number,
            (name, _) => match PREDICATES.split(' ').find(|known| known.eq_ignore_ascii_case(name)) {
                Some(known) if known == name => Type::Bool,
                Some(known) => return Err(format!("there is no function `{name}`; did you mean `{known}`?")),
                None => Type::Unknown,
            },
        })
    }
}

fn text(node: &IdedExpr) -> Option<&str> {
    if let Expr::Literal(LiteralValue::String(text)) = &node.expr { Some(text.inner()) } else { None }
}
