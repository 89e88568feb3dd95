//! Terraform manifests: what the `kubectl` and `kubernetes` providers mean, given to `skeg_terraform`'s evaluator.

mod directives;
mod documents;
mod functions;
mod kubectl;
mod kubernetes;
mod lifecycle;
mod provider;
#[cfg(test)]
mod tests;
mod typed;
mod values;
mod wants;

use std::collections::BTreeSet;
use std::path::PathBuf;

use skeg_diagnostic::{Consulted, File, Files, Finding};
use skeg_terraform::{Given, Inputs};

use crate::batch::Batch;
use crate::discover::{Module, resolve};
use crate::load::Context;
use crate::unknown::{Gap, OnUnknown, fields_of, is_opaque};
use crate::variables::{Variable, VariableValue};
use provider::Kubernetes;

/// What the user says about Terraform, on the command line or in a project.
#[derive(Clone, Debug, Default)]
pub struct TerraformSettings {
    /// Where the values of other providers' blocks are.
    pub state: Option<PathBuf>,
    /// The addresses of modules and resources to leave to Terraform.
    pub left: Vec<String>,
}

impl TerraformSettings {
    pub(crate) fn over(&self, weaker: Option<&Self>) -> Self {
        let state = self.state.as_ref().or(weaker.and_then(|it| it.state.as_ref())).cloned();
        Self { state, left: weaker.into_iter().chain([self]).flat_map(|it| it.left.clone()).collect() }
    }

    /// A finding for each address to leave that the sources lack.
    pub(crate) fn unused(&self, batch: &Batch) -> impl Iterator<Item = Finding> {
        self.left.iter().filter(|address| !batch.left.contains(*address)).map(|address| {
            let fault = Finding::error("terraform/reference", format!("there is no `{address}` to leave to Terraform"));
            fault.help("name a module or a resource without keys, as in `module.a.module.b`")
        })
    }
}

/// A folder that another one calls is not a root module as well.
pub(crate) fn load(modules: &[Module], context: &Context<'_>) -> Batch {
    let loaded: Vec<_> = modules.iter().map(|module| load_root(module, context)).collect();
    let called: BTreeSet<_> = loaded.iter().flat_map(|(_, called)| called.clone()).collect();
    let is_root = |module: &Module, own: &[PathBuf]| {
        let folder = resolve(&module.folder);
        !called.contains(&folder) || own.contains(&folder)
    };
    let roots = modules.iter().zip(loaded).filter(|(module, (_, own))| is_root(module, own));
    let mut batch: Batch = roots.map(|(_, (batch, _))| batch).collect();
    if context.on_unknown == OnUnknown::Withhold && !batch.unknown.is_empty() {
        batch.withhold(|object| !fields_of(object).iter().all(is_opaque));
    }
    batch
}

/// Also returns the folders of the modules that it calls.
fn load_root(module: &Module, context: &Context<'_>) -> (Batch, Vec<PathBuf>) {
    let given = |variable: &Variable| match &variable.value {
        VariableValue::Text(text) => Given::Text(text.clone()),
        VariableValue::Typed(value) => Given::Value(values::to_terraform(value).at(variable.span)),
    };
    let variables: Vec<_> = context.variables.iter().map(|it| (it.name.as_str(), given(it))).collect();
    let (folder, files) = (&module.folder, &module.files);
    let (state, left) = (context.terraform.state.as_deref(), &context.terraform.left);
    context.files.consult(Consulted::Sources(folder.clone()));
    if let Some(path) = state {
        context.files.consult(Consulted::File(path.into()));
    }
    let inputs = Inputs { folder, files, variables: &variables, environment: context.process_environment, state, left };
    let mut provider = Kubernetes::new(folder, context.provider_alias);
    let evaluation = skeg_terraform::evaluate(&inputs, context.files, &mut provider);
    let mut batch = provider.finish(evaluation.findings, evaluation.uncounted);
    batch.gaps.extend((!evaluation.absent.is_empty()).then_some(Gap::Any));
    batch.unknown.extend(evaluation.absent);
    batch.left.extend(evaluation.left);
    batch.secrets.extend(evaluation.secrets);
    batch.concealed.extend(evaluation.concealed);
    batch.offered.extend(evaluation.variables);
    batch.taken.extend(context.variables.iter().map(|it| &it.name).filter(|it| batch.offered.contains(*it)).cloned());
    (batch, evaluation.called)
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
