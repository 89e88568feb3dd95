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
use crate::wire::{Cause, Report, Variable};

pub(super) struct Parameters {
    /// A field for each parameter, with its contracts and default, ready to be overridden.
    pub record: Closure,
    /// Those with no default, by dotted path.
    required: Vec<(String, LocIdent)>,
}

impl Parameters {
    /// A report for each required parameter that none of the variables `taken` gave a value.
    pub(super) fn missing(&self, machine: &mut Machine, taken: &[String]) -> Vec<Report> {
        let is_within = |inner: &str, outer: &str| format!("{inner}.").starts_with(&format!("{outer}."));
        let is_given = |path: &str| taken.iter().any(|name| is_within(name, path) || is_within(path, name));
        let report = |(path, name): &(String, LocIdent)| {
            let place = machine.place(name.pos.into_opt());
            Report::new(Cause::Variable, format!("the variable `{path}` has no value"), place)
                .help(format!("pass `--var {path}=VALUE`, or give it a default with `?`"))
        };
        self.required.iter().filter(|(path, _)| !is_given(path)).map(report).collect()
    }
}

/// A function that does not name its parameters gets one for each of `variables`.
pub(super) fn of(machine: &mut Machine, function: &Closure, variables: &[Variable]) -> Result<Parameters, Error> {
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
    let required = required(named, "");
    Ok(Parameters { record: Closure { value: machine.compile(record(fields))?, env: function.env.clone() }, required })
}

fn required(patterns: &[FieldPattern<'_>], prefix: &str) -> Vec<(String, LocIdent)> {
    let paths = |pattern: &FieldPattern<'_>| {
        let path = format!("{prefix}{}", pattern.matched_id.label());
        match as_record(&pattern.pattern) {
            Some(nested) => required(nested.patterns, &(path + ".")),
            None => vec![(path, pattern.matched_id)],
        }
    };
    patterns.iter().filter(|pattern| pattern.default.is_none()).flat_map(paths).collect()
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
