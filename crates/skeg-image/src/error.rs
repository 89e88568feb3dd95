use std::io;
use std::path::{Path, PathBuf};

/// Each displays as one line that says what to do, since it becomes the message of a pod's event.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("{name:?} is not the name of an image: {reason}")]
    Name { name: String, reason: &'static str },
    #[error("the image {0} is not here, and its pull policy is Never: {how}", how = how_to_bring(.0))]
    NeverPull(String),
    #[error("the image {0} is not here, and the cluster is offline: {how}", how = how_to_bring(.0))]
    Offline(String),
    #[error("there is no image {0}: `skeg local image list` shows those that there are")]
    Absent(String),
    #[error("cannot pull {name}: {reason}")]
    Pull { name: String, reason: String },
    #[error("cannot take {name} from {engine}: {reason}; remove it there, or import another of that name")]
    Engine { name: String, engine: &'static str, reason: String },
    #[error("cannot unpack the layer {layer} of {name}: {reason}")]
    Unpack { name: String, layer: String, reason: String },
    /// With the position of the addition that is at fault, unless the executable is.
    #[error("{reason}")]
    Pack { addition: Option<usize>, reason: String },
    /// An image or an archive is malformed, past a limit, or not for this machine.
    #[error("{0}")]
    Content(String),
    #[error("{}: {reason}", path.display())]
    File { path: PathBuf, reason: String },
    #[error("{} is damaged ({reason}): delete it, and bring the image in again", path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error("{} is in format {format}, which a newer skeg wrote: upgrade skeg", path.display())]
    Format { path: PathBuf, format: u32 },
}

impl Error {
    pub(crate) fn file(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::File { path: path.to_owned(), reason: error.to_string() }
    }
}

pub(crate) fn how_to_bring(name: &str) -> String {
    format!("bring it in with `skeg local image import FILE` or `skeg local image pack EXECUTABLE --tag {name}`")
}

pub(crate) fn unless_absent<T>(outcome: io::Result<T>) -> io::Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// The start of what another program said, as part of one line.
pub(crate) fn excerpt(text: &str) -> String {
    let words: Vec<_> = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty()).collect();
    words.join(" ").chars().take(300).collect()
}
