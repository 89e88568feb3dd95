//! The real kubectl's streams, over each of its protocols. The containers are child processes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Command, Stdio};

use crate::machine::{Rig, echo};

const SCRIPT: &str = r#"
set -eu
k() { timeout 60 kubectl --server "$SERVER" "$@"; }
k exec web -- sh -c 'echo out; echo err >&2; exit 3' 2>errors || echo "code $?"
cat errors
echo quiet | k attach -q -i web
head -c 40000000 /dev/urandom >large
k cp large "web:$PWD/there"
k cp "web:$PWD/there" back >/dev/null 2>&1
cmp large back
# It does not read its input.
k exec -i web -- echo early <large
script -qec "stty cols 99 rows 33; timeout 60 kubectl --server $SERVER exec -it web -- echo terminal" /dev/null </dev/null | tr -d '\r'
k logs -f web --tail 2 --limit-bytes 27
"#;
const PRINTED: &str = "out\ncode 3\nerr\ncommand terminated with exit code 3\nQUIET\nearly\n99x33 terminal\n\
    run 0.0: false None Some(2)";

#[test]
fn kubectl_runs_commands_and_copies_files() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let server = format!("http://{}", runtime.block_on(Rig::start()).address);
    for has_web_sockets in ["true", "false"] {
        let folder = tempfile::tempdir().unwrap();
        let mut shell = Command::new("bash");
        shell.args(["-c", SCRIPT]).current_dir(&folder).env("HOME", folder.path()).env_remove("KUBECONFIG");
        let ran =
            shell.env("SERVER", &server).env("KUBECTL_REMOTE_COMMAND_WEBSOCKETS", has_web_sockets).output().unwrap();
        let [printed, errors] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        assert_eq!(printed, PRINTED, "WebSockets: {has_web_sockets}\n{errors}");
    }
}

#[test]
fn kubectl_forwards_several_connections_at_once() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let (server, port) = (format!("http://{}", runtime.block_on(Rig::start()).address), runtime.block_on(echo()));
    let data: Vec<_> = std::iter::repeat_with(|| fastrand::u8(..)).take(8 << 20).collect();
    for has_web_sockets in ["true", "false"] {
        let folder = tempfile::tempdir().unwrap();
        let mut kubectl = Command::new("kubectl");
        kubectl.args(["--server", &server, "port-forward", "--address=127.0.0.1", "web", &format!(":{port}")]);
        kubectl.env("HOME", folder.path()).env_remove("KUBECONFIG").stdout(Stdio::piped());
        let mut kubectl = kubectl.env("KUBECTL_PORT_FORWARD_WEBSOCKETS", has_web_sockets).spawn().unwrap();
        let mut lines = BufReader::new(kubectl.stdout.take().unwrap()).lines();
        let first = lines.next().unwrap().unwrap();
        let round_trip = || {
            let socket = TcpStream::connect(first.split(' ').nth(2).unwrap())?;
            let mut back = Vec::new();
            std::thread::scope(|scope| {
                scope.spawn(|| (&socket).write_all(&data).and_then(|()| socket.shutdown(Shutdown::Write)));
                (&socket).read_to_end(&mut back)
            })?;
            std::io::Result::Ok(back == data)
        };
        let outcomes =
            std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(round_trip)).map(|it| it.join().unwrap()));
        let later = round_trip();
        kubectl.kill().and_then(|()| kubectl.wait()).unwrap();
        assert!(outcomes.into_iter().chain([later]).all(Result::unwrap), "WebSockets: {has_web_sockets}");
    }
}
