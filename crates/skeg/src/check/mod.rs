//! `skeg check`.

pub(crate) mod github;
mod json;
pub(crate) mod record;
mod sarif;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use skeg_check::Options;
use skeg_diagnostic::{Finding, count};
use skeg_model::Object;
use skeg_source::{Inputs, Loaded};

use self::record::records;
use crate::cli::{CheckArguments, CheckFormat};
use crate::failure::Failure;
use crate::{report, sources};

pub(crate) fn run(arguments: &CheckArguments) -> Result<(), Failure> {
    let loaded = sources::read(&arguments.sources, (&arguments.destination).into());
    let bundle = &loaded.bundle;
    let crds = read_crds(&arguments.crds, loaded)?;
    let namespace =
        arguments.destination.namespace.as_deref().or_else(|| loaded.settings.as_ref().ok()?.namespace.as_deref());
    let concerns = skeg_check::check(loaded, Options { crds: &crds, namespace });
    let mut findings = loaded.findings.clone();
    findings.extend(concerns.into_iter().map(|concern| concern.finding));
    let has_errors = findings.iter().any(Finding::is_error);

    let mut out = BufWriter::new(io::stdout().lock());
    let written = match arguments.format {
        CheckFormat::Text => {
            report::print_all(&findings, bundle);
            if !has_errors {
                report::print(&format!("checked {}: no errors\n", count(bundle.manifests.len(), "object")));
            }
            Ok(())
        }
        CheckFormat::Json => json::write(records(&findings, bundle), &mut out),
        CheckFormat::Sarif => sarif::write(records(&findings, bundle), &mut out),
        CheckFormat::Github => github::write(records(&findings, bundle), &mut out),
    };
    match written.and_then(|()| out.flush()) {
        // A reader that stops early must not turn a failed check into a success.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if has_errors => Err(Failure::Reported),
        _ => Ok(()),
    }
}

/// The definitions at `paths`, and at those that the projects list.
pub(crate) fn read_crds(paths: &[PathBuf], loaded: &Loaded) -> Result<Vec<Object>, Failure> {
    let mut crds = Vec::new();
    for path in paths.iter().chain(loaded.checks.iter().flat_map(|settings| &settings.crds)) {
        let Loaded { bundle, mut findings, .. } =
            skeg_source::load(&Inputs { paths: vec![path.clone()], ..Inputs::default() });
        let before = crds.len();
        let objects = bundle.manifests.iter().map(|manifest| &manifest.object);
        crds.extend(objects.filter(|it| it.is("apiextensions.k8s.io", "CustomResourceDefinition")).cloned());
        findings.retain(Finding::is_error);
        if findings.is_empty() && crds.len() == before {
            findings
                .push(Finding::error("source/no-crds", format!("{} has no CustomResourceDefinition", path.display())));
        }
        sources::stop_on_errors(&findings, &bundle)?;
    }
    Ok(crds)
}
