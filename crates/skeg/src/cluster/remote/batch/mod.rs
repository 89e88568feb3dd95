//! `skeg batch`.

mod file;
mod watch;

use std::sync::Arc;

use skeg_deploy::Consent;
use skeg_diagnostic::{Finding, count};
use skeg_orchestrator::{BatchDetail, BatchOrder, Member, OnFailure, Order};
use skeg_source::Bundle;

use self::file::Listed;
pub(super) use self::watch::follow;
use super::arguments::BatchArguments;
use super::change::acknowledge;
use super::render::{Rendered, refuse_errors};
use super::server::{Server, Stake};
use super::until_interrupted;
use crate::cli::SourceArguments;
use crate::cluster::charts::Purpose;
use crate::cluster::output::{BAD, BUSY, GOOD, line, say};
use crate::cluster::preflight::check_sources;
use crate::cluster::question::ask;
use crate::cluster::{TargetArguments, author, fail_plainly, findings, images, order};
use crate::failure::Failure;
use crate::report::{self, printable};

/// What puts the findings of a member's task at their lines.
pub(super) struct Sources {
    name: String,
    bundle: &'static Bundle,
    checked: Vec<Finding>,
}

pub(crate) async fn batch(arguments: &BatchArguments) -> Result<(), Failure> {
    let bundle = Bundle::default();
    let file = file::read(&arguments.file, &bundle.files).map_err(|findings| {
        report::print_all(&findings, &bundle);
        Failure::Reported
    })?;
    let server = Server::open(&arguments.server.access()).await?;
    let (mut members, mut sources, mut faulty) = (Vec::new(), Vec::new(), Vec::new());
    for listed in &file.releases {
        match prepare(listed, &server, arguments.queue.priority).await {
            Ok((member, own)) => {
                members.push(member);
                sources.push(own);
            }
            Err(Failure::Reported) => faulty.push(listed.name.as_str()),
            Err(failure) => return Err(failure),
        }
    }
    if !faulty.is_empty() {
        say(&line(BAD, "Refused", &format!("nothing was submitted, for the errors in {}", faulty.join(", "))));
        return Err(Failure::Reported);
    }
    let order = BatchOrder { on_failure: file.on_failure, parallel: file.parallel, members };
    say(&describe(&order));
    let run = async {
        if !arguments.yes {
            ask().await?;
        }
        server.set_stake(Stake::Unacknowledged);
        let accepted: BatchDetail =
            server.check(server.submit("/batches", &order, arguments.queue.key.clone()).await)?;
        let id = &accepted.batch.status.id;
        acknowledge(&server, ("batch", id), arguments.queue.detach, arguments.format)?;
        if arguments.queue.detach { Ok(()) } else { follow(&server, id, arguments.format, &sources).await }
    };
    until_interrupted(&server, run).await
}

/// Only what the cluster or an earlier member may supply is left for the task to settle.
async fn prepare(listed: &Listed, server: &Arc<Server>, priority: i32) -> Result<(Member, Sources), Failure> {
    let Listed { name, table, timeout } = listed;
    let text = |value: &toml::Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let arguments = SourceArguments {
        paths: table.path.iter().map(|path| path.get_ref().clone()).collect(),
        variables: table.vars.iter().map(|(name, value)| (name.clone(), text(value))).collect(),
        variable_files: table.var_files.iter().map(|path| path.get_ref().clone()).collect(),
        values: table.values.iter().map(|path| path.get_ref().clone()).collect(),
        environment: table.env.clone(),
        ..SourceArguments::default()
    };
    let namespace = table.namespace.as_ref().map(|name| name.get_ref().clone());
    let target = TargetArguments { namespace, release: Some(name.clone()), ..TargetArguments::default() };
    let Rendered { loaded, order } = Rendered::read(&arguments, &target, server, (Purpose::Deploy, priority)).await?;
    if order.manifests.is_empty() {
        return Err(fail_plainly(&findings::no_objects()));
    }
    let mut order = Order {
        priority,
        consent: Consent {
            force_conflicts: table.force_conflicts,
            adopt: table.adopt,
            replace: table.replace,
            delete_data: table.delete_data,
            restore_crds: false,
        },
        keep_failed: table.keep_failed,
        no_wait: table.no_wait,
        rehearsal: order::rehearsal(table.no_rehearsal, table.allow_stall),
        commit: author::commit(&arguments.paths),
        ..timeout.iter().copied().fold(order, order::with_timeout)
    };
    let checked = check_sources(loaded, &mut order)?;
    refuse_errors(&order, (&checked, loaded), |concern| concern.lacks.is_some())?;
    images::unpacked(loaded).iter().for_each(report::print_plain);
    let needs = table.needs.iter().map(|need| need.get_ref().clone()).collect();
    Ok((Member { name: name.clone(), needs, order }, Sources { name: name.clone(), bundle: &loaded.bundle, checked }))
}

fn describe(BatchOrder { on_failure, members, .. }: &BatchOrder) -> String {
    let policy = match on_failure {
        OnFailure::Stop => "starts no more",
        OnFailure::Continue => "goes on with the others",
        OnFailure::RollBack => "rolls back those that succeeded",
    };
    let heading = format!("{}; after a failure it {policy}", count(members.len(), "release"));
    let rows = members.iter().map(|Member { name, needs, order }| {
        let after = if needs.is_empty() { String::new() } else { format!(", after {}", needs.join(" and ")) };
        let objects = count(order.manifests.len(), "object");
        line(GOOD, "up", &printable(&format!("{name} in {}: {objects}{after}", order.namespace)))
    });
    [line(BUSY, "Batch", &heading)].into_iter().chain(rows).collect()
}
