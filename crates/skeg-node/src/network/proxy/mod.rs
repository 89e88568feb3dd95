//! Traffic that crosses between the cluster's namespace and the host's, which no link joins.

mod datagrams;
mod handshake;
pub(super) mod outbound;
pub(super) mod publisher;

use std::io::ErrorKind;
use std::net::{SocketAddr, SocketAddrV4};
use std::time::Duration;

use socket2::{SockRef, TcpKeepalive};
use tokio::net::{TcpListener, TcpStream, UdpSocket};
use tokio::task::AbortHandle;
use tokio::{io, time};

const BUFFER: usize = 32 << 10;
/// Finds a peer that went without a word, as a pod does whose link is removed.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_mins(1));
/// After an error that would come again at once, such as a lack of file descriptors.
const PAUSE: Duration = Duration::from_millis(50);

/// Ends the task when it is dropped.
#[derive(Debug)]
struct Task(AbortHandle);

impl Drop for Task {
    fn drop(&mut self) {
        self.0.abort();
    }
}

pub(super) async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddrV4) {
    loop {
        match listener.accept().await {
            Ok((stream, SocketAddr::V4(peer))) => return (stream, peer),
            _ => time::sleep(PAUSE).await,
        }
    }
}

/// It holds no buffer while it waits.
pub(super) async fn receive(socket: &UdpSocket) -> io::Result<(Vec<u8>, SocketAddrV4)> {
    loop {
        socket.readable().await?;
        let mut buffer = Vec::with_capacity(u16::MAX.into());
        match socket.try_recv_buf_from(&mut buffer) {
            Ok((_, SocketAddr::V4(peer))) => return Ok((buffer.as_slice().into(), peer)),
            // Any other error is news of an earlier datagram, and reading it has cleared it.
            Err(error) if error.kind() == ErrorKind::OutOfMemory => time::sleep(PAUSE).await,
            _ => tokio::task::coop::consume_budget().await,
        }
    }
}

/// Each side may close its half alone. A reset on one is passed on to the other.
async fn relay(mut near: TcpStream, mut far: TcpStream) {
    for stream in [&near, &far] {
        let _ = stream.set_nodelay(true).and_then(|()| SockRef::from(stream).set_tcp_keepalive(&KEEPALIVE));
    }
    if io::copy_bidirectional_with_sizes(&mut near, &mut far, BUFFER, BUFFER).await.is_err() {
        reset(&near);
        reset(&far);
    }
}

/// It takes effect when the stream is dropped.
fn reset(stream: &TcpStream) {
    let _ = SockRef::from(stream).set_linger(Some(Duration::ZERO));
}
