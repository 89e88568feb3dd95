//! Evaluates the files of a module, as far as the resources of one [`Provider`] need them.

mod arguments;
mod constraint;
mod declarations;
mod graph;
mod instances;
mod variables;

use std::path::{Path, PathBuf};

use ecow::EcoString;
use skeg_diagnostic::{File, Files, Finding, Severity, Span};

use crate::fault::limit;
use crate::{Entry, Host, Value};
pub use arguments::Arguments;
use declarations::Declarations;
use graph::Graph;
use variables::Assignments;

/// Room for the deepest evaluation that the limits allow. Only what is used takes memory.
const STACK_BYTES: usize = 256 << 20;
const LISTED_BLOCKS: usize = 10;

pub struct Inputs<'a> {
    pub folder: &'a Path,
    pub files: &'a [PathBuf],
    /// From the weakest to the strongest. All are stronger than the module's own variable files.
    pub variables: &'a [(&'a str, Given)],
    pub environment: &'a [(String, String)],
}

/// A value for a variable.
#[derive(Clone, Debug)]
pub enum Given {
    /// As typed on a command line: an expression if the variable's type is a collection, or else a string.
    Text(String),
    Value(Value),
}

#[derive(Debug, Default)]
pub struct Evaluation {
    pub findings: Vec<Finding>,
    /// The names of the module's variables.
    pub variables: Vec<String>,
    /// The strings in its sensitive variables.
    pub secrets: Vec<String>,
    /// Where the values of its sensitive variables are written.
    pub concealed: Vec<Span>,
}

/// Gives resources and data sources their meaning.
pub trait Provider: Send {
    fn support(&self, header: &Header<'_>) -> Support;

    /// Returns the attributes that other blocks may read. It is called after all that the instance refers to.
    fn instance(&mut self, instance: Instance<'_>, host: &Host<'_>) -> Result<Value, Vec<Finding>>;

    /// Runs `provider::NAME`, whose arguments are known. The result of a function that it lacks is unknown.
    fn call(name: &str, arguments: &[Value]) -> Option<Result<Value, Finding>>;
}

#[derive(Clone, Debug)]
pub struct Header<'a> {
    pub mode: Mode,
    pub kind: &'a str,
    /// `kind.name` or `data.kind.name`.
    pub address: EcoString,
    /// From `provider = name.alias`.
    pub alias: Option<&'a str>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Resource,
    Data,
    Ephemeral,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Support {
    /// Always evaluated, and what refers to it comes after it.
    Deployed,
    /// Evaluated if something needs its value.
    Read,
    /// Left to Terraform. Its instances can be counted, but are unknown.
    Foreign,
    Refused(Finding),
}

pub struct Instance<'a> {
    pub header: &'a Header<'a>,
    /// With its key: `kind.name["key"]`.
    pub address: String,
    /// Without those that Terraform itself reads, such as `count`.
    pub arguments: Arguments,
    /// The nearest deployed resources with instances that it depends on, through any other blocks.
    pub after: &'a [EcoString],
}

pub fn evaluate<P: Provider>(inputs: &Inputs<'_>, files: &Files, provider: &mut P) -> Evaluation {
    let mut evaluation = Evaluation::default();
    if let Err(fault) = on_large_stack(|| run(inputs, files, provider, &mut evaluation)) {
        evaluation.findings.push(fault);
    }
    evaluation
}

/// The values in a `.tfvars` file.
pub fn read_variables(file: &File, files: &Files) -> Result<Vec<Entry>, Finding> {
    on_large_stack(|| variables::read_file(file, &Host::new(files, Path::new("."), None, |_, _| None)))?
}

fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, Finding> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread = thread.map_err(|error| limit(format!("cannot start a thread to evaluate Terraform: {error}")))?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

fn run<P: Provider>(inputs: &Inputs<'_>, files: &Files, provider: &mut P, evaluation: &mut Evaluation) {
    let home = inputs.environment.iter().find(|(name, _)| name == "HOME").map(|(_, home)| home.as_str());
    let host = Host::new(files, inputs.folder, home, P::call);
    let parsed = inputs.files.iter().map(|path| declarations::parse(path, files));
    let bodies: Vec<_> = parsed.filter_map(|body| body.map_err(|fault| evaluation.findings.push(fault)).ok()).collect();
    let mut declarations = Declarations::new(&bodies, provider, &mut evaluation.findings);
    let assignments = Assignments::gather(inputs, &declarations, &host, evaluation);
    declarations.is_complete = bodies.len() == inputs.files.len() && assignments.is_complete;
    Graph::new(&declarations, &assignments, &host, provider, &mut evaluation.findings).run();
    evaluation.findings.extend(left_to_terraform(&declarations));
}

fn left_to_terraform(declarations: &Declarations<'_>) -> Option<Finding> {
    let foreign: Vec<_> = declarations.foreign().collect();
    let (listed, others) = foreign.split_at(foreign.len().min(LISTED_BLOCKS));
    let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
    let message = format!("left to Terraform: {}{more}", listed.join(", "));
    (!foreign.is_empty()).then(|| Finding::new(Severity::Note, "terraform/left-to-terraform", message))
}
