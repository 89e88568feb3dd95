//! Terraform manifests.

use skeg_diagnostic::{File, Files, Finding};

use crate::batch::Batch;
use crate::discover::Module;
use crate::load::Context;
use crate::variables::Variable;

pub(crate) fn load(module: &Module, _: &Context<'_>) -> Batch {
    unsupported(&module.folder.display().to_string()).into()
}

/// Reads a `.tfvars` file.
pub(crate) fn read_variables(file: &File, _: &Files, findings: &mut Vec<Finding>) -> Vec<Variable> {
    findings.push(unsupported(&file.name));
    Vec::new()
}

fn unsupported(name: &str) -> Finding {
    Finding::error("source/unsupported", format!("{name} is Terraform, which this build cannot read"))
}
