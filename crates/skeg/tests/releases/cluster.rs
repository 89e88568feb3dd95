//! A folder and a namespace for one test, and skeg aimed at them.

use std::ops::Deref;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

use super::witness::Witness;
use crate::harness::{Run, Sandbox};

pub(crate) const UP: &str = "up app.yaml --release shop --yes";
pub(crate) const PLAN: &str = "plan app.yaml --release shop";
pub(crate) const ROLLBACK: &str = "rollback --release shop --yes";

pub(crate) struct Cluster {
    sandbox: Sandbox,
    kubeconfig: PathBuf,
    pub(super) witness: Witness,
    pub namespace: String,
}

impl Cluster {
    pub(crate) fn new(name: &str, files: &[(&str, &str)]) -> Self {
        let sandbox = Sandbox::new(files);
        let kubeconfig = crate::backing::kubeconfig(&sandbox);
        let (witness, namespace) = (Witness::new(&kubeconfig), format!("{name}-{}", std::process::id()));
        let cluster = Self { sandbox, kubeconfig, witness, namespace };
        cluster
            .create("test", &json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": cluster.namespace}}));
        cluster
    }

    pub(crate) fn skeg(&self, arguments: &str) -> Run {
        Run::of(&mut self.skeg_command(arguments), "")
    }

    /// A file named `override` comes before the cluster's kubeconfig.
    pub(crate) fn skeg_command(&self, arguments: &str) -> Command {
        let mut command = self.command(&format!("{arguments} --context lab -n {}", self.namespace));
        command.env("KUBECONFIG", std::env::join_paths([&"override".into(), &self.kubeconfig]).unwrap());
        command.env("USER", "tester");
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

    /// Makes `parts` the contents of app.yaml.
    pub(crate) fn with(&self, parts: &[&str]) -> &Self {
        self.write("app.yaml", parts.concat());
        self
    }

    /// Makes `parts` the release `shop`.
    #[track_caller]
    pub(crate) fn deploy(&self, parts: &[&str]) -> Run {
        self.with(parts).succeeds(UP)
    }

    /// The action and the outcome of each revision of `shop`.
    pub(crate) fn history(&self) -> Vec<String> {
        let revisions = self.succeeds("history --release shop --format json").stdout;
        let revisions = revisions.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        revisions.map(|it| format!("{}: {}", it["action"].as_str().unwrap(), it["outcome"].as_str().unwrap())).collect()
    }

    /// Expects that there is nothing left to change.
    #[track_caller]
    pub(crate) fn is_settled(&self) {
        self.succeeds(&format!("{PLAN} --exit-code"));
    }
}

impl Deref for Cluster {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Drop for Cluster {
    /// Pods that ran on would slow the other tests down. Those of a failed test stay to be looked at.
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.delete(&format!("Namespace/{}", self.namespace));
        }
    }
}

impl Run {
    /// Expects each of `phrases`, in that order, in standard output and then standard error.
    #[track_caller]
    pub(crate) fn says(&self, phrases: &[&str]) -> &Self {
        let whole = self.to_string();
        phrases.iter().fold(&*whole, |rest, phrase| match rest.split_once(phrase) {
            Some((_, after)) => after,
            None => panic!("no `{phrase}` at its turn in {whole}"),
        });
        self
    }

    #[track_caller]
    pub(crate) fn omits(&self, phrase: &str) -> &Self {
        assert!(!self.to_string().contains(phrase), "`{phrase}` in {self}");
        self
    }
}
