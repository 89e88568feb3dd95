//! A container may make any device file, but open only those that every container has, and its own. Cgroup v1 takes
//! that as lines of text, and v2 as an eBPF program.

use std::fs::Metadata;
use std::os::unix::fs::{FileTypeExt, MetadataExt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Device {
    pub is_block: bool,
    pub major: u32,
    /// With none, any.
    pub minor: Option<u32>,
}

/// null, zero, full, random, urandom, tty, console, ptmx, and the terminals.
const USUAL: [(u32, Option<u32>); 9] = [
    (1, Some(3)),
    (1, Some(5)),
    (1, Some(7)),
    (1, Some(8)),
    (1, Some(9)),
    (5, Some(0)),
    (5, Some(1)),
    (5, Some(2)),
    (136, None),
];

const LOAD_WORD: u8 = 0x61;
const SET: u8 = 0xb7;
const AND: u8 = 0x57;
const SHIFT_RIGHT: u8 = 0x77;
const SKIP_UNLESS: u8 = 0x55;
const RETURN: u8 = 0x95;
/// Registers. The context holds the access and the type in one word, then the major number, then the minor.
const VERDICT: u8 = 0;
const CONTEXT: u8 = 1;
const ACCESS: u8 = 2;
const TYPE: u8 = 3;
const MAJOR: u8 = 4;
const MINOR: u8 = 5;
const MAKE_ONLY: u32 = 1;

impl Device {
    pub(crate) fn of(file: &Metadata) -> Option<Self> {
        let (kind, number) = (file.file_type(), file.rdev());
        let (major, minor) = (rustix::fs::major(number), Some(rustix::fs::minor(number)));
        (kind.is_block_device() || kind.is_char_device()).then_some(Self {
            is_block: kind.is_block_device(),
            major,
            minor,
        })
    }

    pub(crate) fn letter(self) -> char {
        if self.is_block { 'b' } else { 'c' }
    }
}

pub(super) fn rules(own: &[Device]) -> impl Iterator<Item = String> {
    let rule =
        |it: Device| format!("{} {}:{} rwm", it.letter(), it.major, it.minor.map_or("*".into(), |it| it.to_string()));
    ["b *:* m", "c *:* m"].map(str::to_owned).into_iter().chain(all(own).map(rule))
}

pub(super) fn program(own: &[Device]) -> Vec<[u8; 8]> {
    let load = |register, offset| instruction(LOAD_WORD, (register, CONTEXT), offset, 0);
    let compute = |operation, register, value| instruction(operation, (register, 0), 0, value);
    let mut program = vec![load(ACCESS, 0), load(TYPE, 0), load(MAJOR, 4), load(MINOR, 8)];
    program.extend([compute(SHIFT_RIGHT, ACCESS, 16), compute(AND, TYPE, 0xffff), compute(SET, VERDICT, 1)]);
    let tests = |it: Device| {
        let minor = it.minor.map(|minor| (MINOR, minor));
        [(TYPE, if it.is_block { 1 } else { 2 }), (MAJOR, it.major)].into_iter().chain(minor).collect::<Vec<_>>()
    };
    for tests in [vec![(ACCESS, MAKE_ONLY)]].into_iter().chain(all(own).map(tests)) {
        // Each test that fails skips the later ones, and the return that follows them.
        let skips =
            tests.into_iter().rev().zip(1..).map(|((it, value), rest)| instruction(SKIP_UNLESS, (it, 0), rest, value));
        program.extend(skips.collect::<Vec<_>>().into_iter().rev());
        program.push(compute(RETURN, 0, 0));
    }
    program.extend([compute(SET, VERDICT, 0), compute(RETURN, 0, 0)]);
    program
}

fn all(own: &[Device]) -> impl Iterator<Item = Device> {
    USUAL.into_iter().map(|(major, minor)| Device { is_block: false, major, minor }).chain(own.iter().copied())
}

fn instruction(operation: u8, (target, source): (u8, u8), offset: i16, value: u32) -> [u8; 8] {
    let registers = if cfg!(target_endian = "little") { source << 4 | target } else { target << 4 | source };
    let (offset, value) = (offset.to_ne_bytes(), value.to_ne_bytes());
    [operation, registers, offset[0], offset[1], value[0], value[1], value[2], value[3]]
}
