//! The part of nftables that the table uses, and its transactions.

mod encode;

use std::net::SocketAddrV4;
use std::{io, mem};

use super::netlink::{Netlink, Writer, unless};
use crate::network::Block;
use crate::network::exposure::Protocol;

const SUBSYSTEM: u8 = 10;
const IPV4: [u8; 4] = [2, 0, 0, 0];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Command {
    AddTable,
    DeleteTable,
    AddChain(String, Option<Hook>),
    EmptyChain(String),
    DeleteChain(String),
    AddRule(String, Vec<Term>),
    AddSet(String, &'static [Field], Holds),
    DeleteSet(String),
    /// Keys, as `Field` lays them out, and what each maps to.
    AddElements(&'static str, Vec<(Vec<u8>, Option<Datum>)>),
    DeleteElements(&'static str, Vec<Vec<u8>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hook {
    pub kind: &'static str,
    pub number: u32,
    pub priority: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    Keys,
    /// Rules add them, and they expire.
    RecentKeys,
    Verdicts,
    Addresses,
}

/// Something about a packet. In a key each takes four bytes, padded at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    Source,
    Destination,
    Protocol,
    Port,
    /// A random number below this one, in the order of the machine.
    Random(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Datum {
    Verdict(Verdict),
    Address(SocketAddrV4),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Drop,
    Accept,
    Goto(String),
}

/// A rule goes on for as long as its terms hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    BoundFor(Block),
    Carries(Protocol),
    LeavesBy(u32),
    /// It belongs to no flow, and cannot start one.
    IsInvalid,
    OneIn(u32),
    /// Takes a key, which the terms that follow use.
    Key(Vec<Field>),
    IsIn(String),
    /// For so many seconds.
    RememberIn(String, u32),
    DecideBy(&'static str),
    SendBy(&'static str),
    SendTo(SocketAddrV4),
    SendFromNode,
    Reset,
    Refuse,
    Decide(Verdict),
}

/// Commands that take effect together, each with the name of its table.
pub(super) type Step = Vec<(&'static str, Command)>;

#[derive(Debug)]
pub(super) struct Nftables {
    netlink: Netlink,
    /// How many bytes of commands a transaction can have.
    room: usize,
}

impl Nftables {
    /// In the namespace of this thread.
    pub(super) fn open() -> io::Result<Self> {
        let netlink = Netlink::open(libc::NETLINK_NETFILTER)?;
        Ok(Self { room: netlink.widen(1 << 20)?.saturating_sub(1024), netlink })
    }

    pub(super) fn has_chain(&mut self, table: &str, chain: &str) -> io::Result<bool> {
        let mut request = Writer::default();
        request.message(u16::from_be_bytes([SUBSYSTEM, 4]), 0, &IPV4, |it| _ = it.text(1, table).text(3, chain));
        let mut is_there = false;
        unless(libc::ENOENT, self.netlink.ask(&request, |_| is_there = true)).map(|()| is_there)
    }

    /// In one transaction if they fit, and otherwise in as few as keep each step whole.
    pub(super) fn commit(&mut self, steps: Vec<Step>) -> io::Result<()> {
        let mut batch = Writer::default();
        for step in steps {
            let mut encoded = Writer::default();
            for (table, command) in step {
                command.encode(table, &mut encoded);
            }
            if batch.len() + encoded.len() > self.room {
                self.transact(&mem::take(&mut batch))?;
            }
            batch.append(&encoded);
        }
        self.transact(&batch)
    }

    fn transact(&mut self, commands: &Writer) -> io::Result<()> {
        if commands.len() == 0 {
            return Ok(());
        }
        let mut transaction = Writer::default();
        transaction.message(16, 0, &[0, 0, 0, SUBSYSTEM], |_| ());
        transaction.append(commands);
        transaction.message(17, 0, &[0, 0, 0, SUBSYSTEM], |_| ());
        self.netlink.tell(&transaction)
    }
}
