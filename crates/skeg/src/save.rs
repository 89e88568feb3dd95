//! Writing the files that a command is asked for.

use std::fs::File;
use std::io;
use std::path::Path;

/// A reader finds the old file or the whole new one, never a part. An error names the path.
pub(crate) fn save(path: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    replace(path, write).map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
}

fn replace(path: &Path, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    // A pipe or a device is written to, never replaced.
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return write(&File::create(path)?);
    }
    // Made like any other file, since a temporary one is for its owner alone.
    let draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |path| File::create_new(path))?;
    write(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
