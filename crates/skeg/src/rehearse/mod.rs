//! `skeg rehearse`, and the ways in which a rehearsal is shown.

mod arguments;
mod json;
pub(crate) mod page;
mod text;
mod timeline;
mod unknown;
mod wording;

use std::io::{self, Write};
use std::path::Path;

use skeg_diagnostic::Finding;
use skeg_model::Manifest;
use skeg_rehearse::{Error, Options, Outcome, Snapshot};
use skeg_source::{Destination, Loaded};

use self::arguments::Format;
pub(crate) use self::arguments::RehearseArguments;
pub(crate) use self::unknown::excuse;
pub(crate) use self::wording::{Rehearsal, gist};
use crate::cluster::{self, fail};
use crate::failure::Failure;
use crate::save::save;
use crate::{check, report, sources};

/// The cluster to rehearse against.
pub(crate) struct Venue {
    pub loaded: &'static Loaded,
    pub snapshot: Snapshot,
    /// As the user knows it.
    pub name: String,
    /// For objects that name none.
    pub namespace: String,
    /// As they would be sent there.
    pub manifests: Vec<Manifest>,
}

pub(crate) fn run(arguments: &RehearseArguments) -> Result<(), Failure> {
    let has_mishap = !arguments.what_if.mishaps().is_empty();
    let Venue { loaded, snapshot, name, namespace, manifests } = match &arguments.cluster {
        Some(path) => read_file(path, arguments)?,
        None => cluster::run(cluster::read_venue(&arguments.sources, &arguments.target, has_mishap))?,
    };
    let bundle = &loaded.bundle;
    let settings = loaded.settings.as_ref().map_err(|finding| fail(finding, bundle))?;
    let options = Options {
        namespace,
        never_ready: arguments.what_if.never_ready.clone(),
        mishaps: arguments.what_if.mishaps(),
        is_fixed: settings.is_cluster_fixed,
    };
    let mut report = skeg_rehearse::rehearse(snapshot, &manifests, &options).map_err(|error| {
        let mut finding = Finding::error("rehearsal/failed", error.to_string());
        finding.help = error.help();
        let failure = fail(&finding, bundle);
        if matches!(error, Error::BadGlob { .. } | Error::NoSuch { .. }) { Failure::Usage } else { failure }
    })?;

    unknown::account(&mut report, bundle);
    let rehearsal = Rehearsal { report: &report, bundle, options: &options, cluster: &name };
    let print = || anstream::stdout().write_all(text::render(&rehearsal).as_bytes());
    let shown = match arguments.format {
        Format::Text => print(),
        Format::Github => print().and_then(|()| {
            let mut findings = rehearsal.refusals();
            findings.extend(report.workloads.iter().filter_map(|workload| rehearsal.finding(workload)));
            check::github::write(check::record::records(&findings, bundle), &mut io::stdout().lock())
        }),
        Format::Json => json::write(&rehearsal, io::stdout().lock()),
    };
    if let Some(path) = &arguments.report {
        save(path, |mut file| file.write_all(page::render(&rehearsal).as_bytes()))?;
    }
    let fails = |outcome| if arguments.strict { outcome != Outcome::Completes } else { outcome == Outcome::Stalls };
    let stalls = report.workloads.iter().any(|workload| fails(workload.outcome));
    match shown {
        // A reader that stops early must not turn a stall into a success.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if stalls || !report.refusals.is_empty() => Err(Failure::Reported),
        _ => Ok(()),
    }
}

/// Checks the sources, and reads the cluster file if they have no errors.
fn read_file(path: &Path, arguments: &RehearseArguments) -> Result<Venue, Failure> {
    let (release, namespace) = (arguments.target.release.clone(), arguments.target.namespace.clone());
    let loaded = sources::load(&arguments.sources, Destination { release, namespace, cluster: None })?;
    let settings = loaded.settings.as_ref().map_err(|finding| fail(finding, &loaded.bundle))?;
    let namespace = arguments.target.namespace.as_deref().or(settings.namespace.as_deref()).unwrap_or("default");
    let crds = check::read_crds(&[], loaded)?;
    let concerns = skeg_check::check(loaded, skeg_check::Options { crds: &crds, namespace: Some(namespace) });
    let errors: Vec<_> = concerns.into_iter().map(|concern| concern.finding).filter(Finding::is_error).collect();
    sources::stop_on_errors(&errors, &loaded.bundle)?;
    let snapshot = Snapshot::from_file(path, &loaded.bundle.files).map_err(|findings| {
        report::print_all(&findings, &loaded.bundle);
        Failure::Reported
    })?;
    Ok(Venue {
        loaded,
        snapshot,
        name: path.display().to_string(),
        namespace: namespace.to_owned(),
        manifests: loaded.bundle.manifests.clone(),
    })
}
