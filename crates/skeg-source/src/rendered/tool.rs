//! Runs another program, for a bounded time and output.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use skeg_diagnostic::Finding;

use crate::load::Context;

const TIMEOUT_VARIABLE: &str = "SKEG_RENDER_TIMEOUT";
const TIME: Duration = Duration::from_mins(2);
const OUTPUT_BYTES: usize = 256 << 20;
const MESSAGE_BYTES: u64 = 16 << 10;

#[derive(Clone, Debug)]
pub(super) struct Tool {
    /// Ways to start it, of which the first that is installed is used.
    commands: &'static [[&'static str; 2]],
    /// What it works on, for messages.
    subject: String,
    time_limit: Duration,
}

pub(super) struct Output {
    pub text: String,
    /// The start of its standard error.
    pub messages: String,
    pub is_success: bool,
}

impl Tool {
    pub(super) fn new(
        commands: &'static [[&'static str; 2]],
        subject: String,
        context: &Context<'_>,
    ) -> Result<Self, Finding> {
        Ok(Self { commands, subject, time_limit: context.time_limit(TIMEOUT_VARIABLE)?.unwrap_or(TIME) })
    }

    pub(super) fn run(&self, arguments: &[OsString], input: &str) -> Result<Output, Finding> {
        let (program, mut child) = self.start(arguments)?;
        let outcome = self.collect(&mut child, input.to_owned());
        // Either fails only when the child is already gone.
        let _ = (child.kill(), child.wait());
        let subject = &self.subject;
        outcome.map_err(|error| match error.kind() {
            io::ErrorKind::TimedOut => {
                let seconds = self.time_limit.as_secs_f64();
                Finding::error("source/limit", format!("{program} took more than {seconds} s to render {subject}"))
                    .help(format!("allow more seconds with {TIMEOUT_VARIABLE}"))
            }
            io::ErrorKind::FileTooLarge => {
                let message = format!("{program} renders {subject} to more than {} MiB", OUTPUT_BYTES >> 20);
                Finding::error("source/limit", message).help("look for a loop that runs more often than was meant")
            }
            _ => Finding::error("source/tool", format!("cannot read what {program} made of {subject}: {error}")),
        })
    }

    fn start(&self, arguments: &[OsString]) -> Result<(&'static str, Child), Finding> {
        for [program, verb] in self.commands {
            let mut command = Command::new(program);
            command.arg(verb).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            match command.spawn() {
                Ok(child) => return Ok((program, child)),
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(Finding::error("source/tool", format!("cannot run {program}: {error}"))),
            }
        }
        let names = self.commands.iter().map(|[program, _]| format!("`{program}`")).collect::<Vec<_>>().join(" or ");
        let finding = Finding::error("source/tool", format!("rendering {} needs {names}", self.subject));
        Err(finding.help(format!("install {names}, in a folder that PATH lists")))
    }

    fn collect(&self, child: &mut Child, input: String) -> io::Result<Output> {
        let started = Instant::now();
        let left = || self.time_limit.saturating_sub(started.elapsed());
        let (Some(mut stdin), Some(stdout), Some(mut stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // A tool that does not read its input says why by itself.
        in_background(move || stdin.write_all(input.as_bytes()))?;
        let text = in_background(move || read_at_most(stdout, OUTPUT_BYTES as u64 + 1))?;
        let messages = in_background(move || {
            let start = read_at_most(&mut stderr, MESSAGE_BYTES)?;
            io::copy(&mut stderr, &mut io::sink()).map(|_| start)
        })?;
        let text = text.recv_timeout(left()).map_err(|_| io::ErrorKind::TimedOut)??;
        if text.len() > OUTPUT_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let messages = messages.recv_timeout(left()).map_err(|_| io::ErrorKind::TimedOut)??;
        let status = loop {
            match child.try_wait()? {
                Some(status) => break status,
                None if left().is_zero() => return Err(io::ErrorKind::TimedOut.into()),
                None => thread::sleep(Duration::from_millis(1)),
            }
        };
        let mut messages = String::from_utf8_lossy(&messages).trim().to_owned();
        if messages.is_empty() && !status.success() {
            messages = format!("it ended without a word ({status})");
        }
        Ok(Output { text: String::from_utf8(text).map_err(io::Error::other)?, messages, is_success: status.success() })
    }
}

/// The thread is never joined, since a child of the tool can hold a pipe open after the tool is killed.
fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    Ok(receiver)
}

fn read_at_most(stream: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit).read_to_end(&mut bytes).map(|_| bytes)
}
