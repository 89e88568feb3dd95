//! The real binary at both ends: `skeg serve`, and the commands that talk to it.

mod batches;
mod connection;
mod orders;
mod runs;

use std::io::{BufRead, BufReader, Read};
use std::ops::Deref;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::harness::{Run, Sandbox};

const UP: &str = "up app.yaml --release shop --yes";

/// A simulated cluster, and a solo server for it. Both end with the test.
struct Served {
    sandbox: Sandbox,
    /// The arguments that name the cluster.
    cluster: &'static str,
    server: Option<Child>,
    url: String,
}

impl Served {
    /// Some images crash or never turn ready on this one.
    fn new() -> Self {
        let sandbox = Sandbox::new(&[]);
        crate::backing::kubeconfig(&sandbox);
        let served = Self::on(sandbox, "--context lab --kubeconfig kubeconfig");
        served.write("home.yaml", "{apiVersion: v1, kind: Namespace, metadata: {name: default}}");
        assert_eq!(served.direct("up home.yaml --yes").status, 0);
        served
    }

    fn local() -> Self {
        let sandbox = Sandbox::new(&[]);
        assert_eq!(sandbox.run("local start --simulate").status, 0);
        Self::on(sandbox, "")
    }

    fn on(sandbox: Sandbox, cluster: &'static str) -> Self {
        let mut served = Self { sandbox, cluster, server: None, url: "http://127.0.0.1:0".to_owned() };
        served.start();
        served
    }

    /// On the port that it had before, if it had one.
    fn start(&mut self) {
        let port = self.url.rsplit(':').next().unwrap();
        let mut command = self.command(&format!("serve --port {port} --metrics-port 0 {}", self.cluster));
        let server = self.server.insert(command.stderr(Stdio::piped()).spawn().unwrap());
        let mut log = BufReader::new(server.stderr.take().unwrap()).lines().map_while(Result::ok);
        let first = log.next().unwrap();
        let listening: Value = serde_json::from_str(&first).unwrap_or_else(|_| panic!("{first}"));
        listening["url"].as_str().unwrap().clone_into(&mut self.url);
        std::thread::spawn(move || log.count());
    }

    fn kill(&mut self) {
        if let Some(mut server) = self.server.take() {
            _ = server.kill();
            _ = server.wait();
        }
    }

    fn direct(&self, arguments: &str) -> Run {
        self.run(&format!("{arguments} {}", self.cluster))
    }

    fn remote(&self, arguments: &str) -> Run {
        self.run(&format!("{arguments} --server {}", self.url))
    }

    #[track_caller]
    fn exits(&self, status: i32, arguments: &str) -> Run {
        let run = self.remote(arguments);
        assert_eq!(run.status, status, "{arguments}\n{run}");
        run
    }

    /// Returns once the command has printed `phrase`, with a way to wait for its end.
    fn until(&self, arguments: &str, phrase: &str) -> (u32, impl FnOnce() -> Run + use<>) {
        let mut command = self.command(&format!("{arguments} --server {}", self.url));
        let mut client = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let (mut reader, mut stderr) = (BufReader::new(client.stderr.take().unwrap()), String::new());
        while !stderr.contains(phrase) {
            assert!(reader.read_line(&mut stderr).unwrap() > 0, "no `{phrase}` in {stderr}");
        }
        (client.id(), move || {
            reader.read_to_string(&mut stderr).unwrap();
            Run { status: client.wait().unwrap().code().unwrap(), stdout: String::new(), stderr }
        })
    }

    /// The newest first.
    fn tasks(&self) -> Vec<Value> {
        self.exits(0, "tasks --limit 100 -o json").stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect()
    }

    /// The body of the answer, as any other program would ask for it.
    fn http(&self, method: &str, path: &str, body: &Value) -> String {
        let token = std::fs::read_to_string(self.path().join(".skeg/orchestrator/token")).unwrap();
        let request = http::Request::builder().method(method).uri(path).header("content-type", "application/json");
        let request = request.header("authorization", format!("Bearer {}", token.trim()));
        let request = request.body(if body.is_null() { Vec::new() } else { body.to_string().into_bytes() }.into());
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let client = kube::Client::try_from(kube::Config::new(self.url.parse().unwrap())).unwrap();
            let body = client.send(request.unwrap()).await.unwrap().into_body();
            String::from_utf8(body.collect_bytes().await.unwrap().into()).unwrap()
        })
    }

    /// The whole stream, which ends with the task.
    fn events(&self, task: &Value) -> String {
        self.http("GET", &format!("/tasks/{}/events", task["id"].as_str().unwrap()), &Value::Null)
    }
}

impl Deref for Served {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.kill();
        if self.cluster.is_empty() {
            self.run("local stop");
        }
    }
}
