//! A folder and a namespace for one test, and kubectl as the witness.

use std::ops::Deref;
use std::process::Command;

use kube::config::{KubeConfigOptions, Kubeconfig};

use crate::harness::{Run, Sandbox};

pub(crate) struct Lab {
    sandbox: Sandbox,
    pub namespace: String,
}

impl Lab {
    pub(crate) fn new(name: &str, files: &[(&str, &str)]) -> Self {
        let lab = Self { sandbox: Sandbox::new(files), namespace: format!("{name}-{}", std::process::id()) };
        lab.kubectl(&format!("create namespace {}", lab.namespace));
        lab
    }

    pub(crate) fn skeg(&self, arguments: &str) -> Run {
        Run::of(&mut self.skeg_command(arguments), "")
    }

    pub(crate) fn skeg_command(&self, arguments: &str) -> Command {
        let mut command = self.command(&format!("{arguments} --context lab -n {}", self.namespace));
        command.env("KUBECONFIG", std::env::join_paths(["override".into(), kubeconfig()]).unwrap());
        command
    }

    #[track_caller]
    pub(crate) fn succeeds(&self, arguments: &str) -> Run {
        let run = self.skeg(arguments);
        assert_eq!(run.status, 0, "{run}");
        run
    }

    /// Expects exit status 1, with each of `phrases` on standard error.
    #[track_caller]
    pub(crate) fn fails(&self, arguments: &str, phrases: &[&str]) -> Run {
        let run = self.skeg(arguments);
        assert_eq!(run.status, 1, "{run}");
        for phrase in phrases {
            assert!(run.stderr.contains(phrase), "no `{phrase}` in {run}");
        }
        run
    }

    #[track_caller]
    pub(crate) fn kubectl(&self, arguments: &str) -> String {
        let run = self.try_kubectl(arguments);
        assert_eq!(run.status, 0, "kubectl {arguments}: {run}");
        run.stdout
    }

    pub(crate) fn try_kubectl(&self, arguments: &str) -> Run {
        let mut command = Command::new("kubectl");
        command.env("KUBECONFIG", kubeconfig()).args(["--context", "lab", "-n", &self.namespace]);
        Run::of(command.args(arguments.split_whitespace()).current_dir(self.path()), "")
    }
}

impl Deref for Lab {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

/// A workload of one busybox container that runs `script`. `container` and `pod` are further entries of flow maps,
/// each on a line of its own.
pub(crate) fn workload(kind: &str, name: &str, script: &str, container: &str, pod: &str) -> String {
    let (group, selector) = match kind {
        "Job" => ("batch", "backoffLimit: 0".to_owned()),
        _ => ("apps", format!("selector: {{matchLabels: {{app: {name}}}}}")),
    };
    format!(
        "---
apiVersion: {group}/v1
kind: {kind}
metadata: {{name: {name}}}
spec:
  {selector}
  template:
    metadata: {{labels: {{app: {name}}}}}
    spec: {{terminationGracePeriodSeconds: 1,
      {pod}
      containers: [{{name: main, image: 'busybox:1.35', command: [sh, -c, '{script}'],
        {container}
      }}]}}
"
    )
}

pub(crate) async fn client() -> kube::Client {
    let options = KubeConfigOptions { context: Some("lab".to_owned()), ..KubeConfigOptions::default() };
    let config = kube::Config::from_custom_kubeconfig(Kubeconfig::read_from(kubeconfig()).unwrap(), &options);
    kube::Client::try_from(config.await.unwrap()).unwrap()
}

pub(crate) fn kubeconfig() -> std::ffi::OsString {
    std::env::var_os("SKEG_TEST_KUBECONFIG").expect("this suite needs a real cluster: run it with lab/test")
}
