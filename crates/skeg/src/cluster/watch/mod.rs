//! `skeg up --watch`: one run after another, each once the files have changed and come to rest.

#[cfg_attr(not(target_os = "linux"), path = "polling.rs")]
mod alarm;
mod survey;
mod watcher;

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::pin::pin;

use futures::FutureExt;
use skeg_diagnostic::{Consulted, Finding};
use skeg_source::{Inputs, Loaded, Settings};

use self::watcher::Watcher;
use super::arguments::UpArguments;
use super::charts::Purpose;
use super::conduct::unless;
use super::{Session, author, fail_plainly, interruption, misuse};
use crate::failure::Failure;
use crate::sources;

/// How often a round reads the sources again because they led to other files than were watched.
const MOST_REREADINGS: usize = 2;

struct Watch<'a> {
    arguments: &'a UpArguments,
    watcher: Watcher,
    /// What skeg.toml named at first, since consent was given for one cluster.
    first_settings: Option<Settings>,
    rereadings: usize,
}

enum Next {
    Wait,
    ReadAgain,
}

pub(super) async fn up(arguments: &UpArguments) -> Result<(), Failure> {
    let given = &arguments.cluster.sources;
    let is_stream = |path: &&PathBuf| *path == Path::new("-") || (path.exists() && !path.is_file() && !path.is_dir());
    if let Some(path) = given.paths.iter().chain(&given.variable_files).chain(&given.values).find(is_stream) {
        misuse(&format!("--watch needs files, and `{}` can be read only once", path.display()));
    }
    let watcher = Watcher::new(arguments.cluster.format).map_err(|error| blind(&error))?;
    let mut watch = Watch { arguments, watcher, first_settings: None, rereadings: 0 };
    let stop = interruption().shared();
    loop {
        match Box::pin(watch.round(stop.clone())).await {
            Ok(Next::ReadAgain) => continue,
            // A run is also interrupted by a change.
            Ok(Next::Wait) | Err(Failure::Reported | Failure::Interrupted) => watch.rereadings = 0,
            Err(failure) => return Err(failure),
        }
        unless(pin!(stop.clone()), watch.watcher.wait()).await?;
    }
}

impl Watch<'_> {
    /// Unlike a single run it owns what it loads, so that all of it is freed.
    async fn round(&mut self, stop: impl Future<Output = ()>) -> Result<Next, Failure> {
        let (cluster, mut stop) = (&self.arguments.cluster, pin!(stop));
        let inputs = Inputs { awaits_cluster: true, ..sources::inputs(&cluster.sources) };
        let Some(loaded) = unless(stop.as_mut(), self.read(inputs)).await? else { return Ok(Next::ReadAgain) };
        self.check_target(&loaded)?;
        let mut session = unless(stop.as_mut(), Session::connect_or_start(&loaded, cluster)).await?;
        let rendered;
        if loaded.needs_cluster {
            let read = async { self.read(session.chart_inputs(&cluster.sources, Purpose::Deploy).await?).await };
            let Some(read) = unless(stop.as_mut(), read).await? else { return Ok(Next::ReadAgain) };
            rendered = read;
            (session.loaded, session.bundle) = (&rendered, &rendered.bundle);
        }
        if let Some(mut presenter) = session.presenter() {
            presenter.repeats = true;
        }
        let mut order = session.deployment(self.arguments)?;
        order.commit = session.release.as_ref().and_then(|_| author::commit(&cluster.sources.paths));
        let stop = async {
            tokio::select! {
                () = stop => {}
                // A fault of the watcher shows again in the wait that follows.
                _ = self.watcher.change() => {}
            }
        };
        session.execute_until(order, &self.arguments.change, stop).await.map(|()| Next::Wait)
    }

    /// None if it must be read again. What is returned was not written to while it was read.
    async fn read(&mut self, inputs: Inputs) -> Result<Option<Loaded>, Failure> {
        let loaded = tokio::task::spawn_blocking(move || skeg_source::load(&inputs)).await.map_err(io::Error::other)?;
        if self.watcher.look().await? {
            self.watcher.announce_changes()?;
            return Ok(None);
        }
        let is_faulty = loaded.findings.iter().any(Finding::is_error);
        // Reading that has stopped early has not come to all the files that matter.
        let is_other_set = self.watcher.cover(self.consulted(&loaded), is_faulty || loaded.needs_cluster)?;
        if is_other_set && self.rereadings < MOST_REREADINGS {
            self.rereadings += 1;
            return Ok(None);
        }
        if is_faulty || !loaded.needs_cluster {
            sources::stop_on_errors(&loaded.findings, &loaded.bundle)?;
        }
        Ok(Some(loaded))
    }

    fn consulted(&self, loaded: &Loaded) -> BTreeSet<Consulted> {
        let mut consulted = loaded.bundle.files.consulted();
        consulted.extend(loaded.checks.iter().flat_map(|check| &check.crds).cloned().map(Consulted::Tree));
        if loaded.settings.as_ref().is_ok_and(|settings| self.arguments.cluster.target.is_local(settings)) {
            consulted.extend(loaded.images.iter().flat_map(super::images::origins).map(Consulted::Tree));
        }
        consulted
    }

    fn check_target(&mut self, loaded: &Loaded) -> Result<(), Failure> {
        let (target, Ok(settings)) = (&self.arguments.cluster.target, &loaded.settings) else { return Ok(()) };
        let first = self.first_settings.get_or_insert_with(|| settings.clone());
        if target.context.is_none() && !target.in_cluster && first.context != settings.context {
            let finding = Finding::error("usage", "the `context` in skeg.toml has changed, so nothing was applied");
            return Err(fail_plainly(&finding.help("change it back, or run the command again for the other cluster")));
        }
        if !target.is_local(settings) && !self.arguments.change.yes {
            misuse("--watch needs --yes on any cluster but the local one, since each change is applied unasked");
        }
        Ok(())
    }
}

/// With changes going unseen, there is no point in going on.
fn blind(error: &io::Error) -> Failure {
    let help = "on Linux, raise fs.inotify.max_user_watches or fs.inotify.max_user_instances with `sysctl`";
    Failure::Fatal(Finding::error("watch", format!("cannot watch the files: {error}")).help(help))
}
