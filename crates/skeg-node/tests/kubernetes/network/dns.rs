use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream, UdpSocket};
use std::thread;

use hickory_proto::op::{Message, Query};
use hickory_proto::rr::rdata::A;
use hickory_proto::rr::{Name, RData, Record, RecordType};

use super::fixtures::{service, slice};
use super::host::{Cluster, Place, on_a_host};
use super::traffic::{connect, flow};

const SERVER: &str = "10.96.0.10:53";

fn query(name: &str) -> Vec<u8> {
    Message::query().add_query(Query::query(Name::from_ascii(name).unwrap(), RecordType::A)).to_vec().unwrap()
}

fn read(stream: &mut TcpStream) -> Vec<u8> {
    let mut length = [0; 2];
    stream.read_exact(&mut length).unwrap();
    let mut message = vec![0; u16::from_be_bytes(length).into()];
    stream.read_exact(&mut message).unwrap();
    message
}

fn write(stream: &mut TcpStream, message: &[u8]) {
    stream.write_all(&[&u16::try_from(message.len()).unwrap().to_be_bytes(), message].concat()).unwrap();
}

fn reply(socket: &UdpSocket) -> Message {
    let mut reply = [0; 512];
    let length = socket.recv(&mut reply).unwrap();
    Message::from_vec(&reply[..length]).unwrap()
}

/// Over UDP and then over TCP.
fn resolve(name: &str) -> [Message; 2] {
    let (socket, mut stream) = (flow(SERVER), connect(SERVER).unwrap());
    socket.send(b"no query").unwrap();
    socket.send(&query(name)).unwrap();
    write(&mut stream, &query(name));
    [reply(&socket), Message::from_vec(&read(&mut stream)).unwrap()]
}

fn show(reply: Message) -> String {
    let data = reply.answers.into_iter().map(|it| format!(" {}", it.data));
    [format!("{:?}", reply.metadata.response_code)].into_iter().chain(data).collect()
}

/// A stub on the host's loopback, for which every name has one address.
fn start_resolver() {
    let answer = |request: &[u8]| {
        let mut reply = Message::from_vec(request).unwrap().into_response();
        reply.add_answer(Record::from_rdata(reply.queries[0].name.clone(), 5, RData::A(A::new(192, 0, 2, 1))));
        reply.to_vec().unwrap()
    };
    let (socket, listener) = (UdpSocket::bind("127.0.0.53:53").unwrap(), TcpListener::bind("127.0.0.53:53").unwrap());
    thread::spawn(move || {
        let mut request = [0; 512];
        while let Ok((length, peer)) = socket.recv_from(&mut request) {
            socket.send_to(&answer(&request[..length]), peer).unwrap();
        }
    });
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let request = read(&mut stream);
            write(&mut stream, &answer(&request));
        }
    });
}

#[test]
fn pods_resolve_names_inside_and_outside() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        let many: Vec<_> = (1..=100).map(|number| format!("10.244.1.{number}")).collect();
        cluster.put(&[
            service("web", "clusterIP: 10.96.1.1"),
            service("alias", "type: ExternalName, externalName: db.example"),
            service("many", "clusterIP: None"),
            slice("many", "", &many),
        ]);
        let pod = cluster.plug("10.244.0.2");
        let ask = |name| pod.run(|| resolve(name).map(show));
        assert_eq!(ask("web.shop.svc.cluster.local."), ["NoError 10.96.1.1"; 2]);
        assert_eq!(ask("db.example."), ["ServFail"; 2]);
        start_resolver();
        assert_eq!(ask("db.example."), ["NoError 192.0.2.1"; 2]);
        assert_eq!(ask("db.example.cluster.local."), ["NXDomain"; 2]);
        assert_eq!(ask("alias.shop.svc.cluster.local."), ["NoError db.example. 192.0.2.1"; 2]);
        let [cut, whole] = pod.run(|| resolve("many.shop.svc.cluster.local."));
        assert!(cut.metadata.truncation && !cut.answers.is_empty() && !whole.metadata.truncation);
        assert_eq!(whole.answers.len(), 100);
    });
}

#[test]
fn no_query_leaves_a_cluster_that_is_offline() {
    on_a_host(|| {
        let cluster = Cluster::open(Place::new(), true);
        cluster.reset();
        start_resolver();
        assert_eq!(cluster.plug("10.244.0.2").run(|| resolve("db.example.").map(show)), ["NXDomain"; 2]);
    });
}

#[test]
fn a_new_daemon_answers_only_once_it_has_the_objects() {
    on_a_host(|| {
        let mut cluster = Cluster::start();
        cluster.put(&[service("web", "clusterIP: 10.96.1.1")]);
        let pod = cluster.plug("10.244.0.2");
        let (socket, cluster) = (pod.run(|| flow(SERVER)), cluster.restart(|| ()));
        socket.send(&query("web.shop.svc.cluster.local.")).unwrap();
        assert!(socket.peek(&mut [0]).is_err());
        cluster.reset();
        assert_eq!(show(reply(&socket)), "NoError 10.96.1.1");
    });
}
