//! Evaluates a module and those that it calls, as far as the resources of one [`Provider`] need them.

mod aliases;
mod arguments;
mod calls;
mod constraint;
mod declarations;
mod edges;
mod files;
mod graph;
mod installed;
mod instances;
mod lifecycle;
mod program;
mod tree;
mod variables;

use std::path::{Path, PathBuf};

use ecow::EcoString;
use skeg_diagnostic::{File, Files, Finding, Span};

use crate::fault::limit;
use crate::{Entry, Host, Value};
pub use arguments::Arguments;
use declarations::Declarations;
use graph::Graph;
pub use lifecycle::{Ignored, Key, Lifecycle};
use program::Program;
use tree::Tree;
use variables::Assignments;

/// Room for the deepest evaluation that the limits allow. Only what is used takes memory.
const STACK_BYTES: usize = 256 << 20;

pub struct Inputs<'a> {
    pub folder: &'a Path,
    pub files: &'a [PathBuf],
    /// From the weakest to the strongest. All are stronger than the module's own variable files. A name may
    /// also be the address of something that only Terraform knows.
    pub variables: &'a [(&'a str, Given)],
    pub environment: &'a [(String, String)],
    pub state: Option<&'a Path>,
    /// The addresses of modules and resources that the user leaves to Terraform.
    pub left: &'a [String],
}

impl Inputs<'_> {
    fn environment(&self, wanted: &str) -> Option<&str> {
        self.environment.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str())
    }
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
    /// The names of the module's variables, and the given addresses that it has.
    pub variables: Vec<String>,
    /// The strings in its sensitive variables.
    pub secrets: Vec<String>,
    /// Where the values of its sensitive variables are written.
    pub concealed: Vec<Span>,
    pub uncounted: Vec<Uncounted>,
    /// One for each module that is not installed.
    pub absent: Vec<Finding>,
    /// The addresses to leave to Terraform that it has.
    pub left: Vec<String>,
    /// The real paths of the modules that it calls.
    pub called: Vec<PathBuf>,
}

/// A deployed resource that may have more instances than the provider was given.
#[derive(Debug)]
pub struct Uncounted {
    pub kind: EcoString,
    pub address: EcoString,
    pub cause: Value,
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
    /// `kind.name` or `data.kind.name`, after `module.name.` for each module around it.
    pub address: EcoString,
    /// That of its provider, as the root module calls it.
    pub alias: Option<EcoString>,
    /// The user leaves it to Terraform.
    pub is_left: bool,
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
    /// A fault, if it has instances.
    Refused(Finding),
}

pub struct Instance<'a> {
    pub header: &'a Header<'a>,
    /// With its key: `kind.name["key"]`.
    pub address: String,
    /// Without those that Terraform itself reads, such as `count`.
    pub arguments: Arguments,
    pub lifecycle: &'a Lifecycle,
    /// The nearest deployed resources with instances that it depends on, through any other blocks.
    pub after: &'a [EcoString],
}

pub fn evaluate<P: Provider>(inputs: &Inputs<'_>, files: &Files, provider: &mut P) -> Evaluation {
    let mut evaluation = Evaluation::default();
    if let Err(fault) = on_large_stack(|| run(inputs, files, provider, &mut evaluation)).flatten() {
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

fn run<P: Provider>(inputs: &Inputs<'_>, files: &Files, provider: &mut P, out: &mut Evaluation) -> Result<(), Finding> {
    let mut host = Host::new(files, inputs.folder, inputs.environment("HOME"), P::call);
    inputs.state.map(|path| host.supplied.read_state(path)).transpose()?;
    let tree = Tree::read(inputs, files, &mut out.findings)?;
    out.called.extend(tree.folders.keys().cloned());
    let sources: Vec<_> = tree.sources.iter().map(|source| Declarations::new(source, &mut out.findings)).collect();
    let program = Program::new(&tree, &sources, inputs.left, provider);
    let is_declared = |left: &&String| (0..program.nodes.len()).any(|node| program.can_leave(node, left));
    out.left.extend(inputs.left.iter().filter(is_declared).cloned());
    variables::supply(inputs, &program, &mut host, out);
    let assignments = Assignments::gather(inputs, &sources[0], &host, out);
    Graph::new(&program, &assignments, &host, provider, out).run();
    out.secrets.extend(host.supplied.secrets.take());
    out.findings.extend(program.left_to_terraform());
    Ok(())
}
