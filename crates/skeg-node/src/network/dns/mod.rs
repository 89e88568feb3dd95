//! The cluster's DNS server.

#[cfg(test)]
mod tests;
mod upstream;
mod zone;

use std::io;
use std::net::SocketAddrV4;
use std::sync::Arc;
use std::time::Duration;

use hickory_proto::op::{Edns, Message, MessageType, Metadata, OpCode, Query, ResponseCode};
use socket2::{Socket, Type};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, UdpSocket};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::exposure::Protocol;
use super::kernel::namespace::bound;
use super::model::Model;
use super::proxy::{accept, receive};
use super::{DNS_ADDRESS, Shared, lock};

/// Of queries that wait on the host's resolvers, and of connections.
const MOST_AT_ONCE: usize = 1000;
const IDLE: Duration = Duration::from_secs(10);
/// It fits a packet on any link.
const OUR_PAYLOAD: u16 = 1232;

pub(super) struct Server {
    datagrams: Socket,
    listener: Socket,
}

struct Resolver {
    shared: Arc<Shared>,
    forwarding: Semaphore,
}

/// What the cluster's own objects make of a request.
enum Local {
    Reply(Message),
    /// The reply ends in an alias for a name outside.
    Follow(Message, Query),
    /// The reply is for when nobody else has one.
    Forward(Message),
}

impl Server {
    /// In the namespace of this thread.
    pub(super) fn bind() -> io::Result<Self> {
        let address = SocketAddrV4::new(DNS_ADDRESS, 53);
        let datagrams = bound(Type::DGRAM, address)?;
        datagrams.set_recv_buffer_size(1 << 20)?;
        Ok(Self { datagrams, listener: bound(Type::STREAM, address)? })
    }

    pub(super) async fn serve(self, shared: Arc<Shared>) -> io::Result<()> {
        let resolver = Arc::new(Resolver { shared, forwarding: Semaphore::new(MOST_AT_ONCE) });
        tokio::select! {
            outcome = resolver.serve_datagrams(UdpSocket::from_std(self.datagrams.into())?) => outcome,
            outcome = resolver.serve_connections(TcpListener::from_std(self.listener.into())?) => outcome,
        }
    }
}

impl Resolver {
    async fn serve_datagrams(self: &Arc<Self>, socket: UdpSocket) -> io::Result<()> {
        let socket = Arc::new(socket);
        loop {
            let (request, peer) = receive(&socket).await?;
            let (this, socket) = (self.clone(), socket.clone());
            tokio::spawn(async move { socket.send_to(&this.respond(&request, Protocol::Udp).await?, peer).await.ok() });
        }
    }

    async fn serve_connections(self: &Arc<Self>, listener: TcpListener) -> io::Result<()> {
        let room = Arc::new(Semaphore::new(MOST_AT_ONCE));
        loop {
            let (mut stream, _) = accept(&listener).await;
            let Ok(place) = room.clone().try_acquire_owned() else { continue };
            let this = self.clone();
            tokio::spawn(async move {
                while let Ok(Ok(())) = timeout(IDLE, this.serve_request(&mut stream)).await {}
                drop(place);
            });
        }
    }

    async fn serve_request(&self, stream: &mut TcpStream) -> io::Result<()> {
        let reply = self.respond(&read_message(stream).await?, Protocol::Tcp).await;
        write_message(stream, &reply.ok_or(io::ErrorKind::InvalidData)?).await
    }

    /// What is not a query gets no answer.
    async fn respond(&self, bytes: &[u8], protocol: Protocol) -> Option<Vec<u8>> {
        let request = Message::from_vec(bytes).ok().filter(|it| it.metadata.message_type == MessageType::Query)?;
        let local = consult(&lock(&self.shared.model), &request);
        let is_offline = self.shared.options.is_offline;
        let reply = match local {
            Local::Reply(reply) => reply,
            // Some resolvers would wait out their timeout after any other code.
            Local::Follow(reply, _) | Local::Forward(reply) if is_offline => with_code(reply, ResponseCode::NXDomain),
            Local::Follow(mut reply, query) => match self.follow(query).await {
                Some(outside) => {
                    reply.answers.extend(outside.answers);
                    with_code(reply, outside.metadata.response_code)
                }
                None => with_code(reply, ResponseCode::ServFail),
            },
            Local::Forward(reply) => match self.forward(bytes, protocol).await {
                Some(reply) => return Some(reply),
                None => with_code(reply, ResponseCode::ServFail),
            },
        };
        encode(reply, if protocol == Protocol::Udp { request.max_payload() } else { u16::MAX })
    }

    async fn follow(&self, query: Query) -> Option<Message> {
        let mut request = Message::query();
        request.metadata.recursion_desired = true;
        let request = request.add_query(query).to_vec().ok()?;
        let reply = Message::from_vec(&self.forward(&request, Protocol::Udp).await?).ok();
        match reply.filter(|it| !it.metadata.truncation) {
            None => Message::from_vec(&self.forward(&request, Protocol::Tcp).await?).ok(),
            whole => whole,
        }
    }

    async fn forward(&self, request: &[u8], protocol: Protocol) -> Option<Vec<u8>> {
        let _place = self.forwarding.try_acquire().ok()?;
        upstream::ask(request, protocol).await
    }
}

fn consult(model: &Model, request: &Message) -> Local {
    let mut reply = Message::response(request.metadata.id, request.metadata.op_code);
    reply.metadata = Metadata::response_from_request(&request.metadata);
    reply.metadata.recursion_available = true;
    reply.queries.clone_from(&request.queries);
    if request.edns.is_some() {
        reply.edns.insert(Edns::new()).set_max_payload(OUR_PAYLOAD);
    }
    match (request.metadata.op_code, &request.queries[..]) {
        (OpCode::Query, [query]) => zone::answer(model, query, reply),
        (OpCode::Query, _) => Local::Reply(with_code(reply, ResponseCode::FormErr)),
        _ => Local::Reply(with_code(reply, ResponseCode::NotImp)),
    }
}

fn with_code(mut reply: Message, code: ResponseCode) -> Message {
    reply.metadata.response_code = code;
    reply
}

/// One that is too long loses its extras and then answers, but keeps some for clients that never turn to TCP.
fn encode(mut reply: Message, room: u16) -> Option<Vec<u8>> {
    loop {
        let bytes = reply.to_vec().ok()?;
        if bytes.len() <= room.into() {
            return Some(bytes);
        }
        if !reply.additionals.is_empty() {
            reply.additionals.clear();
        } else if reply.answers.is_empty() {
            return reply.truncate().to_vec().ok();
        } else {
            reply.metadata.truncation = true;
            reply.answers.truncate(reply.answers.len() * usize::from(room) / bytes.len());
        }
    }
}

async fn read_message(stream: &mut TcpStream) -> io::Result<Vec<u8>> {
    let mut message = vec![0; stream.read_u16().await?.into()];
    stream.read_exact(&mut message).await?;
    Ok(message)
}

async fn write_message(stream: &mut TcpStream, message: &[u8]) -> io::Result<()> {
    let length = u16::try_from(message.len()).map_err(io::Error::other)?;
    stream.set_nodelay(true)?;
    stream.write_all(&[&length.to_be_bytes(), message].concat()).await
}
