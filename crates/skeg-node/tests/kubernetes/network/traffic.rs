//! Servers that say who they are and whom they see, and their clients.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream, UdpSocket};
use std::thread;
use std::time::Duration;

/// Shorter than TCP waits to send a SYN again, so a lost packet fails a test.
const PATIENCE: Duration = Duration::from_millis(900);
pub(super) const REFUSED: &str = "ConnectionRefused";
pub(super) const SILENCE: &str = "WouldBlock";

/// On both protocols. Over TCP it answers only once the client has closed its half, and then adds what it was sent.
pub(super) fn serve(name: &str, address: &str) {
    let (listener, socket) = (TcpListener::bind(address).unwrap(), UdpSocket::bind(address).unwrap());
    let (name, same_name) = (name.to_owned(), name.to_owned());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let name = name.clone();
            thread::spawn(move || {
                let mut reply = format!("{name} {}", stream.peer_addr()?.ip()).into_bytes();
                stream.read_to_end(&mut reply)?;
                stream.write_all(&reply)
            });
        }
    });
    thread::spawn(move || {
        while let Ok((_, peer)) = socket.recv_from(&mut [0; 64]) {
            let _ = socket.send_to(format!("{same_name} {}", peer.ip()).as_bytes(), peer);
        }
    });
}

pub(super) fn connect(address: &str) -> io::Result<TcpStream> {
    TcpStream::connect_timeout(&address.parse().unwrap(), PATIENCE)
}

/// The answer, or the kind of error.
pub(super) fn tcp(address: &str) -> String {
    connect(address).map_or_else(|error| format!("{:?}", error.kind()), |stream| finish(stream, ""))
}

pub(super) fn finish(mut stream: TcpStream, request: &str) -> String {
    let mut reply = String::new();
    stream.set_read_timeout(Some(PATIENCE * 10)).unwrap();
    let sent = stream.write_all(request.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write));
    sent.and_then(|()| stream.read_to_string(&mut reply)).map_or_else(|it| format!("{:?} later", it.kind()), |_| reply)
}

pub(super) fn udp(address: &str) -> String {
    ask(&flow(address))
}

pub(super) fn flow(address: &str) -> UdpSocket {
    let socket = UdpSocket::bind("0.0.0.0:0").unwrap();
    socket.connect(address).unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket
}

pub(super) fn ask(socket: &UdpSocket) -> String {
    let mut reply = [0; 64];
    let outcome = socket.send(b"?").and_then(|_| socket.recv(&mut reply));
    outcome.map_or_else(|it| format!("{:?}", it.kind()), |length| String::from_utf8_lossy(&reply[..length]).into())
}

/// Over both protocols, which must agree.
#[track_caller]
pub(super) fn both(address: &str) -> String {
    let answer = tcp(address);
    assert_eq!(udp(address), answer, "UDP and TCP at {address}");
    answer
}

/// The servers that answer, out of many tries.
pub(super) fn spread(client: impl Fn() -> String) -> String {
    let names: BTreeSet<_> = (0..60).map(|_| client().split(' ').next().unwrap().to_owned()).collect();
    Vec::from_iter(names).join(" ")
}

/// Ports of both protocols, for a Service or a slice.
pub(super) fn ports(fields: &str) -> String {
    format!("{{name: t, protocol: TCP, {fields}}}, {{name: u, protocol: UDP, {fields}}}")
}
