//! The user's own programs: container engines and credential helpers. None may hold skeg up for long.

use std::env;
use std::io::{self, Read, Seek, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{Pid, Signal, kill_process_group};

use crate::error::excerpt;

const MOST_REPLY_BYTES: u64 = 1 << 20;

/// What a store takes from the user's environment.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    /// The folders of `PATH`.
    pub programs: Vec<PathBuf>,
    /// Docker's `config.json`.
    pub docker_config: Option<PathBuf>,
}

/// Reads as the program's output. It is killed when this is dropped.
pub(crate) struct Running {
    child: Child,
    errors: std::fs::File,
    /// For each read.
    patience: Duration,
}

impl Surroundings {
    pub(crate) fn of_process() -> Self {
        let docker = env::var_os("DOCKER_CONFIG").map(PathBuf::from).or_else(|| Some(env::home_dir()?.join(".docker")));
        // A relative one would find a project's own `docker`.
        let programs =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).filter(|it| it.is_absolute()).collect();
        Self { programs, docker_config: docker.map(|folder| folder.join("config.json")) }
    }

    pub(crate) fn find_program(&self, name: impl AsRef<Path>) -> Option<PathBuf> {
        let can_run =
            |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0);
        let is_bare = !name.as_ref().as_os_str().as_encoded_bytes().contains(&b'/');
        self.programs.iter().filter(|_| is_bare).map(|folder| folder.join(&name)).find(can_run)
    }
}

impl Running {
    pub(crate) fn start(command: &mut Command, input: &str, patience: Duration) -> io::Result<Self> {
        // Unlike a pipe, it never fills.
        let errors = std::fs::File::from(memfd_create("errors", MemfdFlags::CLOEXEC)?);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors.try_clone()?).process_group(0);
        let mut child = command.spawn()?;
        // It need not read it.
        _ = child.stdin.take().map(|mut stdin| stdin.write_all(input.as_bytes()));
        Ok(Self { child, errors, patience })
    }

    /// All of a short output, and whether the program succeeded.
    pub(crate) fn reply(mut self) -> io::Result<(String, bool)> {
        let mut text = String::new();
        self.by_ref().take(MOST_REPLY_BYTES).read_to_string(&mut text)?;
        let deadline = Instant::now() + self.patience;
        while Instant::now() < deadline {
            if let Some(status) = self.child.try_wait()? {
                return Ok((text, status.success()));
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Err(self.timed_out())
    }

    /// What it has written to standard error, after it is ended.
    pub(crate) fn complaint(mut self) -> String {
        self.end();
        let mut bytes = Vec::new();
        _ = self.errors.rewind().and_then(|()| (&self.errors).take(MOST_REPLY_BYTES).read_to_end(&mut bytes));
        excerpt(&String::from_utf8_lossy(&bytes))
    }

    fn end(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
            _ = self.child.wait();
        }
    }

    fn timed_out(&self) -> io::Error {
        io::Error::new(io::ErrorKind::TimedOut, format!("it did not answer in {} s", self.patience.as_secs()))
    }
}

impl Read for Running {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(output) = &mut self.child.stdout else { return Ok(0) };
        let patience = self.patience.try_into().map_err(io::Error::other)?;
        match poll(&mut [PollFd::new(output, PollFlags::IN)], Some(&patience))? {
            0 => Err(self.timed_out()),
            _ => output.read(buffer),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.end();
    }
}
