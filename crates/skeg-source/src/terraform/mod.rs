//! Terraform manifests: what the `kubectl` and `kubernetes` providers mean, given to `skeg_terraform`'s evaluator.

mod directives;
mod documents;
mod functions;
mod kubectl;
mod kubernetes;
mod provider;
#[cfg(test)]
mod tests;
mod typed;
mod values;

use skeg_diagnostic::{File, Files, Finding};
use skeg_terraform::{Given, Inputs};

use crate::batch::Batch;
use crate::discover::Module;
use crate::load::Context;
use crate::variables::{Variable, VariableValue};
use provider::Kubernetes;

pub(crate) fn load(module: &Module, context: &Context<'_>) -> Batch {
    let given = |variable: &Variable| match &variable.value {
        VariableValue::Text(text) => Given::Text(text.clone()),
        VariableValue::Typed(value) => Given::Value(values::to_terraform(value).at(variable.span)),
    };
    let variables: Vec<_> = context.variables.iter().map(|it| (it.name.as_str(), given(it))).collect();
    let (folder, files) = (&module.folder, &module.files);
    let inputs = Inputs { folder, files, variables: &variables, environment: context.process_environment };
    let mut provider = Kubernetes::new(folder, context.provider_alias);
    let evaluation = skeg_terraform::evaluate(&inputs, context.files, &mut provider);
    let mut batch = provider.finish(evaluation.findings);
    batch.secrets.extend(evaluation.secrets);
    batch.concealed.extend(evaluation.concealed);
    batch.offered.extend(evaluation.variables);
    batch.taken.extend(context.variables.iter().map(|it| &it.name).filter(|it| batch.offered.contains(*it)).cloned());
    batch
}

/// Reads a `.tfvars` file.
pub(crate) fn read_variables(file: &File, files: &Files, findings: &mut Vec<Finding>) -> Vec<Variable> {
    let variable = |entry: skeg_terraform::Entry| {
        let value = VariableValue::Typed(values::from_terraform(&entry.value, values::Nulls::Keep)?);
        Ok(Variable { name: entry.name.into(), value, span: entry.key })
    };
    let read = skeg_terraform::read_variables(file, files).and_then(|it| it.into_iter().map(variable).collect());
    read.map_err(|fault| findings.push(fault)).unwrap_or_default()
}
