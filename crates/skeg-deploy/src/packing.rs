//! Values as they are stored: JSON, one to a line, in gzip.

use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Far more than the sources of a run may have.
const MOST_UNPACKED_BYTES: u64 = 2 << 30;

pub fn pack(values: &[impl Serialize]) -> Vec<u8> {
    let write = || -> io::Result<Vec<u8>> {
        let mut out = BufWriter::new(GzEncoder::new(Vec::new(), Compression::new(3)));
        for value in values {
            serde_json::to_writer(&mut out, value)?;
            out.write_all(b"\n")?;
        }
        out.into_inner()?.finish()
    };
    write().expect("these values are JSON, and a vector takes any bytes")
}

/// The text of an error may quote a secret: show only its kind.
pub fn unpack<T: DeserializeOwned>(packed: &[u8]) -> io::Result<Vec<T>> {
    let text = BufReader::new(GzDecoder::new(packed).take(MOST_UNPACKED_BYTES));
    text.lines().map(|line| Ok(serde_json::from_str(&line?)?)).collect()
}
