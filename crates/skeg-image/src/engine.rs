//! The images that a Docker or a Podman on this machine has.

use std::io;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::layers::OWNERS;
use crate::program::Running;
use crate::{Error, Name, Origin, Record, Store};

const ENGINES: [Origin; 2] = [Origin::Docker, Origin::Podman];
const ANSWER_PATIENCE: Duration = Duration::from_secs(3);
/// Docker is silent until it has gathered the whole image.
const SAVE_PATIENCE: Duration = Duration::from_mins(10);
const HUNG_FOR: Duration = Duration::from_mins(1);

/// When each engine last failed to answer.
#[derive(Default)]
pub(crate) struct Engines(Mutex<Vec<(Origin, Instant)>>);

impl Store {
    /// The stored image of that name, after taking it from an engine if one has another version of it.
    /// One that was imported or packed is left alone. It blocks.
    pub fn refresh(&self, name: &Name) -> Result<Option<Record>, Error> {
        let stored = self.find(name)?;
        match self.offer(name, stored.as_ref()) {
            Some((engine, id)) => self.take(name, engine, &id),
            None => Ok(stored),
        }
    }

    /// The [`Record::local_version`] that `refresh` would leave. It stores nothing.
    pub fn foresee_refresh(&self, name: &Name) -> Result<Option<String>, Error> {
        let stored = self.find(name)?;
        Ok(self.offer(name, stored.as_ref()).map(|(_, id)| version(&id)).or_else(|| stored?.local_version()))
    }

    /// The engine whose image is to replace `stored`, and its id there.
    fn offer(&self, name: &Name, stored: Option<&Record>) -> Option<(Origin, String)> {
        if stored.is_some_and(|it| it.origin.rank() > Origin::Docker.rank() || name.pin().is_some()) {
            return None;
        }
        // Podman knows what it built as `localhost/NAME`, which only the short name finds.
        let (engine, id) = ENGINES.into_iter().find_map(|it| Some((it, self.ask(it, &name.familiar())?)))?;
        let is_stored = stored.is_some_and(|it| it.source.as_ref() == Some(&id) || id.ends_with(it.id.hex()));
        (!is_stored).then_some((engine, id))
    }

    fn take(&self, name: &Name, engine: Origin, id: &str) -> Result<Option<Record>, Error> {
        let asked = name.familiar();
        let failed = |reason: String| Error::Engine { name: asked.clone(), engine: engine.as_str(), reason };
        let Some(mut command) = self.engine(engine) else { return Ok(None) };
        let saving = Running::start(command.args(["image", "save", &asked]), "", SAVE_PATIENCE);
        let mut saving = saving.map_err(|error| failed(error.to_string()))?;
        match self.import_as(&mut saving, Some(name), engine, Some(id)) {
            Ok(mut records) => Ok(records.pop()),
            Err(error) => {
                Err(failed(Some(saving.complaint()).filter(|it| !it.is_empty()).unwrap_or_else(|| error.to_string())))
            }
        }
    }

    /// The engine's id for an image. One that is absent, stopped or hung has no images.
    fn ask(&self, engine: Origin, name: &str) -> Option<String> {
        let hung = || self.0.engines.0.lock().unwrap_or_else(PoisonError::into_inner);
        hung().retain(|(_, since)| since.elapsed() < HUNG_FOR);
        let run = |arguments: &[&str]| {
            let mut command = self.engine(engine).filter(|_| hung().iter().all(|it| it.0 != engine))?;
            let reply = Running::start(command.args(arguments), "", ANSWER_PATIENCE).and_then(Running::reply);
            if reply.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::TimedOut) {
                hung().push((engine, Instant::now()));
            }
            reply.ok().filter(|it| it.1).map(|it| it.0.trim().to_owned())
        };
        // One on another machine is not asked, since that would be traffic from a cluster that may be offline.
        let is_local = engine != Origin::Docker
            || run(&["context", "inspect", "--format", "{{.Endpoints.docker.Host}}"])?.starts_with("unix:");
        is_local.then(|| run(&["image", "inspect", "--format", "{{.Id}}", name]))?.filter(|id| !id.is_empty())
    }

    fn engine(&self, engine: Origin) -> Option<Command> {
        let mut command = Command::new(self.0.surroundings.find_program(engine.as_str())?);
        command.env_remove("CONTAINER_HOST").env_remove("CONTAINER_CONNECTION");
        // From the daemon's user namespace Podman cannot enter its own, so only its service can answer.
        if engine == Origin::Podman && OWNERS.is_nested && OWNERS.is_root {
            let runtime = std::env::var("XDG_RUNTIME_DIR").ok()?;
            command.args(["--url", &format!("unix://{runtime}/podman/podman.sock")]);
        }
        Some(command)
    }
}

pub(crate) fn version(id: &str) -> String {
    id.trim_start_matches("sha256:").chars().filter(char::is_ascii_hexdigit).take(12).collect()
}
