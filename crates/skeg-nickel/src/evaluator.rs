//! Asks the child to evaluate, and turns its answers into values, outlines and findings.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::vec;

use serde::de::DeserializeOwned;
use skeg_diagnostic::{Children, Consulted, Field, FileId, Files, Finding, Outline, Span};
use skeg_model::{Map, Value};

use crate::limits::{self, TIMEOUT_VARIABLE};
use crate::process::{Process, Stop};
use crate::wire::{Cause, Content, Node, Place, Reply, Report, Request, Variable};

/// Evaluates any number of files in one child, which loads the standard library and each import once.
#[derive(Debug)]
pub struct Evaluator<'a> {
    files: &'a Files,
    time_limit: Duration,
    /// Started when it is needed, and again after a file has stopped it.
    process: Option<Process>,
}

#[derive(Debug, Default)]
pub struct Evaluation {
    /// With null for each part that failed, and without fields that have no value. `None` if nothing was evaluated.
    pub result: Option<(Value, Outline)>,
    pub faults: Vec<Fault>,
    /// The variables that were used. For a map that set fields one by one, the dotted paths of those.
    pub taken: Vec<String>,
    /// The variables that the file has. Filled only when a given one was not taken.
    pub offered: Vec<String>,
}

#[derive(Debug)]
pub struct Fault {
    pub finding: Finding,
    /// Notes that quote computed values, for the caller to add unless they are secret.
    pub values: Vec<String>,
    /// The names of the fields around the parts of the result that this spoils.
    pub within: BTreeSet<String>,
    /// The result holds a function, a contract or a field without a value, as a sound library does.
    pub is_gap: bool,
}

impl<'a> Evaluator<'a> {
    /// `time_limit` is that of [`TIMEOUT_VARIABLE`].
    pub fn new(files: &'a Files, time_limit: Option<Duration>) -> Self {
        Self { files, time_limit: time_limit.unwrap_or(limits::TIME), process: None }
    }

    /// All that a file imports, directly or not, as far as its text can be parsed. They need not exist.
    pub fn imports(&mut self, path: &Path) -> Result<Vec<PathBuf>, Finding> {
        let imports: Vec<PathBuf> = self.ask(path, &Request::Imports(path.to_owned()))?;
        for import in &imports {
            self.files.consult(Consulted::File(import.clone()));
        }
        Ok(imports)
    }

    /// Of two `variables` for one field, the later wins.
    pub fn evaluate(&mut self, path: &Path, variables: &[Variable]) -> Result<Evaluation, Finding> {
        let reply: Reply = self.ask(path, &Request::Evaluate(path.to_owned(), variables.to_vec()))?;
        let ids = reply.files.iter().map(|path| self.files.read(path).map(|file| file.id));
        let decoder = Decoder(ids.collect::<Result<_, _>>()?);
        let mut nodes = reply.nodes.into_iter();
        Ok(Evaluation {
            result: nodes.next().map(|Node(content, place, _)| decoder.tree(content, place, &mut nodes)),
            faults: reply.reports.into_iter().map(|report| decoder.fault(report)).collect(),
            taken: reply.taken,
            offered: reply.offered,
        })
    }

    fn ask<T: DeserializeOwned>(&mut self, path: &Path, request: &Request) -> Result<T, Finding> {
        let name = &self.files.read(path)?.name;
        let mut ask = || {
            let mut process = self.process.take().map_or_else(Process::start, Ok)?;
            let answer = process.ask(request, self.time_limit)?;
            self.process = Some(process);
            Ok(answer)
        };
        ask().map_err(|stop| self.explain(stop, name))
    }

    fn explain(&self, stop: Stop, name: &str) -> Finding {
        let limit = |excess: String| Finding::error(Cause::Limit.rule(), format!("evaluating {name} {excess}"));
        match stop {
            Stop::Time => limit(format!("took more than {} s", self.time_limit.as_secs_f64()))
                .help(format!("look for a recursion that never ends, or allow more seconds with {TIMEOUT_VARIABLE}")),
            Stop::Memory => limit(format!("needs more than {} GiB of memory", limits::MEMORY_BYTES >> 30))
                .help("look for a recursion that never ends, or a value that keeps growing"),
            Stop::Stack => limit(format!("needs more than {} MiB of stack", limits::STACK_BYTES >> 20))
                .help("look for an expression or a value that is nested thousands of levels deep"),
            Stop::Broken(why) => {
                Finding::error("nickel/crash", format!("Nickel stopped without a result for {name}")).note(why)
            }
        }
    }
}

/// The files of one reply.
struct Decoder(Vec<FileId>);

impl Decoder {
    fn span(&self, Place(file, start, end): Place) -> Span {
        Span::new(self.0[file], start..end)
    }

    fn tree(&self, content: Content, place: Place, rest: &mut vec::IntoIter<Node>) -> (Value, Outline) {
        let mut member = |_| {
            let Node(content, place, key) = rest.next()?;
            Some((key, self.tree(content, place, rest)))
        };
        let (value, children) = match content {
            Content::Null => (Value::Null, Children::None),
            Content::Bool(flag) => (flag.into(), Children::None),
            Content::Int(number) => (number.into(), Children::None),
            Content::Text(text) => (text.as_str().into(), Children::None),
            Content::Float(bits) => (Value::number(f64::from_bits(bits)).into(), Children::None),
            Content::List(length) => {
                let (values, items): (Vec<_>, _) = (0..length).map_while(&mut member).map(|(_, item)| item).unzip();
                (Value::from_iter(values), Children::Items(items))
            }
            Content::Map(length) => {
                let field = |(key, (value, outline)): (Option<(String, Place)>, _)| {
                    let (name, key) = key?;
                    Some(((name.as_str().into(), value), Field { name, key: self.span(key), value: outline }))
                };
                let (entries, fields): (Vec<_>, _) = (0..length).map_while(&mut member).filter_map(field).unzip();
                (Map::from_iter(entries).into(), Children::Fields(fields))
            }
        };
        (value, Outline { span: self.span(place), children })
    }

    fn fault(&self, report: Report) -> Fault {
        let mut finding = Finding::error(report.cause.rule(), report.message);
        let mut labels = report.labels.into_iter();
        if let Some((place, text)) = labels.next() {
            finding.span = Some(self.span(place));
            finding.label = (!text.is_empty()).then_some(text);
        }
        finding = labels.fold(finding, |finding, (place, text)| finding.related(self.span(place), text));
        finding.notes = report.notes;
        finding.help = report.help;
        Fault { finding, values: report.values, within: report.within, is_gap: report.is_gap }
    }
}
