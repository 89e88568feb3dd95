//! Logs, commands, forwarded ports and the proxy. The lab's suite tries the same with kubectl.

use futures::{SinkExt, StreamExt};
use http::Request;
use serde_json::{Value as Json, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

use crate::machine::{PODS, Rig, echo, listen};

const V4: &str = "v4.channel.k8s.io";
const V5: &str = "v5.channel.k8s.io";

#[tokio::test(start_paused = true)]
async fn a_log_is_that_of_the_run_which_the_status_names() {
    let rig = Rig::start().await;
    let container = |name: &str, image: &str| json!({"name": name, "image": image});
    let (init, containers) = ([container("i", "web")], [container("a", "web"), container("b", "crashes")]);
    rig.pod("many", json!({"nodeName": "real", "initContainers": init, "containers": containers})).await;
    rig.pod("stuck", json!({"nodeName": "real", "initContainers": [containers[1]], "containers": init})).await;
    let probe = json!({"tcpSocket": {"port": 1}, "initialDelaySeconds": 10, "failureThreshold": 1});
    let hung = json!({"name": "a", "image": "hangs", "livenessProbe": probe});
    rig.pod("restarted", json!({"nodeName": "real", "terminationGracePeriodSeconds": 1, "containers": [hung]})).await;
    rig.pod("simulated", json!({"nodeName": "other", "containers": init})).await;
    rig.pod("unplaced", json!({"nodeSelector": {"a": "b"}, "containers": init})).await;
    tokio::time::sleep(std::time::Duration::from_secs(15)).await;
    let pod = rig.send(Request::get(format!("{PODS}/many")), Json::Null).await.1;
    let crashed = &pod["status"]["containerStatuses"][1];
    assert_eq!(crashed["state"]["waiting"]["reason"], "CrashLoopBackOff");
    let last = format!("run 2.{}:", crashed["restartCount"]);
    for (path, code, says) in [
        ("web/log?timestamps=true&tailLines=3", 200, "run 0.0: true None Some(3)\n"),
        ("web/log?sinceSeconds=15", 200, "run 0.0: false Some(2027-01-15T08:00:00Z)"),
        ("web/log?sinceTime=2020-01-02T03:04:05Z", 200, "run 0.0: false Some(2020-01-02T03:04:05Z)"),
        ("web/log?previous=true", 400, r#"previous terminated container "main" in pod "web" not found"#),
        ("web/log?tailLines=-1", 422, r#"PodLogOptions "web" is invalid: tailLines: Invalid value: -1: must be"#),
        ("web/log?sinceSeconds=1&sinceTime=2020-01-02T03:04:05Z", 422, "PodLogOptions"),
        ("many/log", 400, "a container name must be specified for pod many, choose one of: [i a b]"),
        ("many/log?container=z", 400, "container z is not valid for pod many"),
        ("many/log?container=i", 200, "run 0.0:"),
        ("many/log?container=b", 200, &last),
        ("many/log?container=b&previous=true", 200, &last),
        ("restarted/log", 200, "run 0.1:"),
        ("restarted/log?previous=true", 200, "run 0.0:"),
        ("stuck/log", 400, r#"container "i" in pod "stuck" is waiting to start: PodInitializing"#),
        ("unplaced/log", 204, ""),
        ("unplaced/exec", 400, "pod unplaced does not have a host assigned"),
        ("simulated/exec", 501, "skeg's local cluster does not serve `exec` on a simulated node"),
        ("web/exec?command=true&stdout=true", 400, "Upgrade request required"),
        ("absent/log", 404, r#"pods "absent" not found"#),
    ] {
        let (found, reply) = rig.send(Request::get(format!("{PODS}/{path}")), Json::Null).await;
        let text = reply.as_str().or(reply["message"].as_str()).unwrap();
        assert!(found == code && text.starts_with(says), "{path}: {found} {text}");
    }
    for (path, text) in [("web/log?follow=true&limitBytes=5", "run 0"), ("simulated/log", "")] {
        assert_eq!(rig.send(Request::get(format!("{PODS}/{path}")), Json::Null).await, (200, json!(text)));
    }
}

#[tokio::test]
async fn a_command_gets_all_its_input_and_gives_all_its_output_before_its_status() {
    let rig = Rig::start().await;
    let query = "exec?stdin=1&stdout=1&stderr=1&command=sh&command=-c&command=cat;+echo+done+%3E%262;+exit+7";
    let (mut sink, messages) = open(&rig, query, V5, None).await.unwrap().split();
    let input: Vec<_> = std::iter::repeat_with(|| fastrand::u8(..)).take(3 << 20).collect();
    let sending = async {
        for piece in input.chunks(100_000) {
            sink.send(Message::binary([&[0], piece].concat())).await.unwrap();
        }
        sink.send(Message::binary(vec![255, 0])).await.unwrap();
    };
    let ((), [_, output, errors, status]) = tokio::join!(sending, gather(messages));
    assert!(output == input);
    assert_eq!(errors, b"done\n");
    let status: Json = serde_json::from_slice(&status).unwrap();
    assert_eq!(status["details"]["causes"], json!([{"reason": "ExitCode", "message": "7"}]));
}

#[tokio::test]
async fn a_terminal_is_resized_and_a_command_that_cannot_start_says_why() {
    let rig = Rig::start().await;
    let mut socket = open(&rig, "exec?tty=1&stdout=1&command=echo&command=hi", V4, None).await.unwrap();
    for half in ["\x04{\"Width\":80,", "\x04\"Height\":24}\n"] {
        socket.send(Message::text(half)).await.unwrap();
    }
    let [_, output, _, status] = gather(socket).await.map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output, "80x24 hi\n");
    assert!(status.contains(r#""status":"Success""#), "{status}");

    let [.., status] = gather(open(&rig, "exec?stdout=1&command=/absent", V4, None).await.unwrap()).await;
    assert!(String::from_utf8(status).unwrap().contains("error executing command in container: No such file"));
}

#[tokio::test]
async fn one_who_may_only_read_gets_no_stream() {
    let rig = Rig::start().await;
    let rbac = "/apis/rbac.authorization.k8s.io/v1";
    for (user, verbs) in [("reader", json!(["get"])), ("writer", json!(["get", "create"]))] {
        let (metadata, rules) =
            (json!({"name": user}), json!([{"apiGroups": [""], "resources": ["*"], "verbs": verbs}]));
        rig.create(&format!("{rbac}/clusterroles"), json!({"metadata": metadata, "rules": rules})).await;
        let (role, subject) = (json!({"kind": "ClusterRole", "name": user}), json!({"kind": "User", "name": user}));
        let binding = json!({"metadata": metadata, "roleRef": role, "subjects": [subject]});
        rig.create(&format!("{rbac}/clusterrolebindings"), binding).await;
    }
    for query in ["exec?stdout=1&command=true", "attach?stdout=1", &format!("portforward?ports={}", echo().await)] {
        let refused = open(&rig, query, V4, Some("reader")).await.unwrap_err();
        assert!(matches!(&refused, Error::Http(reply) if reply.status() == 403), "{query}: {refused}");
        open(&rig, query, V4, Some("writer")).await.unwrap();
    }
    let published = || Request::get("/skeg/published");
    assert_eq!(rig.send(published().header("impersonate-user", "writer"), Json::Null).await.0, 403);
    assert_eq!(rig.send(published(), Json::Null).await.1[0]["url"], "http://127.0.0.1:30080");
    assert!(rig.send(Request::get("/api/v1"), Json::Null).await.1.to_string().contains("pods/exec"));
}

#[tokio::test]
async fn each_forwarded_port_has_two_channels() {
    let rig = Rig::start().await;
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let ports = [echo().await, closed.local_addr().unwrap().port()];
    let mut socket = open(&rig, &format!("portforward?ports={},{}", ports[0], ports[1]), V4, None).await.unwrap();
    for message in [&b"\0hello"[..], &[255, 0]] {
        socket.send(Message::binary(message)).await.unwrap();
    }
    let channels = gather(socket).await;
    assert_eq!(channels.each_ref().map(|it| u16::from_le_bytes([it[0], it[1]])), [0, 0, 1, 1].map(|at| ports[at]));
    assert_eq!((&channels[0][2..], channels[1].len()), (&b"hello"[..], 2));
    assert!(String::from_utf8_lossy(&channels[3]).contains("error forwarding port"));
}

/// The frames come a byte at a time. kubectl's own header blocks, which use the dictionary, are tried in the lab's suite.
#[tokio::test]
async fn spdy_carries_a_command() {
    let rig = Rig::start().await;
    let mut socket = TcpStream::connect(rig.address).await.unwrap();
    socket.set_nodelay(true).unwrap();
    let headers = format!("Host: a\r\nConnection: Upgrade\r\nUpgrade: SPDY/3.1\r\nX-Stream-Protocol-Version: {V4}\r\n");
    let mut sent = format!("POST {PODS}/web/attach?stdin=1&stdout=1 HTTP/1.1\r\n{headers}\r\n").into_bytes();
    let number = |number: usize| u32::try_from(number).unwrap().to_be_bytes();
    let mut deflater = flate2::Compress::new(flate2::Compression::best(), true);
    for (stream, role) in [(1, "error"), (3, "stdin"), (5, "stdout")] {
        let block = [&number(1)[..], &number(10), b"streamtype", &number(role.len()), role.as_bytes()].concat();
        let mut body = Vec::with_capacity(256);
        body.extend(number(stream).into_iter().chain([0; 6]));
        deflater.compress_vec(&block, &mut body, flate2::FlushCompress::Sync).unwrap();
        sent.extend([&[0x80, 3, 0, 1][..], &number(body.len()), &body].concat());
    }
    sent.extend([&number(3)[..], &[1, 0, 0, 5], b"quiet"].concat());
    for byte in sent {
        socket.write_all(&[byte]).await.unwrap();
        tokio::task::yield_now().await;
    }
    let mut received = Vec::new();
    socket.read_to_end(&mut received).await.unwrap();
    let at = |part: &[u8]| received.windows(part.len()).position(|window| window == part).unwrap();
    assert!(received.starts_with(b"HTTP/1.1 101"));
    assert!(at(&[&number(5)[..], &number(5), b"QUIET"].concat()) < at(br#""status":"Success""#));
    assert!(received.ends_with(&[0, 0, 0, 1, 1, 0, 0, 0]));
}

#[tokio::test]
async fn the_proxy_passes_on_no_credentials() {
    let rig = Rig::start().await;
    let (listener, address) = listen().await;
    tokio::spawn(async move {
        while let Ok((mut socket, _)) = listener.accept().await {
            let mut head = Vec::new();
            while !head.ends_with(b"\r\n\r\n") {
                head.push(socket.read_u8().await.unwrap());
            }
            socket.write_all(&[b"HTTP/1.1 418 Teapot\r\nConnection: close\r\n\r\n", &head[..]].concat()).await.unwrap();
        }
    });
    let spec = json!({"nodeName": "real", "containers": [{"name": "a", "image": "web"}]});
    rig.create(PODS, json!({"metadata": {"name": "shop", "labels": {"a": "b"}}, "spec": spec})).await;
    let spec = json!({"selector": {"a": "b"}, "ports": [{"name": "http", "port": 80, "targetPort": address.port()}]});
    rig.create("/api/v1/namespaces/default/services", json!({"metadata": {"name": "shop"}, "spec": spec})).await;
    for target in [&format!("pods/shop:{}", address.port()), "services/shop:http", "services/http:shop:80"] {
        let request = Request::get(format!("/api/v1/namespaces/default/{target}/proxy/a%2Fb/c/?d=e")).header("f", "g");
        let request = request.header("impersonate-user", "admin").header("impersonate-group", "system:masters");
        let (code, head) = rig.send(request, Json::Null).await;
        let lines: Vec<_> = head.as_str().unwrap().lines().filter(|line| !line.starts_with("host")).collect();
        assert_eq!((code, lines), (418, vec!["GET /a%2Fb/c/?d=e HTTP/1.1", "f: g", ""]));
    }
}

async fn open(rig: &Rig, query: &str, protocol: &str, user: Option<&str>) -> Result<WebSocketStream<TcpStream>, Error> {
    let url = format!("ws://{}{PODS}/web/{query}", rig.address).parse().unwrap();
    let request = ClientRequestBuilder::new(url).with_sub_protocol(protocol);
    let request = user.into_iter().fold(request, |request, user| request.with_header("impersonate-user", user));
    Ok(client_async(request, TcpStream::connect(rig.address).await.unwrap()).await?.0)
}

/// What the first four channels carry until the server closes the connection.
async fn gather(mut messages: impl StreamExt<Item = Result<Message, Error>> + Unpin) -> [Vec<u8>; 4] {
    let mut channels = <[Vec<u8>; 4]>::default();
    while let Message::Binary(message) = messages.next().await.unwrap().unwrap() {
        let is_status_sent = channels[3].ends_with(b"}");
        assert!(!is_status_sent, "something came after the status");
        channels[usize::from(message[0])].extend(&message[1..]);
    }
    channels
}
