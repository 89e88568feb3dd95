//! Nickel manifests.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;

use regex::Regex;
use skeg_diagnostic::{Files, Finding, Label, Outline, Span};
use skeg_model::{Directives, FieldPath, Step, Value};
use skeg_nickel::{Evaluation, Evaluator, Fault, Given, TIMEOUT_VARIABLE};

use crate::batch::Batch;
use crate::discover::{SourceFile, resolve};
use crate::load::Context;
use crate::origin::Origin;
use crate::variables::{Variable, VariableValue};
use crate::yaml::has_object_keys;

/// Each child loads the standard library, which takes about as long as evaluating this many files.
const FILES_PER_CHILD: usize = 8;
/// Each may use the whole limit on memory.
const MOST_CHILDREN: usize = 8;

static DEFINES_SECRET: LazyLock<Regex> = LazyLock::new(|| pattern(r"stringData|kind\W+Secret\b"));
/// Captures what is in a string. Comments, imports and kinds match first, so that they are left out.
static STRING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"#.*|\b(?:import|kind =|apiVersion =) "[^"\n]*"|m%+"((?s).*?)(?:"%|\z)|"((?:[^"\\\n]|\\.)*)"?"#)
});

/// The objects of `sources`, and the files that they import, as [`crate::discover::resolve`] names them.
pub(crate) fn load(sources: &[SourceFile], context: &Context<'_>) -> (Batch, BTreeSet<PathBuf>) {
    let time_limit = match context.time_limit(TIMEOUT_VARIABLE) {
        Err(finding) if !sources.is_empty() => return (finding.into(), BTreeSet::new()),
        given => given.unwrap_or_default(),
    };
    let wanted = sources.len().div_ceil(FILES_PER_CHILD).min(MOST_CHILDREN);
    let children = if wanted > 1 { wanted.min(rayon::current_num_threads()) } else { wanted };
    let mut evaluators: Vec<_> = (0..children).map(|_| Evaluator::new(context.files, time_limit)).collect();
    let mut batch = Batch::default();
    let mut scanned = Vec::new();
    let imports = share(&mut evaluators, sources, |evaluator, source| evaluator.imports(&source.path));
    for (source, imports) in sources.iter().zip(imports) {
        match imports {
            Ok(imports) => scanned.push((source, imports)),
            Err(finding) => batch.findings.push(finding),
        }
    }
    let graph: Graph = (scanned.iter())
        .map(|(source, imports)| (resolve(&source.path), imports.iter().map(|path| resolve(path)).collect()))
        .collect();
    let libraries = libraries(&graph);
    let variables: Vec<_> = context.variables.iter().map(for_nickel).collect();
    scanned.retain(|(source, _)| source.named || !libraries.contains(&resolve(&source.path)));
    let batches = share(&mut evaluators, &scanned, |evaluator, (source, imports)| {
        let evaluated = evaluator.evaluate(&source.path, &variables);
        evaluated.map_or_else(Batch::from, |it| read(source, imports, it, context.files))
    });
    batch.append(batches.into_iter().collect());
    // Each file that imports a faulty one reports the same fault.
    let mut seen = BTreeSet::new();
    batch.findings.retain(|finding| seen.insert((finding.span, finding.message.clone())));
    take_tables(context.variables, &mut batch);
    (batch, graph.into_values().flatten().collect())
}

/// Each evaluator takes the next item when it is free. The results are in the order of the items.
fn share<'a, T: Sync, R: Send>(
    evaluators: &mut [Evaluator<'a>],
    items: &[T],
    work: impl Fn(&mut Evaluator<'a>, &T) -> R + Sync,
) -> Vec<R> {
    let mut results: Vec<_> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.iter().zip(&mut results));
    let take = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let serve = |evaluator: &mut Evaluator<'a>| {
        while let Some((item, result)) = take() {
            *result = Some(work(evaluator, item));
        }
    };
    if let Some((first, others)) = evaluators.split_first_mut() {
        thread::scope(|scope| {
            for evaluator in others {
                scope.spawn(|| serve(evaluator));
            }
            serve(first);
        });
    }
    results.into_iter().flatten().collect()
}

/// Each file, and all that it imports, directly or not.
type Graph = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

/// Files that import each other do not make each other libraries, or none of them would be read.
fn libraries(graph: &Graph) -> BTreeSet<&PathBuf> {
    let imports = |file: &Path, other: &Path| graph.get(file).is_some_and(|imports| imports.contains(other));
    graph.iter().flat_map(|(file, all)| all.iter().filter(move |import| !imports(import, file))).collect()
}

fn for_nickel(variable: &Variable) -> skeg_nickel::Variable {
    let value = match &variable.value {
        VariableValue::Text(text) => Given::Text(text.clone()),
        VariableValue::Typed(value) => Given::Typed(value.clone()),
    };
    skeg_nickel::Variable { name: variable.name.clone(), value }
}

/// A table sets fields one by one, perhaps in different files. Once one is taken, each of the others must be.
fn take_tables(variables: &[Variable], batch: &mut Batch) {
    fn untaken(name: String, value: &Value, taken: &BTreeSet<String>) -> Vec<String> {
        match value.entries() {
            _ if taken.contains(&name) => Vec::new(),
            [] => vec![name],
            entries => entries.iter().flat_map(|(key, value)| untaken(format!("{name}.{key}"), value, taken)).collect(),
        }
    }
    let (mut tables, mut left) = (Vec::new(), Vec::new());
    for variable in variables {
        let prefix = format!("{}.", variable.name);
        if let VariableValue::Typed(table @ Value::Map(_)) = &variable.value
            && batch.taken.iter().chain(&batch.offered).any(|path| path.starts_with(&prefix))
        {
            let names = untaken(variable.name.clone(), table, &batch.taken);
            left.extend(names.into_iter().map(|name| Variable { name, ..variable.clone() }));
            tables.push(variable.name.clone());
        }
    }
    if !batch.findings.iter().any(Finding::is_error) {
        batch.findings.extend(crate::variables::untaken(&left, batch));
    }
    batch.taken.extend(tables);
}

fn read(source: &SourceFile, imports: &[PathBuf], evaluation: Evaluation, files: &Files) -> Batch {
    let Evaluation { result, faults, taken, offered } = evaluation;
    let name = source.path.display();
    let mut parts = Parts::default();
    if let Some((value, _)) = &result {
        parts.sort(value, &FieldPath::default());
    }
    let is_library = if faults.is_empty() {
        parts.objects.is_empty()
    } else {
        // The contract of a kind may have all that an object has, except metadata.
        faults.iter().all(|fault| fault.is_gap) && parts.objects.iter().all(|(_, it)| it["metadata"].is_null())
    };
    if is_library && !source.named {
        return Batch { passed_over: vec![name.to_string()], ..Batch::default() };
    }
    let mut batch =
        Batch { taken: BTreeSet::from_iter(taken), offered: BTreeSet::from_iter(offered), ..Batch::default() };
    match result {
        Some((value, outline)) if faults.is_empty() && is_library => {
            batch.findings.push(no_objects(source, &value, &outline));
        }
        Some((_, outline)) if faults.is_empty() => {
            let root = Origin::new(move || outline.clone());
            for (path, object) in parts.objects {
                let origin = path.steps().iter().fold(root.clone(), |origin, step| origin.child(step.clone()));
                batch.add(object, origin, &Directives::default());
            }
            batch.passed_over.extend(parts.others.iter().map(|path| format!("`{path}` in {name}")));
        }
        _ => {
            let mut texts = imports.iter().chain([&source.path]).filter_map(|path| files.read(path).ok());
            let has_secrets = texts.any(|file| DEFINES_SECRET.is_match(&file.text));
            for fault in faults {
                report(fault, has_secrets, files, &mut batch);
            }
        }
    }
    batch
}

/// The objects in the arrays and records of a result, and what stands beside them.
#[derive(Default)]
struct Parts {
    objects: Vec<(FieldPath, Value)>,
    others: Vec<FieldPath>,
}

impl Parts {
    fn sort(&mut self, value: &Value, path: &FieldPath) {
        if has_object_keys(value) {
            return self.objects.push((path.clone(), value.clone()));
        }
        let before = (self.objects.len(), self.others.len());
        let items = value.items().iter().enumerate().map(|(index, item)| (Step::from(index), item));
        for (step, member) in items.chain(value.entries().iter().map(|(key, it)| (Step::from(key.as_str()), it))) {
            self.sort(member, &path.child(step));
        }
        // Null and empty containers are how a program leaves an object out.
        let is_scalar = !matches!(value, Value::Null | Value::List(_) | Value::Map(_));
        if is_scalar || (self.objects.len() == before.0 && self.others.len() > before.1) {
            self.others.truncate(before.1);
            self.others.push(path.clone());
        }
    }
}

fn no_objects(source: &SourceFile, value: &Value, outline: &Outline) -> Finding {
    Finding::error("source/not-an-object", format!("{} yields no Kubernetes objects", source.path.display()))
        .at(outline.span)
        .label(format!("the result is {}", value.type_name()))
        .help("yield a record with `apiVersion` and `kind`, or arrays and records of such records")
}

/// A file that failed has no objects to tell its secrets by. If it may define a Secret, any string may be one.
fn report(fault: Fault, has_secrets: bool, files: &Files, batch: &mut Batch) {
    let Fault { mut finding, values, within, .. } = fault;
    if has_secrets {
        let spans: Vec<_> = finding.span.into_iter().chain(finding.related.iter().map(|label| label.span)).collect();
        for id in spans.iter().map(|span| span.file).collect::<BTreeSet<_>>() {
            let file = files.get(id);
            let strings = STRING.captures_iter(&file.text).filter_map(|string| string.get(1).or(string.get(2)));
            batch.concealed.extend(strings.filter(|it| !it.is_empty()).map(|it| Span::new(id, it.range())));
        }
        if within.contains("data") || within.contains("stringData") {
            let is_value = |label: &&Label| label.text.starts_with("evaluated to");
            batch.concealed.extend(finding.related.iter().filter(is_value).map(|label| label.span).chain(finding.span));
        }
    } else {
        finding.notes.splice(0..0, values);
    }
    batch.findings.push(finding);
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a valid constant")
}
