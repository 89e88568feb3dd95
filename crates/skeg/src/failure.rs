use std::io;
use std::process::ExitCode;

use skeg_diagnostic::Finding;

use crate::report;

/// Why a command did not succeed.
#[derive(Debug)]
pub(crate) enum Failure {
    /// The input or the rollout is at fault, and the user has been told how.
    Reported,
    /// The command was used wrongly, and the user has been told how.
    Usage,
    Interrupted,
    /// A plan has changes, and was asked to say so in its exit status.
    Differs,
    Output(io::Error),
    /// Unlike a fault that is [`Self::Reported`], it also ends a command that repeats.
    Fatal(Finding),
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        match self {
            Self::Reported => {}
            Self::Fatal(finding) => report::print_plain(&finding),
            Self::Usage => return ExitCode::from(2),
            Self::Differs => return ExitCode::from(3),
            // What a shell reports for a process that SIGINT ended.
            Self::Interrupted => return ExitCode::from(130),
            // The reader, `head` say, has all that it wants.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Output(error) => report::print_plain(&Finding::error("output", format!("cannot write: {error}"))),
        }
        ExitCode::FAILURE
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
