//! What a file needs in order to run.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use object::read::elf::{Dyn, FileHeader, ProgramHeader};
use object::read::{ReadCache, StringTable};
use object::{NativeEndian, elf};

use super::fault;

#[cfg(target_pointer_width = "64")]
type Header = elf::FileHeader64<NativeEndian>;
#[cfg(not(target_pointer_width = "64"))]
type Header = elf::FileHeader32<NativeEndian>;

/// As much of a `#!` line as the kernel reads.
const START_BYTES: u64 = 256;

static OWN_START: LazyLock<Vec<u8>> =
    LazyLock::new(|| start("/proc/self/exe".as_ref()).map(|it| it.1).unwrap_or_default());

pub(super) enum Kind {
    Elf(Linking),
    /// ELF, but damaged or for another machine.
    Foreign,
    /// The words of its `#!` line.
    Script(Vec<String>),
    Data,
}

#[derive(Clone, Default)]
pub(super) struct Linking {
    pub loader: Option<PathBuf>,
    pub needed: Vec<PathBuf>,
    /// Searched for the needs of its libraries too.
    pub rpath: Vec<String>,
    pub runpath: Option<Vec<String>>,
}

pub(super) fn inspect(path: &Path) -> io::Result<Kind> {
    let (file, start) = start(path).map_err(|error| fault(path, error))?;
    // The class and byte order, and the machine.
    let is_native = [4..6, 18..20].into_iter().all(|field| start.get(field.clone()) == OWN_START.get(field));
    Ok(if let Some(line) = start.strip_prefix(b"#!") {
        let text = String::from_utf8_lossy(line);
        Kind::Script(text.lines().next().unwrap_or_default().split_whitespace().map(str::to_owned).collect())
    } else if start.starts_with(b"\x7fELF") {
        is_native.then(|| linking(&ReadCache::new(file))).flatten().map_or(Kind::Foreign, Kind::Elf)
    } else {
        Kind::Data
    })
}

fn start(path: &Path) -> io::Result<(File, Vec<u8>)> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    (&file).take(START_BYTES).read_to_end(&mut bytes)?;
    Ok((file, bytes))
}

/// From the segments, as the loader reads it, since sections may have been stripped.
fn linking(data: &ReadCache<File>) -> Option<Linking> {
    let (endian, path) = (NativeEndian, |bytes| PathBuf::from(OsStr::from_bytes(bytes)));
    let segments = Header::parse(data).ok()?.program_headers(endian, data).ok()?;
    let (mut linking, mut entries) = (Linking::default(), &[][..]);
    for segment in segments {
        linking.loader = linking.loader.or(segment.interpreter(endian, data).ok()?.map(path));
        entries = segment.dynamic(endian, data).ok()?.unwrap_or(entries);
    }
    let values = |tag| entries.iter().filter(move |it| it.tag(endian) == tag).map(|it| it.val(endian));
    let Some(address) = values(elf::DT_STRTAB).next() else { return Some(linking) };
    let mut loaded = segments.iter().filter(|it| it.p_type(endian) == elf::PT_LOAD);
    let offset = loaded.find_map(|segment| {
        let (offset, size) = segment.file_range(endian);
        let within = address.checked_sub(Into::<u64>::into(segment.p_vaddr(endian))).filter(|it| *it < size)?;
        offset.checked_add(within)
    })?;
    let table = StringTable::new(data, offset, offset.checked_add(values(elf::DT_STRSZ).next()?)?);
    let strings = |tag| values(tag).map(|at| table.get(at.try_into().ok()?).ok()).collect::<Option<Vec<_>>>();
    let folders = |list: &&[u8]| String::from_utf8_lossy(list).split(':').map(str::to_owned).collect::<Vec<_>>();
    linking.needed = strings(elf::DT_NEEDED)?.into_iter().map(path).collect();
    linking.runpath = strings(elf::DT_RUNPATH)?.first().map(folders);
    if linking.runpath.is_none() {
        linking.rpath = strings(elf::DT_RPATH)?.first().map(folders).unwrap_or_default();
    }
    Some(linking)
}
