//! Both ends of a benchmark of a cluster's network. `wire serve PORT` answers, and `wire HOST:PORT` prints mebibytes a
//! second, microseconds for a round trip, and new connections a second.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

const EACH: Duration = Duration::from_secs(2);
const MEBIBYTE: usize = 1 << 20;
/// A client's first byte says whether the rest is sent back.
const ECHO: u8 = 1;
/// Fewer than a client has ports for.
const CONNECTIONS: u32 = 5000;

fn main() -> io::Result<()> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [_, port] => {
            TcpListener::bind(format!("0.0.0.0:{port}"))?.incoming().try_for_each(|it| it.map(|it| _ = answer(it)))
        }
        [address] => measure(address),
        _ => Err(io::Error::other("usage: wire serve PORT | wire HOST:PORT")),
    }
}

fn answer(mut client: TcpStream) -> io::Result<()> {
    let mut buffer = vec![0; MEBIBYTE / 8];
    client.read_exact(&mut buffer[..1])?;
    let echoes = buffer[0] == ECHO;
    while let length @ 1.. = client.read(&mut buffer)? {
        client.write_all(&buffer[..if echoes { length } else { 0 }])?;
    }
    Ok(())
}

fn measure(address: &str) -> io::Result<()> {
    let address = address.to_socket_addrs()?.next().ok_or(io::ErrorKind::NotFound)?;
    let connect = |first: u8| -> io::Result<_> {
        let mut server = TcpStream::connect(address)?;
        server.set_nodelay(true).and_then(|()| server.write_all(&[first])).map(|()| server)
    };
    let round_trip = |server: &mut TcpStream| server.write_all(&[0]).and_then(|()| server.read_exact(&mut [0]));
    let block = vec![0; MEBIBYTE];
    let throughput = connect(0).and_then(|mut server| rate(u32::MAX, || server.write_all(&block)))?;
    let trips = connect(ECHO).and_then(|mut server| rate(u32::MAX, || round_trip(&mut server)))?;
    let connections = rate(CONNECTIONS, || round_trip(&mut connect(ECHO)?))?;
    writeln!(io::stdout(), "{throughput} {} {connections}", 1e6 / trips)
}

fn rate(most: u32, mut step: impl FnMut() -> io::Result<()>) -> io::Result<f64> {
    let (start, mut steps) = (Instant::now(), 0);
    while steps < most && start.elapsed() < EACH {
        step()?;
        steps += 1;
    }
    Ok(f64::from(steps) / start.elapsed().as_secs_f64())
}
