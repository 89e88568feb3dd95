//! The real kubectl's streams, over each of its protocols. The containers are child processes.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::machine::{Rig, echo};

/// Each command, and what it prints on both streams.
const STEPS: [(&str, &str); 7] = [
    (
        "kubectl exec web -- sh -c 'echo out; echo err >&2; exit 3' 2>errors; echo code $?; cat errors",
        "out\ncode 3\nerr\ncommand terminated with exit code 3\n",
    ),
    ("echo quiet | kubectl attach -q -i web", "QUIET\n"),
    ("head -c 40000000 /dev/urandom >large && kubectl cp large web:$PWD/there", ""),
    ("kubectl cp web:$PWD/there back && cmp large back", "tar: Removing leading `/' from member names\n"),
    // It does not read its input, and kubectl may log that it could not send it all.
    ("kubectl exec -i web -- echo early <large 2>errors || { cat errors; exit 1; }", "early\n"),
    // At the end of its input `script` would type Ctrl-D. Under a `timeout` of its own, kubectl could be in the
    // terminal's background, where the kernel stops it.
    (
        "mkfifo keys && script -qec 'stty cols 99 rows 33; kubectl exec -it web -- echo terminal' /dev/null <>keys",
        "99x33 terminal\n",
    ),
    ("kubectl logs -f web --tail 2 --limit-bytes 27", "run 0.0: false None Some(2)"),
];

#[test]
fn kubectl_runs_commands_and_copies_files() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let server = runtime.block_on(Rig::start()).address;
    for has_web_sockets in ["true", "false"] {
        let home = Home::new(server);
        for (step, expected) in STEPS {
            let mut shell = home.command("timeout");
            shell.args(["--verbose", "--kill-after=5", "60", "bash", "-c", &format!("exec 2>&1; {step}")]);
            let ran = shell.env("KUBECTL_REMOTE_COMMAND_WEBSOCKETS", has_web_sockets).output().unwrap();
            let printed = String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()).replace('\r', "");
            assert_eq!((ran.status.code(), &*printed), (Some(0), expected), "WebSockets: {has_web_sockets}\n{step}");
        }
    }
}

#[test]
fn kubectl_forwards_several_connections_at_once() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let (home, port) = (Home::new(runtime.block_on(Rig::start()).address), runtime.block_on(echo()));
    let data: Vec<_> = std::iter::repeat_with(|| fastrand::u8(..)).take(8 << 20).collect();
    for has_web_sockets in ["true", "false"] {
        let mut kubectl = home.command("kubectl");
        kubectl.args(["port-forward", "--address=127.0.0.1", "web", &format!(":{port}")]).stdout(Stdio::piped());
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

/// A folder with a kubeconfig for the server.
struct Home(TempDir);

impl Home {
    fn new(server: SocketAddr) -> Self {
        let folder = TempDir::new().unwrap();
        let clusters = format!("clusters: [{{name: a, cluster: {{server: 'http://{server}'}}}}]");
        let contexts = "contexts: [{name: a, context: {cluster: a}}]\ncurrent-context: a";
        std::fs::write(folder.path().join("kubeconfig"), format!("{clusters}\n{contexts}")).unwrap();
        Self(folder)
    }

    /// With nothing of the user's environment but the path, so that it runs alike for everyone.
    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
        command.env("HOME", self.0.path()).env("KUBECONFIG", "kubeconfig");
        command
    }
}
