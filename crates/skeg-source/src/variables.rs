//! Values for the variables of Nickel and Terraform, from the command line and from files.

use std::collections::BTreeSet;
use std::path::Path;

use skeg_diagnostic::{File, Files, Finding, Span, abridge, closest};
use skeg_model::Value;

use crate::batch::Batch;

const RULE: &str = "source/variable";
/// How many names to list beside a variable that no source takes.
const LISTED_NAMES: usize = 40;

/// In a list of them, a later one overrides an earlier one of the same name.
#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub value: VariableValue,
    /// Where the name was written; `None` on the command line.
    pub span: Option<Span>,
}

#[derive(Clone, Debug)]
pub(crate) enum VariableValue {
    /// From `--var`. The source that takes it decides its type.
    Text(String),
    Typed(Value),
}

/// Reads YAML or JSON by its extension, and anything else as a `.tfvars` file.
pub(crate) fn read_file(path: &Path, files: &Files, findings: &mut Vec<Finding>) -> Vec<Variable> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match files.read(path) {
        Ok(file) if ["yaml", "yml", "json"].iter().any(|known| extension == *known) => read_yaml(&file, findings),
        Ok(file) => crate::terraform::read_variables(&file, files, findings),
        Err(error) => {
            findings.push(error.into());
            Vec::new()
        }
    }
}

/// A finding for each of `variables` that no source of `batch` took.
pub(crate) fn untaken(variables: &[Variable], batch: &Batch) -> Vec<Finding> {
    let mut reported = BTreeSet::new();
    let unused = variables.iter().filter(|given| !batch.taken.contains(&given.name) && reported.insert(&given.name));
    let report = |variable: &Variable| {
        let names = || batch.offered.iter().map(String::as_str);
        let mut finding = Finding::error(RULE, format!("no source takes the variable `{}`", variable.name));
        finding.help = closest(&variable.name, names()).map(|near| format!("did you mean `{near}`?"));
        finding.at(variable.span).note(if batch.offered.is_empty() {
            "these sources have no variables".to_owned()
        } else {
            format!("the variables are: {}", abridge(names(), LISTED_NAMES))
        })
    };
    unused.map(report).collect()
}

fn read_yaml(file: &File, findings: &mut Vec<Finding>) -> Vec<Variable> {
    let whole = |range| Span::new(file.id, range);
    let mut variables = Vec::new();
    for document in crate::yaml::documents(&file.text) {
        let span = whole(document.range);
        match document.value {
            Ok(Value::Null) => {}
            Ok(Value::Map(map)) => {
                let outline = skeg_yaml::outline(file.slice(span), &|range| span.within(range));
                variables.extend(map.entries().iter().map(|(name, value)| Variable {
                    name: name.to_string(),
                    value: VariableValue::Typed(value.clone()),
                    span: outline.field(name).map(|field| field.key),
                }));
            }
            Ok(other) => {
                let message = format!("expected a map of variables, found {}", other.type_name());
                findings.push(Finding::error(RULE, message).at(span));
            }
            Err(errors) => findings.extend(errors.into_iter().map(|error| error.into_finding(whole))),
        }
    }
    variables
}
