//! Parses an expression, and rewrites it into one that the evaluator gets right and can be stopped in.

use std::mem::take;
use std::thread;

use kube_cel::cel::IdedExpr;
use kube_cel::cel::common::ast::{CallExpr, EntryExpr, Expr, LiteralValue, operators};
use kube_cel::cel::parser::Parser;

/// The function that charges for its argument and returns it. No rule can spell its name.
pub(super) const METER: &str = "@meter";

const MAX_SOURCE_BYTES: usize = 16 << 10;
const MAX_BRACKET_DEPTH: usize = 32;
const MAX_TREE_DEPTH: usize = 48;
/// The parser recurses deeply. Only the pages that it touches are ever mapped.
const PARSER_STACK_BYTES: usize = 256 << 20;

pub(super) struct Program {
    pub tree: IdedExpr,
    pub reads_old_self: bool,
    pub has_loop: bool,
    is_old_optional: bool,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Unparsed {
    #[error("{0}")]
    Syntax(String),
    #[error("it is too complex")]
    TooComplex,
}

impl Program {
    pub(super) fn new(source: &str, is_old_optional: bool) -> Result<Self, Unparsed> {
        if source.len() > MAX_SOURCE_BYTES || bracket_depth(source) > MAX_BRACKET_DEPTH {
            return Err(Unparsed::TooComplex);
        }
        thread::scope(|scope| {
            let parser = thread::Builder::new()
                .stack_size(PARSER_STACK_BYTES)
                .spawn_scoped(scope, || Self::parse(source, is_old_optional));
            parser.ok().and_then(|parser| parser.join().ok()).unwrap_or(Err(Unparsed::TooComplex))
        })
    }

    fn parse(source: &str, is_old_optional: bool) -> Result<Self, Unparsed> {
        let mut tree = Parser::new().enable_optional_syntax(true).parse(source).map_err(|errors| {
            let first = errors.errors.first().map(|error| error.msg.as_str()).unwrap_or_default();
            Unparsed::Syntax(first.split(" expecting ").next().unwrap_or(first).replace("Syntax error: ", ""))
        })?;
        let mut program = Self { tree: IdedExpr::default(), reads_old_self: false, has_loop: false, is_old_optional };
        program.rewrite(&mut tree, 0)?;
        Ok(Self { tree, ..program })
    }

    fn rewrite(&mut self, node: &mut IdedExpr, depth: usize) -> Result<(), Unparsed> {
        if depth > MAX_TREE_DEPTH || matches!(node.expr, Expr::Struct(_) | Expr::Unspecified) {
            return Err(Unparsed::TooComplex);
        }
        children(&mut node.expr).into_iter().try_for_each(|child| self.rewrite(child, depth + 1))?;
        match &mut node.expr {
            Expr::Ident(name) => self.reads_old_self |= name == "oldSelf",
            // The evaluator's `a.?b` fails where `b` is unset, and its `a[?'b']` does not.
            Expr::Select(select) if is_optional(&select.operand, self.is_old_optional) => {
                let is_test = select.test;
                let key = IdedExpr { id: 0, expr: Expr::Literal(LiteralValue::String(unescape(&select.field).into())) };
                *node = call(operators::OPT_INDEX, None, vec![take(&mut select.operand), key]);
                if is_test {
                    *node = call("hasValue", Some(take(node)), Vec::new());
                }
            }
            Expr::Select(select) => select.field = unescape(&select.field),
            Expr::Call(select) if select.func_name == operators::OPT_SELECT => {
                operators::OPT_INDEX.clone_into(&mut select.func_name);
                if let Some(Expr::Literal(LiteralValue::String(key))) = select.args.last_mut().map(|it| &mut it.expr) {
                    *key = unescape(key.inner()).into();
                }
            }
            Expr::Call(growing) if [operators::ADD, "replace", "join", "format"].contains(&&*growing.func_name) => {
                *node = call(METER, None, vec![take(node)]);
            }
            Expr::Comprehension(each) => {
                self.has_loop = true;
                each.loop_cond = call(METER, None, vec![take(&mut each.loop_cond)]);
            }
            _ => {}
        }
        Ok(())
    }
}

fn children(expr: &mut Expr) -> Vec<&mut IdedExpr> {
    match expr {
        Expr::Call(call) => call.target.as_deref_mut().into_iter().chain(&mut call.args).collect(),
        Expr::Select(select) => vec![&mut select.operand],
        Expr::List(list) => list.elements.iter_mut().collect(),
        Expr::Map(map) => (map.entries.iter_mut())
            .flat_map(|entry| match &mut entry.expr {
                EntryExpr::MapEntry(entry) => vec![&mut entry.key, &mut entry.value],
                EntryExpr::StructField(field) => vec![&mut field.value],
            })
            .collect(),
        Expr::Comprehension(each) => vec![&mut each.iter_range, &mut each.loop_step],
        _ => Vec::new(),
    }
}

fn call(name: &str, target: Option<IdedExpr>, args: Vec<IdedExpr>) -> IdedExpr {
    IdedExpr { id: 0, expr: Expr::Call(CallExpr { func_name: name.to_owned(), target: target.map(Box::new), args }) }
}

fn is_optional(node: &IdedExpr, is_old_optional: bool) -> bool {
    match &node.expr {
        Expr::Ident(name) => is_old_optional && name == "oldSelf",
        Expr::Call(call) if call.func_name == operators::INDEX => {
            call.args.first().is_some_and(|it| is_optional(it, is_old_optional))
        }
        Expr::Call(call) => call.func_name == operators::OPT_INDEX,
        _ => false,
    }
}

/// The property that an identifier stands for: `max__dash__surge` is `max-surge`, and `__if__` is `if`.
fn unescape(identifier: &str) -> String {
    let escapes = [("__dot__", "."), ("__dash__", "-"), ("__slash__", "/"), ("__underscores__", "__")];
    let keyword = identifier.strip_prefix("__").and_then(|rest| rest.strip_suffix("__"));
    match keyword.filter(|word| word.bytes().all(|byte| byte.is_ascii_lowercase())) {
        Some(keyword) => keyword.to_owned(),
        None => escapes.iter().fold(identifier.to_owned(), |name, (escape, plain)| name.replace(escape, plain)),
    }
}

fn bracket_depth(source: &str) -> usize {
    let depths = source.bytes().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(b"([{".contains(&byte))).saturating_sub(b")]}".contains(&byte).into());
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
