//! Evaluates a result to the bottom. Nickel's own export would stop at the first fault and never at any depth.

use std::ops::ControlFlow;

use nickel_lang_core::eval::value::{EnumVariantData, NickelValue, ValueContentRef};
use nickel_lang_core::eval::{Closure, Environment};
use nickel_lang_core::identifier::LocIdent;
use nickel_lang_core::position::RawSpan;
use nickel_lang_core::term::record::Field;
use nickel_lang_core::term::{Number, RoundingFrom, RoundingMode};
use skeg_model::MAX_DEPTH;

use super::machine::{Machine, fields, is_function};
use crate::limits;
use crate::wire::{Cause, Content, Node, Place, Report};

pub(super) fn export(machine: &mut Machine, result: Closure) -> (Vec<Node>, Vec<Report>) {
    let mut export = Export { machine, nodes: Vec::new(), reports: Vec::new(), within: Vec::new(), size: 0 };
    if export.value(result, None, Place::default(), 0).is_break() {
        export.nodes.clear();
    }
    (export.nodes, export.reports)
}

struct Export<'a> {
    machine: &'a mut Machine,
    nodes: Vec<Node>,
    reports: Vec<Report>,
    within: Vec<LocIdent>,
    size: usize,
}

impl Export<'_> {
    /// `around` stands in for the place of a value that the standard library made.
    fn value(&mut self, closure: Closure, name: Option<LocIdent>, around: Place, depth: usize) -> ControlFlow<()> {
        let written = self.definition(&closure.value);
        let evaluated = self.machine.evaluate(closure);
        let computed = evaluated.as_ref().ok().and_then(|it| self.machine.span(it.value.pos_idx()));
        let key = name.and_then(|name| self.key(name, [written, computed]));
        let place = self.machine.place(computed).or_else(|| self.machine.place(written)).or(key).unwrap_or(around);
        let key = name.map(|name| (name.label().to_owned(), key.unwrap_or(place)));
        self.grow(limits::VALUE_BYTES + key.as_ref().map_or(0, |(name, _)| name.len()), place)?;
        let index = self.nodes.len();
        self.nodes.push(Node(Content::Null, place, key));
        match evaluated {
            Ok(closure) => self.nodes[index].0 = self.content(&closure, place, depth)?,
            Err(error) => {
                for mut report in self.machine.explain(error) {
                    if report.labels.is_empty() {
                        report.labels.push((place, "while evaluating this".to_owned()));
                    }
                    self.report(report)?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn content(&mut self, Closure { value, env }: &Closure, place: Place, depth: usize) -> ControlFlow<(), Content> {
        ControlFlow::Continue(match value.content_ref() {
            ValueContentRef::Null => Content::Null,
            ValueContentRef::Bool(flag) => Content::Bool(flag),
            ValueContentRef::Number(number) => self.number(number, place)?,
            ValueContentRef::String(text) => self.text(text, place)?,
            ValueContentRef::EnumVariant(EnumVariantData { tag, arg: None }) => self.text(tag.label(), place)?,
            ValueContentRef::Array(_) | ValueContentRef::Record(_) if depth >= MAX_DEPTH => {
                let message = format!("the result is nested more than {MAX_DEPTH} levels deep");
                return self.refuse(message, place, "look for a value that contains itself");
            }
            ValueContentRef::Array(array) => {
                for item in array.iter_with_pending_contracts(value.pos_idx()) {
                    self.value(Closure { value: item, env: env.clone() }, None, place, depth + 1)?;
                }
                Content::List(array.len())
            }
            ValueContentRef::Record(_) => {
                let mut exported: Vec<_> = fields(value).filter(|(_, field)| !field.metadata.not_exported()).collect();
                exported.sort_unstable_by_key(|(name, _)| name.label());
                for &(name, field) in &exported {
                    self.within.push(*name);
                    self.field(*name, field, env, place, depth + 1)?;
                    self.within.pop();
                }
                Content::Map(exported.iter().filter(|(_, field)| field.value.is_some()).count())
            }
            other => {
                let what = match other {
                    ValueContentRef::EnumVariant(_) => "an enum variant with an argument",
                    _ if is_function(value) => "a function",
                    _ => "a contract",
                };
                let report = Report::new(Cause::Export, format!("{what} cannot be part of the result"), Some(place));
                self.report(Report { is_gap: true, ..report.help("bind it with `let`, or mark it `not_exported`") })?;
                Content::Null
            }
        })
    }

    fn field(
        &mut self,
        name: LocIdent,
        field: &Field,
        env: &Environment,
        around: Place,
        depth: usize,
    ) -> ControlFlow<()> {
        if let Some(value) = &field.value {
            let position = self.definition(value).map(|span| self.machine.context.pos_table.push(span.into()));
            let checked = field.value_with_pending_contracts().filter(|_| !field.pending_contracts.is_empty());
            let value = checked.map_or_else(|| value.clone(), |it| it.with_pos_idx(position.unwrap_or_default()));
            return self.value(Closure { value, env: env.clone() }, Some(name), around, depth);
        }
        if field.metadata.opt() {
            return ControlFlow::Continue(());
        }
        let mut report = Report::new(Cause::Undefined, format!("missing definition for `{name}`"), None);
        report.labels.extend(self.machine.place(name.pos.into_opt()).map(|key| (key, "required here".to_owned())));
        if report.place() != Some(around) {
            report.labels.push((around, "in this record".to_owned()));
        }
        self.report(Report { is_gap: true, ..report })
    }

    fn number(&mut self, number: &Number, place: Place) -> ControlFlow<(), Content> {
        if let Ok(whole) = i64::try_from(number) {
            return ControlFlow::Continue(Content::Int(whole));
        }
        let (nearest, _) = f64::rounding_from(number, RoundingMode::Nearest);
        if nearest.abs() >= f64::MAX {
            self.report(Report::new(Cause::Export, "this number is too large for JSON", Some(place)))?;
        }
        ControlFlow::Continue(Content::Float(nearest.to_bits()))
    }

    fn text(&mut self, text: &str, place: Place) -> ControlFlow<(), Content> {
        self.grow(text.len(), place)?;
        ControlFlow::Continue(Content::Text(text.to_owned()))
    }

    /// The span of the expression that a member of a record or an array was defined by.
    fn definition(&self, value: &NickelValue) -> Option<RawSpan> {
        let inner = || self.machine.span(value.as_thunk()?.borrow().value.pos_idx());
        self.machine.span(value.pos_idx()).or_else(inner)
    }

    fn key(&mut self, name: LocIdent, values: [Option<RawSpan>; 2]) -> Option<Place> {
        let exact = values.into_iter().flatten().find_map(|value| self.machine.sources.key(name, value));
        self.machine.place(exact.or(name.pos.into_opt()))
    }

    fn grow(&mut self, bytes: usize, place: Place) -> ControlFlow<()> {
        self.size += bytes;
        if self.size <= limits::RESULT_BYTES {
            return ControlFlow::Continue(());
        }
        let message = format!("the result is larger than {} MiB", limits::RESULT_BYTES >> 20);
        self.refuse(message, place, "look for a value that is repeated more often than was meant")
    }

    fn refuse<T>(&mut self, message: String, place: Place, help: &str) -> ControlFlow<(), T> {
        self.reports.push(Report::new(Cause::Limit, message, Some(place)).help(help));
        ControlFlow::Break(())
    }

    fn report(&mut self, mut report: Report) -> ControlFlow<()> {
        report.within = self.within.iter().map(|name| name.label().to_owned()).collect();
        let is_same = |known: &&mut Report| known.message == report.message && known.place() == report.place();
        if let Some(known) = self.reports.iter_mut().find(is_same) {
            // One faulty value is met again at each use. What holds of any use holds of the fault.
            known.is_gap &= report.is_gap;
            known.within.extend(report.within);
        } else if self.reports.len() < limits::FAULTS {
            self.reports.push(report);
        } else if !report.is_gap {
            report.notes.push("evaluation stopped here, so there may be more faults".to_owned());
            self.reports.push(report);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
