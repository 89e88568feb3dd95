//! Commands as netlink messages. The numbers are those of `linux/netfilter/nf_tables.h`.

use super::{Command, Datum, Field, Holds, IPV4, SUBSYSTEM, Term, Verdict};
use crate::network::NODE_ADDRESS;
use crate::network::kernel::netlink::{APPEND, CREATE, Writer};

/// The first of the 32-bit registers. The parts of a key go in one each.
const REGISTER: u32 = 8;
const VERDICT_REGISTER: u32 = 0;

impl Command {
    pub(super) fn encode(&self, table: &str, out: &mut Writer) {
        let (kind, flags) = match self {
            Self::AddTable => (0, CREATE),
            Self::DeleteTable => (2, 0),
            Self::AddChain(..) => (3, CREATE),
            Self::DeleteChain(_) => (5, 0),
            Self::AddRule(..) => (6, CREATE | APPEND),
            Self::EmptyChain(_) => (8, 0),
            Self::AddSet(..) => (9, CREATE),
            Self::DeleteSet(_) => (11, 0),
            Self::AddElements(..) => (12, CREATE),
            Self::DeleteElements(..) => (14, 0),
        };
        out.message(u16::from_be_bytes([SUBSYSTEM, kind]), flags, &IPV4, |it| self.describe(it.text(1, table)));
    }

    fn describe(&self, it: &mut Writer) {
        match self {
            Self::AddTable | Self::DeleteTable => it,
            Self::AddChain(name, None) | Self::DeleteChain(name) => it.text(3, name),
            Self::AddChain(name, Some(hook)) => (it.text(3, name).text(7, hook.kind))
                .nest(4, |it| _ = it.number(1, hook.number).number(2, hook.priority.cast_unsigned())),
            Self::EmptyChain(name) | Self::DeleteSet(name) => it.text(2, name),
            Self::AddRule(chain, terms) => {
                it.text(2, chain).nest(4, |it| terms.iter().for_each(|term| term.encode(it)))
            }
            Self::AddSet(name, key, holds) => {
                // The id is required, but sets are found by name.
                it.text(2, name).number(10, 0).number(4, type_of(key)).number(5, key.iter().map(|_| 4).sum());
                match holds {
                    Holds::Keys => it,
                    Holds::RecentKeys => it.number(3, 0x30),
                    Holds::Verdicts => it.number(3, 8).number(6, 0xffff_ff00),
                    Holds::Addresses => it.number(3, 8).number(6, type_of(&[Field::Source, Field::Port])).number(7, 8),
                }
            }
            Self::AddElements(set, all) => {
                it.text(2, set).nest(3, |it| all.iter().for_each(|(key, datum)| element(it, key, datum.as_ref())))
            }
            Self::DeleteElements(set, keys) => {
                it.text(2, set).nest(3, |it| keys.iter().for_each(|key| element(it, key, None)))
            }
        };
    }
}

impl Term {
    fn encode(&self, out: &mut Writer) {
        match self {
            Self::BoundFor(block) => {
                Field::Destination.load(REGISTER, out);
                mask(out, block.mask().octets());
                equals(out, &block.0.octets());
            }
            Self::Carries(protocol) => {
                Field::Protocol.load(REGISTER, out);
                equals(out, &[*protocol as u8]);
            }
            Self::LeavesBy(index) => {
                expression(out, "meta", |it| it.number(1, REGISTER).number(2, 5));
                equals(out, &index.to_ne_bytes());
            }
            Self::IsInvalid => {
                expression(out, "ct", |it| it.number(1, REGISTER).number(2, 0));
                equals(out, &1_u32.to_ne_bytes());
            }
            Self::OneIn(count) => {
                Field::Random(*count).load(REGISTER, out);
                equals(out, &[0; 4]);
            }
            Self::Key(fields) => (REGISTER..).zip(fields).for_each(|(register, field)| field.load(register, out)),
            Self::IsIn(set) => expression(out, "lookup", |it| it.text(1, set).number(2, REGISTER)),
            Self::RememberIn(set, seconds) => expression(out, "dynset", |it| {
                it.text(1, set).number(3, 1).number(4, REGISTER).bytes(6, &(u64::from(*seconds) * 1000).to_be_bytes())
            }),
            Self::DecideBy(map) => look_up(out, map, VERDICT_REGISTER),
            Self::SendBy(map) => {
                look_up(out, map, REGISTER);
                rewrite_destination(out);
            }
            Self::SendTo(address) => {
                constant(out, REGISTER, &address.ip().octets());
                constant(out, REGISTER + 1, &address.port().to_be_bytes());
                rewrite_destination(out);
            }
            Self::SendFromNode => {
                constant(out, REGISTER, &NODE_ADDRESS.octets());
                expression(out, "nat", |it| it.number(1, 0).number(2, 2).number(3, REGISTER));
            }
            Self::Reset => expression(out, "reject", |it| it.number(1, 1)),
            Self::Refuse => expression(out, "reject", |it| it.number(1, 0).bytes(2, &[3])),
            Self::Decide(verdict) => {
                expression(out, "immediate", |it| it.number(1, VERDICT_REGISTER).nest(2, |it| verdict.encode(it)));
            }
        }
    }
}

impl Field {
    fn load(self, register: u32, out: &mut Writer) {
        let mut header = |layer, offset, length| {
            expression(out, "payload", |it| {
                it.number(1, register).number(2, layer).number(3, offset).number(4, length)
            });
        };
        match self {
            Self::Source => header(1, 12, 4),
            Self::Destination => header(1, 16, 4),
            Self::Port => header(2, 2, 2),
            Self::Protocol => expression(out, "meta", |it| it.number(1, register).number(2, 16)),
            Self::Random(below) => expression(out, "numgen", |it| it.number(1, register).number(2, below).number(3, 1)),
        }
    }
}

impl Verdict {
    fn encode(&self, out: &mut Writer) {
        out.nest(2, |it| {
            match self {
                Self::Drop => it.number(1, 0),
                Self::Accept => it.number(1, 1),
                Self::Goto(chain) => it.number(1, (-4_i32).cast_unsigned()).text(2, chain),
            };
        });
    }
}

/// The kernel only stores this, for `nft list` to print keys by.
fn type_of(fields: &[Field]) -> u32 {
    fields.iter().fold(0, |all, field| {
        (all << 6)
            | match field {
                Field::Source | Field::Destination => 7,
                Field::Protocol => 12,
                Field::Port => 13,
                Field::Random(_) => 19,
            }
    })
}

fn element(out: &mut Writer, key: &[u8], datum: Option<&Datum>) {
    out.nest(1, |it| {
        value(it, 1, key);
        match datum {
            Some(Datum::Verdict(verdict)) => it.nest(2, |it| verdict.encode(it)),
            Some(Datum::Address(to)) => {
                value(it, 2, &[&to.ip().octets()[..], &to.port().to_be_bytes(), &[0; 2]].concat())
            }
            None => it,
        };
    });
}

fn expression(out: &mut Writer, name: &str, attributes: impl FnOnce(&mut Writer) -> &mut Writer) {
    out.nest(1, |it| _ = it.text(1, name).nest(2, |it| _ = attributes(it)));
}

fn value<'a>(out: &'a mut Writer, kind: u16, bytes: &[u8]) -> &'a mut Writer {
    out.nest(kind, |it| _ = it.bytes(1, bytes))
}

fn constant(out: &mut Writer, register: u32, bytes: &[u8]) {
    expression(out, "immediate", |it| value(it.number(1, register), 2, bytes));
}

fn equals(out: &mut Writer, bytes: &[u8]) {
    expression(out, "cmp", |it| value(it.number(1, REGISTER).number(2, 0), 3, bytes));
}

fn mask(out: &mut Writer, bits: [u8; 4]) {
    expression(out, "bitwise", |it| {
        value(value(it.number(1, REGISTER).number(2, REGISTER).number(3, 4), 4, &bits), 5, &[0; 4])
    });
}

fn look_up(out: &mut Writer, map: &str, into: u32) {
    expression(out, "lookup", |it| it.text(1, map).number(2, REGISTER).number(3, into));
}

fn rewrite_destination(out: &mut Writer) {
    expression(out, "nat", |it| it.number(1, 1).number(2, 2).number(3, REGISTER).number(5, REGISTER + 1));
}

#[cfg(test)]
mod tests {
    use std::net::SocketAddrV4;

    use super::*;
    use crate::network::exposure::{MOST_BACKENDS, MOST_BACKENDS_WITH_AFFINITY};

    /// Twice the kernel's default `wmem_max`.
    const LEAST_ROOM: usize = 425_984;

    fn size(command: &Command) -> usize {
        let mut out = Writer::default();
        command.encode("skeg-a", &mut out);
        out.len()
    }

    #[test]
    fn the_largest_route_fits_a_transaction() {
        let backend = SocketAddrV4::new(NODE_ADDRESS, 80);
        let slots = Command::AddElements("backends", vec![(vec![0; 16], Some(Datum::Address(backend))); MOST_BACKENDS]);
        // Slots and hairpins, each removed and added.
        assert!(4 * size(&slots) < LEAST_ROOM);

        let name = "affinity-tcp-255.255.255.255-65535-255.255.255.255-65535".to_owned();
        let source = Term::Key(vec![Field::Source]);
        let terms = [
            source.clone(),
            Term::IsIn(name.clone()),
            source,
            Term::RememberIn(name.clone(), 1),
            Term::SendTo(backend),
        ];
        let set = Command::AddSet(name.clone(), &[Field::Source], Holds::RecentKeys);
        let each = 2 * (size(&set) + size(&Command::AddRule(name, terms.into())));
        assert!(MOST_BACKENDS_WITH_AFFINITY * each < LEAST_ROOM, "{each}");
    }
}
