//! `skeg check`.

use std::io::{self, Write};

use serde_json::json;
use skeg_diagnostic::Finding;
use skeg_source::Bundle;

use crate::cli::{CheckArguments, CheckFormat};
use crate::failure::Failure;
use crate::{report, sources};

pub(crate) fn run(arguments: &CheckArguments) -> Result<(), Failure> {
    let loaded = sources::read(&arguments.sources);
    let findings = [loaded.findings.clone(), skeg_check::check(&loaded.bundle)].concat();
    match arguments.format {
        CheckFormat::Text => report::print_all(&findings, &loaded.bundle),
        CheckFormat::Json => {
            let findings: Vec<_> = findings.iter().map(|finding| to_json(finding, &loaded.bundle)).collect();
            writeln!(io::stdout(), "{}", json!({ "findings": findings }))?;
        }
    }
    if findings.iter().any(Finding::is_error) { Err(Failure::Reported) } else { Ok(()) }
}

fn to_json(finding: &Finding, bundle: &Bundle) -> serde_json::Value {
    let file = finding.span.map(|span| bundle.files.get(span.file));
    let position = file.as_ref().zip(finding.span).map(|(file, span)| file.position(span.start()));
    json!({
        "rule": finding.rule,
        "severity": finding.severity.as_str(),
        "file": file.as_ref().map(|file| &file.name),
        "line": position.map(|position| position.line),
        "column": position.map(|position| position.column),
        "object": finding.object,
        "field": finding.field,
        "message": bundle.redactor().redact(&finding.message),
        "help": finding.help.as_ref().map(|help| bundle.redactor().redact(help)),
    })
}
