//! Random names, digests, and files that only their owner can read.

use std::io::{self, Write};
use std::path::Path;

use data_encoding::BASE32_DNSSEC;
use sha2::{Digest, Sha256};

use crate::Error;

/// 52 lower-case letters and digits that cannot be guessed.
pub(crate) fn random() -> String {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has randomness");
    BASE32_DNSSEC.encode(&bytes)
}

/// In the same form.
pub(crate) fn digest(parts: &[&[u8]]) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    BASE32_DNSSEC.encode(&hash.finalize())
}

/// Leaves a file that is there already as it is.
pub(crate) fn create_private(path: &Path, contents: &[u8]) -> Result<(), Error> {
    let create = || {
        let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
        std::fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(contents)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path)?;
        #[cfg(unix)]
        std::fs::File::open(folder)?.sync_all()?;
        io::Result::Ok(())
    };
    if path.exists() { Ok(()) } else { create().map_err(Error::file(path)) }
}
