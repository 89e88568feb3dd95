use std::fmt::Display;
use std::io;

use crate::Lack;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("this machine cannot run containers: {}", .0.what)]
    Lacks(Lack),
    #[error("the containers that are running were started by a version of skeg that this one cannot work with")]
    OtherShim,
    #[error(transparent)]
    System(#[from] io::Error),
}

impl Error {
    pub fn help(&self) -> Option<String> {
        match self {
            Self::Lacks(lack) => Some(format!("{}; `skeg local start --simulate` needs none of this", lack.remedy)),
            Self::OtherShim => Some("run `skeg local stop`, and then start again".to_owned()),
            Self::System(_) => None,
        }
    }
}

/// The errors of a running node end up as text in an event, where the step that failed says the most.
pub(crate) trait Step<T> {
    fn to(self, step: impl Display) -> io::Result<T>;
}

impl<T, E: Into<io::Error>> Step<T> for Result<T, E> {
    fn to(self, step: impl Display) -> io::Result<T> {
        self.map_err(|error| {
            let error = error.into();
            io::Error::new(error.kind(), format!("cannot {step}: {error}"))
        })
    }
}

pub(crate) fn failure<T>(message: impl Into<String>) -> io::Result<T> {
    Err(io::Error::other(message.into()))
}
