//! Asks the host's resolvers, from the host's namespace.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;
use std::{fs, io};

use socket2::{Domain, Type};
use tokio::net::{TcpStream, UdpSocket};
use tokio::time::timeout;

use super::{read_message, write_message};
use crate::network::exposure::Protocol;
use crate::network::kernel::namespace::socket;

/// Short enough to try a second resolver before a client gives up.
const PATIENCE: Duration = Duration::from_secs(2);
/// As in the C library.
const MOST_RESOLVERS: usize = 3;
const SERVER_FAILURE: u8 = 2;
const REFUSED: u8 = 5;

/// The file is read each time, since it changes as a laptop moves between networks.
pub(super) async fn ask(request: &[u8], protocol: Protocol) -> Option<Vec<u8>> {
    let mut last = None;
    for resolver in resolvers(&fs::read_to_string("/etc/resolv.conf").unwrap_or_default()) {
        if let Ok(Ok(reply)) = timeout(PATIENCE, exchange(resolver, request, protocol)).await {
            if !matches!(reply.get(3).map(|flags| flags & 0xf), Some(SERVER_FAILURE | REFUSED) | None) {
                return Some(reply);
            }
            last = Some(reply);
        }
    }
    last
}

async fn exchange(resolver: SocketAddr, request: &[u8], protocol: Protocol) -> io::Result<Vec<u8>> {
    if protocol == Protocol::Tcp {
        let mut stream = TcpStream::connect(resolver).await?;
        write_message(&mut stream, request).await?;
        return read_message(&mut stream).await;
    }
    let socket = UdpSocket::from_std(socket(Domain::for_address(resolver), Type::DGRAM)?.into())?;
    socket.connect(resolver).await?;
    socket.send(request).await?;
    let mut reply = vec![0; u16::MAX.into()];
    loop {
        let length = socket.recv(&mut reply).await?;
        if reply[..length].get(..2) == request.get(..2) {
            return Ok(reply[..length].into());
        }
    }
}

fn resolvers(configuration: &str) -> Vec<SocketAddr> {
    let named = configuration.lines().filter_map(|line| {
        let mut words = line.split(['#', ';']).next()?.split_whitespace();
        words.next().filter(|&word| word == "nameserver")?;
        words.next()?.parse::<IpAddr>().ok()
    });
    let mut resolvers: Vec<_> = named.take(MOST_RESOLVERS).map(|address| (address, 53).into()).collect();
    if resolvers.is_empty() {
        resolvers.push((Ipv4Addr::LOCALHOST, 53).into());
    }
    resolvers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resolvers_are_read_as_the_c_library_reads_them() {
        let read = |text| format!("{:?}", resolvers(text));
        let text = "# nameserver 192.0.2.9\nsearch a\nnameserver\t127.0.0.53 # stub\nnameserver x\nnameserver ::1\n";
        assert_eq!(read(text), "[127.0.0.53:53, [::1]:53]");
        assert_eq!(read("nameserver\n"), "[127.0.0.1:53]");
    }
}
