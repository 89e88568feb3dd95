//! The local cluster. Each test has one of its own, which ends with the test.

mod durability;
#[cfg(target_os = "linux")]
mod images;
mod life_cycle;
mod watching;

use std::path::PathBuf;
use std::time::Duration;

use kube::config::{KubeConfigOptions, Kubeconfig};
use rustix::process::{Pid, Signal};
use serde_json::{Value, json};

use crate::harness::{Run, Sandbox};

const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";

struct Local(Sandbox);

#[derive(Clone)]
struct Client(kube::Client);

impl Local {
    fn new(files: &[(&str, &str)]) -> Self {
        Self(Sandbox::new(files))
    }

    fn started(files: &[(&str, &str)]) -> Self {
        let local = Self::new(files);
        local.succeed("local start --simulate");
        local
    }

    fn succeed(&self, arguments: &str) -> Run {
        let run = self.0.run(arguments);
        assert_eq!(run.status, 0, "{arguments}\n{run}");
        run
    }

    /// Runs each command, and hides what differs from run to run.
    fn transcript(&self, commands: &[&str]) -> String {
        let run = |command: &&str| {
            let mut run = self.0.run(command);
            // What this machine lacks comes last.
            run.stderr.truncate(run.stderr.find("warning[local/machine]").unwrap_or(usize::MAX));
            format!("$ skeg {command}\n{run}")
        };
        let runs: Vec<_> = commands.iter().map(run).collect();
        let text = runs.concat().replace(self.0.path().to_str().unwrap(), "~");
        let mut parts = text.split("127.0.0.1:");
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |text, part| text + "127.0.0.1:PORT" + part.trim_start_matches(|c: char| c.is_ascii_digit()))
    }

    fn status(&self) -> Value {
        self.0.run("local status --format json").json()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(".skeg/local-cluster").join(name)
    }

    fn pid(&self) -> Pid {
        Pid::from_raw(self.status()["pid"].as_i64().unwrap().try_into().unwrap()).unwrap()
    }

    /// As `kill -9` does, and then waits for the process to be gone.
    fn kill(&self, pid: Pid) {
        rustix::process::kill_process(pid, Signal::KILL).unwrap();
        self.succeed("local stop");
    }

    async fn client(&self) -> Client {
        let kubeconfig = Kubeconfig::read_from(self.succeed("local kubeconfig").stdout.trim_end()).unwrap();
        let mut config = kube::Config::from_custom_kubeconfig(kubeconfig, &KubeConfigOptions::default()).await.unwrap();
        (config.proxy_url, config.default_retry) = (None, false);
        Client(config.try_into().unwrap())
    }
}

impl Drop for Local {
    fn drop(&mut self) {
        self.0.run("local stop");
    }
}

impl Client {
    /// The object or `Status` of the reply. None if there was no reply.
    async fn send(&self, method: &str, path: &str, body: &Value) -> Option<Value> {
        let request = http::Request::builder().method(method).uri(path).header("content-type", "application/json");
        let body = if body.is_null() { Vec::new() } else { body.to_string().into_bytes() };
        let response = self.0.send(request.body(body.into()).unwrap()).await.ok()?;
        Some(serde_json::from_slice(&response.into_body().collect_bytes().await.ok()?).unwrap())
    }

    async fn get(&self, path: &str) -> Value {
        self.send("GET", path, &Value::Null).await.unwrap()
    }

    async fn create(&self, path: &str, object: &Value) -> Value {
        let reply = self.send("POST", path, object).await.unwrap();
        assert_eq!(reply["kind"], object["kind"], "{reply}");
        reply
    }

    async fn until(&self, path: &str, holds: impl Fn(&Value) -> bool) -> Value {
        for _ in 0..3000 {
            let reply = self.get(path).await;
            if holds(&reply) {
                return reply;
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        panic!("it stayed as {}", self.get(path).await);
    }
}

fn config_map(name: &str, text: &str) -> Value {
    json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": {"text": text}})
}

fn version(object: &Value) -> u64 {
    object["metadata"]["resourceVersion"].as_str().unwrap().parse().unwrap()
}

fn items(list: &Value) -> &[Value] {
    list["items"].as_array().unwrap_or_else(|| panic!("{list}"))
}
