//! Holds back the start of a TCP connection until its real destination has answered, so that a closed port looks closed.
//!
//! A filter on the proxy's listener drops each SYN, while a raw socket gets a copy. That is sent again with a mark that
//! the filter lets by, or answered with a reset.

use std::io;
use std::net::{Ipv4Addr, SocketAddrV4};

use socket2::{Domain, Protocol, SockFilter, SockRef, Socket, Type};
use tokio::net::UdpSocket;

use crate::network::PROXY;

const MARK: u32 = 1;
const SYN: u8 = 0x02;
const RESET: u8 = 0x04;
const ACK: u8 = 0x10;
const TCP: u8 = 6;
/// Of IP or of TCP, without options.
const HEADER: usize = 20;

// Classic BPF. A jump names how many instructions to skip if its test holds, and if it does not.
const LOAD_MARK: SockFilter = SockFilter::new(0x20, 0, 0, 0xffff_f014);
const KEEP: SockFilter = SockFilter::new(0x06, 0, 0, u32::MAX);
const DROP: SockFilter = SockFilter::new(0x06, 0, 0, 0);
const IF_EQUAL: u16 = 0x15;
const IF_ANY_BIT: u16 = 0x45;
/// It is shown the header of TCP.
const ALL_BUT_NEW_SYNS: [SockFilter; 6] = [
    LOAD_MARK,
    SockFilter::new(IF_EQUAL, 2, 0, MARK),
    SockFilter::new(0x30, 0, 0, 13), // the flags
    SockFilter::new(IF_ANY_BIT, 1, 0, SYN as u32),
    KEEP,
    DROP,
];
/// It is shown the header of IP.
const NEW_SYNS: [SockFilter; 7] = [
    LOAD_MARK,
    SockFilter::new(IF_EQUAL, 4, 0, MARK),
    SockFilter::new(0xb1, 0, 0, 0),  // the length of that header
    SockFilter::new(0x50, 0, 0, 13), // the flags, after it
    SockFilter::new(IF_ANY_BIT, 0, 1, SYN as u32),
    KEEP,
    DROP,
];

/// A raw socket is read and written as one of UDP is.
pub(super) struct Gate(UdpSocket);

pub(super) struct Syn {
    /// As the listener will see it.
    pub peer: SocketAddrV4,
    pub sequence: u32,
    segment: Vec<u8>,
}

impl Gate {
    /// Closes the gate of that listener, and returns the socket for `new`.
    pub(super) fn close(listener: &Socket) -> io::Result<Socket> {
        listener.attach_filter(&ALL_BUT_NEW_SYNS)?;
        let raw = Socket::new(Domain::IPV4, Type::RAW.nonblocking(), Some(Protocol::TCP))?;
        raw.attach_filter(&NEW_SYNS)?;
        raw.set_header_included_v4(true)?;
        raw.set_mark(MARK)?;
        raw.set_recv_buffer_size(1 << 20)?;
        raw.bind(&SocketAddrV4::new(*PROXY.ip(), 0).into())?;
        Ok(raw)
    }

    pub(super) fn new(raw: Socket) -> io::Result<Self> {
        UdpSocket::from_std(raw.into()).map(Self)
    }

    pub(super) async fn next(&self) -> io::Result<Syn> {
        let mut packet = [0; 1500];
        loop {
            let length = self.0.recv(&mut packet).await?;
            if let Some(syn) = Syn::parse(&packet[..length]) {
                return Ok(syn);
            }
        }
    }

    /// With the addresses that the client wrote, so that the kernel takes it for the same flow.
    pub(super) fn admit(&self, syn: &Syn, client: SocketAddrV4, destination: SocketAddrV4) -> io::Result<()> {
        self.send(client, destination, syn.segment.clone())
    }

    pub(super) fn refuse(&self, syn: &Syn) -> io::Result<()> {
        let mut segment = vec![0; HEADER];
        segment[8..12].copy_from_slice(&syn.sequence.wrapping_add(1).to_be_bytes());
        segment[12..14].copy_from_slice(&[5 << 4, RESET | ACK]);
        self.send(PROXY, syn.peer, segment)
    }

    fn send(&self, from: SocketAddrV4, to: SocketAddrV4, segment: Vec<u8>) -> io::Result<()> {
        SockRef::from(&self.0).send_to(&packet(from, to, segment), &to.into()).map(drop)
    }
}

impl Syn {
    fn parse(packet: &[u8]) -> Option<Self> {
        let ip: &[u8; HEADER] = packet.first_chunk()?;
        let segment = packet.get(usize::from(ip[0] & 0xf) * 4..)?;
        let tcp: &[u8; HEADER] = segment.first_chunk()?;
        let is_ours = ip[16..] == PROXY.ip().octets() && tcp[2..4] == PROXY.port().to_be_bytes();
        (is_ours && tcp[13] & (SYN | RESET | ACK) == SYN).then(|| Self {
            peer: SocketAddrV4::new(
                Ipv4Addr::new(ip[12], ip[13], ip[14], ip[15]),
                u16::from_be_bytes([tcp[0], tcp[1]]),
            ),
            sequence: u32::from_be_bytes([tcp[4], tcp[5], tcp[6], tcp[7]]),
            segment: segment.into(),
        })
    }
}

/// The kernel fills in the length and the checksum of IP.
fn packet(from: SocketAddrV4, to: SocketAddrV4, mut segment: Vec<u8>) -> Vec<u8> {
    let addresses = [from.ip().octets(), to.ip().octets()].concat();
    segment[..4].copy_from_slice(&[from.port().to_be_bytes(), to.port().to_be_bytes()].concat());
    segment[16..18].fill(0);
    let words = addresses.chunks(2).chain(segment.chunks(2)).map(|it| [it[0], it.get(1).copied().unwrap_or(0)]);
    let sum = words.map(|word| usize::from(u16::from_be_bytes(word))).sum::<usize>() + usize::from(TCP) + segment.len();
    // The complement of a sum in ones' complement, which is a remainder.
    let [.., high, low] = (0xfffe - (sum - 1) % 0xffff).to_be_bytes();
    segment[16..18].copy_from_slice(&[high, low]);
    [&[0x45, 0, 0, 0, 0, 0, 0, 0, 64, TCP, 0, 0][..], &addresses, &segment].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packet_has_a_sound_checksum_and_is_read_back() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let peer = SocketAddrV4::new(random.u32(..).into(), random.u16(..));
            let mut segment = vec![0; random.usize(HEADER..64)];
            random.fill(&mut segment);
            segment[13] = SYN;
            let packet = packet(peer, PROXY, segment.clone());
            let mut covered =
                [&packet[12..20], &[0, TCP, 0, u8::try_from(segment.len()).unwrap()], &packet[20..]].concat();
            covered.push(0);
            let add = |sum: u16, word: &[u8; 2]| {
                let (sum, carry) = sum.overflowing_add(u16::from_be_bytes(*word));
                sum + u16::from(carry)
            };
            assert_eq!(covered.as_chunks().0.iter().fold(0, add), 0xffff);
            let syn = Syn::parse(&packet).unwrap();
            assert_eq!((syn.peer, &syn.sequence.to_be_bytes()[..]), (peer, &segment[4..8]));
            assert!(Syn::parse(&packet[..random.usize(..2 * HEADER)]).is_none());
        }
    }
}
