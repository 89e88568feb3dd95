//! `skeg snapshot`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::Args;
use skeg_diagnostic::{Finding, count};
use skeg_rehearse::{Extent, Snapshot};
use skeg_source::Settings;

use super::arguments::TargetArguments;
use super::connect::connect;
use super::output::{GOOD, line, say};
use crate::failure::Failure;
use crate::report;
use crate::save::save;

#[derive(Debug, Args)]
#[command(mut_arg("namespace", |argument| argument.hide(true)))]
pub(crate) struct SnapshotArguments {
    /// Write to this file, not to standard output. It is replaced only by a whole snapshot
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Use the context of `[env.NAME]` in ./skeg.toml
    #[arg(long = "env", value_name = "NAME")]
    environment: Option<String>,
    #[command(flatten)]
    target: TargetArguments,
}

pub(crate) async fn snapshot(arguments: &SnapshotArguments) -> Result<(), Failure> {
    let fail = |finding: Finding| {
        report::print_plain(&finding);
        Failure::Reported
    };
    let settings = Settings::here(arguments.environment.as_deref()).map_err(|findings| {
        for finding in findings {
            report::print_plain(&finding.note("in skeg.toml"));
        }
        Failure::Reported
    })?;
    let connection = connect(&arguments.target, &settings).await.map_err(fail)?;
    let snapshot = Snapshot::read(&connection.api, Extent::Whole).await;
    let snapshot = snapshot.map_err(|error| fail(connection.place.explain(&error)))?;
    if snapshot.objects.is_empty() {
        let finding = Finding::error("snapshot/partial", format!("{} lets skeg list nothing", connection.place));
        return Err(fail(finding.help("a snapshot needs `list` in all namespaces: take it with other credentials")));
    }
    match &arguments.output {
        Some(path) => save(path, |file| write(&snapshot, file))?,
        None => write(&snapshot, io::stdout().lock())?,
    }
    if !snapshot.unread.is_empty() {
        let kinds: Vec<_> = snapshot.unread.iter().map(skeg_model::Str::as_str).collect();
        let finding = Finding::warning("snapshot/partial", format!("skeg may not list {}", kinds.join(", ")));
        report::print_plain(&finding.help("a verdict that depends on them is `unknown`: ask for `list` on them"));
    }
    let total =
        |kind: &str| count(snapshot.objects.iter().filter(|it| it.kind() == kind).count(), &kind.to_lowercase());
    let (nodes, pods, namespaces) = (total("Node"), total("Pod"), total("Namespace"));
    say(&line(GOOD, "Saved", &format!("{nodes} and {pods} in {namespaces}, from {}", connection.place)));
    Ok(())
}

fn write(snapshot: &Snapshot, out: impl Write) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    snapshot.write(&mut out)?;
    out.flush()
}
