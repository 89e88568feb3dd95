use crate::{ApiError, Release};

/// What stops a run as a whole. A fault of one object is a [`Problem`](crate::Problem).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Api(#[from] ApiError),
    /// The server refused a request for the release's history or lock.
    #[error("cannot keep the history or the lock of the release: {0}")]
    Storage(ApiError),
    #[error("the sources have no objects")]
    Empty,
    #[error("a release can have {limit} objects, and this would have {count}")]
    TooLarge { count: usize, limit: usize },
    #[error("{0} has no history")]
    NoHistory(Release),
    #[error("there is no revision {0}")]
    NoRevision(u32),
    #[error("no earlier revision succeeded")]
    NothingEarlier,
    #[error("the Secret `{secret}`, which holds a revision, is damaged: {cause}")]
    Damaged { secret: String, cause: String },
    #[error("the history was written by a newer skeg, in format {0}")]
    NewerFormat(u64),
    #[error("timed out while the release was locked by {0}")]
    Locked(String),
    #[error("this run lost the lock of the release, and stopped writing")]
    LockLost,
}

impl Error {
    pub(crate) fn storage(error: ApiError) -> Self {
        if error.is_fatal() { Self::Api(error) } else { Self::Storage(error) }
    }
}
