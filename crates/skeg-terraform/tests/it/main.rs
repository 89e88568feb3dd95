//! The language, through a provider that records what it is given.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

mod expressions;
mod limits;
mod unknown;

use std::path::Path;

use skeg_diagnostic::{Files, Finding};
use skeg_terraform::{Header, Host, Inputs, Instance, Provider, Support, Value};

/// Evaluates `probe` resources, and leaves all others to Terraform.
#[derive(Default)]
struct Probe(Option<Value>);

impl Provider for Probe {
    fn support(&self, header: &Header<'_>) -> Support {
        if header.kind == "probe" { Support::Deployed } else { Support::Foreign }
    }

    fn instance(&mut self, mut instance: Instance<'_>, _: &Host<'_>) -> Result<Value, Vec<Finding>> {
        self.0 = instance.arguments.take("value");
        Ok(Value::null())
    }

    fn call(_: &str, _: &[Value]) -> Option<Result<Value, Finding>> {
        None
    }
}

/// The value of an expression in the folder `module`, beside the blocks of `others`; or the first error.
fn evaluate(expression: &str, others: &str) -> Result<Value, Finding> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/module");
    let file = tempfile::Builder::new().suffix(".tf").tempfile().unwrap();
    std::fs::write(&file, format!("{others}\nresource \"probe\" \"it\" {{\nvalue = {expression}\n}}\n")).unwrap();
    let files = [folder.join("main.tf"), file.path().to_owned()];
    let inputs = Inputs { folder: &folder, files: &files, variables: &[], environment: &[], state: None, left: &[] };
    let mut probe = Probe::default();
    let findings = skeg_terraform::evaluate(&inputs, &Files::default(), &mut probe).findings;
    findings.into_iter().find(Finding::is_error).map_or_else(|| Ok(probe.0.unwrap_or_else(Value::null)), Err)
}
