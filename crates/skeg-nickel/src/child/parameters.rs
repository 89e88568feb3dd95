//! The argument for a result that is a function of the variables.

use nickel_lang_core::ast::compat::ToMainline;
use nickel_lang_core::ast::pattern::{FieldPattern, Pattern, PatternData, RecordPattern, TailPattern};
use nickel_lang_core::ast::{Ast, Node};
use nickel_lang_core::error::Error;
use nickel_lang_core::eval::Closure;
use nickel_lang_core::eval::value::NickelValue;
use nickel_lang_core::identifier::LocIdent;
use nickel_lang_core::position::PosTable;
use nickel_lang_core::term::TypeAnnotation;
use nickel_lang_core::term::record::Field;
use nickel_lang_core::traverse::TraverseAlloc;

use super::machine::{Machine, record};
use crate::wire::Variable;

/// A record with a field for each parameter, with its contracts and default, ready to be overridden. A function that
/// does not name its parameters gets a field for each of `variables`.
pub(super) fn argument(machine: &mut Machine, function: &Closure, variables: &[Variable]) -> Result<Closure, Error> {
    let span = machine.span(function.value.pos_idx());
    let context = &mut machine.context;
    let pattern = span.and_then(|span| {
        context.import_resolver.asts.get(span.src_id)?.find_map(|ast: &Ast<'_>| match ast.node {
            Node::Fun { args, .. } if ast.pos.into_opt() == Some(span) => args.first(),
            _ => None,
        })
    });
    let named = pattern.and_then(as_record).map_or(&[][..], |record| record.patterns);
    let mut fields: Vec<_> = named.iter().map(|it| parameter(it, &mut context.pos_table)).collect();
    if pattern.is_none_or(takes_any) {
        let is_named = |name: &str| named.iter().any(|it| name.split('.').next() == Some(it.matched_id.label()));
        let others = variables.iter().map(|variable| variable.name.as_str()).filter(|name| !is_named(name));
        fields.extend(undefined(&others.collect::<Vec<_>>()));
    }
    Ok(Closure { value: machine.compile(record(fields))?, env: function.env.clone() })
}

fn as_record<'ast>(pattern: &Pattern<'ast>) -> Option<&'ast RecordPattern<'ast>> {
    match pattern.data {
        PatternData::Record(record) => Some(record),
        _ => None,
    }
}

/// Whether the function can see fields that the pattern does not name.
fn takes_any(pattern: &Pattern<'_>) -> bool {
    match (&pattern.data, as_record(pattern).map(|record| &record.tail)) {
        (PatternData::Wildcard, _) | (_, Some(TailPattern::Empty)) => false,
        (_, Some(TailPattern::Open)) => pattern.alias.is_some(),
        _ => true,
    }
}

fn parameter(pattern: &FieldPattern<'_>, positions: &mut PosTable) -> (LocIdent, Field) {
    let annotation: TypeAnnotation = pattern.annotation.to_mainline(positions);
    let value: Option<NickelValue> = match (&pattern.default, as_record(&pattern.pattern)) {
        (Some(default), _) => Some(default.to_mainline(positions)),
        (None, nested) => nested.map(|nested| record(nested.patterns.iter().map(|it| parameter(it, positions)))),
    };
    (pattern.matched_id, Field { value, ..Field::from(annotation.with_field_name(Some(pattern.matched_id))) })
}

/// Fields without values at each of some dotted paths.
fn undefined(paths: &[&str]) -> Vec<(LocIdent, Field)> {
    let field = |path: &&str| {
        let name = path.split('.').next().unwrap_or(path);
        let below: Vec<_> = paths.iter().filter_map(|path| path.strip_prefix(name)?.strip_prefix('.')).collect();
        (name.into(), Field { value: (!below.is_empty()).then(|| record(undefined(&below))), ..Field::default() })
    };
    paths.iter().map(field).collect()
}
