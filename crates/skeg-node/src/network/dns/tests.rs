use hickory_proto::rr::{Name, Record, RecordType};

use super::*;
use crate::network::fixtures::{Objects, service, slice};

/// A type and a name, in which `~` is `.shop.svc.cluster.local`; and then the reply.
const CASES: &str = "
A web~ => NoError: 10.96.1.1
A WeB.Shop.SVC.Cluster.LOCAL => NoError: 10.96.1.1
AAAA web~ => NoError
A absent~ => NXDomain
A web.other.svc.cluster.local => NXDomain
A web.svc.cluster.local => NXDomain
A example.com~ => NXDomain
A shop.svc.cluster.local => NoError
A cluster.local => NoError
A 10-244-0-2.web~ => NoError: 10.244.0.2
SRV _http._tcp.web~ => NoError: 0 100 80 web~.; 10.96.1.1
SRV web~ => NoError: 0 50 53 web~., 0 50 80 web~.; 10.96.1.1
A _http._tcp.web~ => NoError
SRV _http._udp.web~ => NXDomain
A db~ => NoError: 10.244.0.2, 10.244.0.3
A db-0.db~ => NoError: 10.244.0.2
AAAA db-0.db~ => NoError
A 10-244-0-3.db~ => NoError: 10.244.0.3
A db-2.db~ => NXDomain
SRV _sql._tcp.db~ => NoError: 0 50 5432 10-244-0-3.db~., 0 50 5432 db-0.db~.; 10.244.0.3, 10.244.0.2
A empty~ => NXDomain
A inward~ => NoError: web~., 10.96.1.1
CNAME outward~ => NoError: db.example.
A outward~ => follow db.example.
A literal~ => NoError: 192.0.2.1
A circle~ => ServFail
A 10-244-7-8.shop.pod.cluster.local => NoError: 10.244.7.8
A 10-244-7-800.shop.pod.cluster.local => NXDomain
PTR 1.1.96.10.in-addr.arpa => NoError: web~.
PTR 2.0.244.10.in-addr.arpa => NoError: db-0.db~.
PTR 3.0.244.10.in-addr.arpa => NoError: 10-244-0-3.db~.
PTR 4.0.244.10.in-addr.arpa => NXDomain
PTR 1.2.0.192.in-addr.arpa => forward
TXT dns-version.cluster.local => NoError: 1.1.0
A example.com => forward
A notcluster.local => forward";

fn model() -> Model {
    let alias = |name, target: &str| service(name, &format!("type: ExternalName, externalName: {target}"));
    let members =
        ["10.244.0.2, hostname: db-0", "10.244.0.3", "10.244.0.4, hostname: db-2, conditions: {ready: false}"];
    let many: Vec<_> = (0..200).map(|number| format!("10.244.9.{number}")).collect();
    let ports = "[{name: http, protocol: TCP, port: 80}, {name: dns, protocol: UDP, port: 53}]";
    let all = [
        service("web", &format!("clusterIP: 10.96.1.1, ports: {ports}")),
        slice("web", "", &["10.244.0.2"]),
        service("db", "clusterIP: None"),
        slice("db", "{name: sql, protocol: TCP, port: 5432}", &members),
        service("empty", "clusterIP: None"),
        service("many", "clusterIP: None"),
        slice("many", "{name: sql, protocol: TCP, port: 5432}", &many),
        alias("inward", "web.shop.svc.cluster.local"),
        alias("outward", "db.example."),
        alias("literal", "192.0.2.1"),
        alias("circle", "circle.shop.svc.cluster.local"),
    ];
    let (mut model, mut objects) = (Model::default(), Objects::new());
    model.reset(all.iter().map(|it| objects.entry(it)).collect());
    model
}

fn request(question: &str, id: u16) -> Message {
    let (kind, name) = question.split_once(' ').unwrap();
    let name = Name::from_ascii(name.replace('~', ".shop.svc.cluster.local") + ".").unwrap();
    let mut request = Message::new(id, MessageType::Query, OpCode::Query);
    request.add_query(Query::query(name, kind.parse().unwrap()));
    request
}

fn reply(model: &Model, request: &Message) -> Message {
    let Local::Reply(reply) = consult(model, request) else { panic!("it is not answered locally") };
    reply
}

#[test]
fn names_are_answered_from_the_objects() {
    let model = model();
    let list = |before: &str, records: &[Record]| {
        let data: Vec<_> = records.iter().map(|it| it.data.to_string()).collect();
        if data.is_empty() { String::new() } else { before.to_owned() + &data.join(", ") }
    };
    for (question, expected) in CASES.lines().filter_map(|line| line.split_once(" => ")) {
        let request = request(question, 0);
        let found = match consult(&model, &request) {
            Local::Forward(_) => "forward".into(),
            Local::Follow(_, query) => format!("follow {}", query.name),
            Local::Reply(reply) => {
                let code = reply.metadata.response_code;
                let is_negative = reply.answers.is_empty() && code != ResponseCode::ServFail;
                assert_eq!(reply.authorities.iter().any(|it| it.record_type() == RecordType::SOA), is_negative);
                assert!(reply.answers.iter().take(1).all(|it| it.name.eq_case(&request.queries[0].name)), "{question}");
                format!("{code:?}{}{}", list(": ", &reply.answers), list("; ", &reply.additionals))
            }
        };
        assert_eq!(found.replace(".shop.svc.cluster.local", "~"), expected, "{question}");
    }
}

#[test]
fn the_first_address_varies() {
    let first = |id| reply(&model(), &request("A db~", id)).answers[0].data.to_string();
    assert_ne!(first(6), first(7));
}

#[test]
fn a_long_reply_is_cut_to_fit() {
    let model = model();
    for question in ["A many~", "SRV many~"] {
        for room in [512, 1232, 3000, u16::MAX] {
            let bytes = encode(reply(&model, &request(question, 0)), room).unwrap();
            let reply = Message::from_vec(&bytes).unwrap();
            assert!(bytes.len() <= room.into() && !reply.answers.is_empty());
            assert_eq!(reply.metadata.truncation, room != u16::MAX);
            assert_eq!(reply.answers.len() == 200, room == u16::MAX);
        }
    }
}

#[test]
fn any_request_that_parses_gets_a_reply_that_does() {
    let (model, mut random) = (model(), fastrand::Rng::with_seed(1));
    for (question, _) in CASES.lines().filter_map(|line| line.split_once(" => ")).cycle().take(5000) {
        let mut bytes = request(question, 0).to_vec().unwrap();
        let at = random.usize(..bytes.len());
        bytes[at] = random.u8(..);
        let Ok(request) = Message::from_vec(&bytes) else { continue };
        let (Local::Reply(reply) | Local::Follow(reply, _) | Local::Forward(reply)) = consult(&model, &request);
        assert_eq!(Message::from_vec(&encode(reply, 512).unwrap()).unwrap().metadata.id, request.metadata.id);
    }
}
