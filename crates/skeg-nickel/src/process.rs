//! The child process, as its parent sees it.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde::de::DeserializeOwned;

use crate::wire::Request;

/// The one argument with which the child is started.
pub const CHILD_ARGUMENT: &str = "--evaluate-nickel";
/// Starts a line that is an answer. Any other is the runtime's account of why the child died.
pub(crate) const ANSWER_MARK: &str = "\u{2}";

#[derive(Debug)]
pub(crate) struct Process {
    child: Child,
    /// The child ends when this closes, which it does however the parent ends.
    requests: ChildStdin,
    lines: Receiver<String>,
}

/// Why there is no answer. The process is of no further use.
#[derive(Debug)]
pub(crate) enum Stop {
    Time,
    Memory,
    Stack,
    Broken(String),
}

impl Process {
    pub(crate) fn start() -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        let mut child = Command::new(env::current_exe()?)
            .arg(CHILD_ARGUMENT)
            .env("RUST_BACKTRACE", "0")
            .stdin(Stdio::piped())
            .stdout(writer.try_clone()?)
            .stderr(writer)
            .spawn()?;
        let requests = child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (sender, lines) = mpsc::channel();
        let forward = move || BufReader::new(output).lines().map_while(Result::ok).try_for_each(|it| sender.send(it));
        let process = Self { child, requests, lines };
        thread::Builder::new().spawn(forward)?;
        Ok(process)
    }

    pub(crate) fn ask<T: DeserializeOwned>(&mut self, request: &Request, limit: Duration) -> Result<T, Stop> {
        let started = Instant::now();
        let request = serde_json::to_string(request)? + "\n";
        // This fails only if the child is dead, and its output tells why.
        let _ = self.requests.write_all(request.as_bytes());
        let mut last_words = String::new();
        loop {
            match self.lines.recv_timeout(limit.saturating_sub(started.elapsed())) {
                Ok(line) => match line.strip_prefix(ANSWER_MARK) {
                    Some(answer) => return Ok(serde_json::from_str(answer)?),
                    None => last_words.extend([&line, "\n"]),
                },
                Err(RecvTimeoutError::Timeout) => return Err(Stop::Time),
                Err(RecvTimeoutError::Disconnected) => return Err(self.cause_of_death(last_words.trim())),
            }
        }
    }

    fn cause_of_death(&mut self, last_words: &str) -> Stop {
        if ["memory allocation", "out of memory", "capacity overflow"].iter().any(|it| last_words.contains(it)) {
            Stop::Memory
        } else if last_words.contains("overflowed its stack") {
            Stop::Stack
        } else if last_words.is_empty() {
            self.child.wait().map_or_else(Stop::from, |status| Stop::Broken(status.to_string()))
        } else {
            Stop::Broken(last_words.lines().take(2).collect::<Vec<_>>().join(" "))
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Either fails only when the child is already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl<E: std::error::Error> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Broken(error.to_string())
    }
}
