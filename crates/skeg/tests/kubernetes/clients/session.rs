//! One scenario's folder, cluster and processes.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use walkdir::WalkDir;

use super::transcript::{self, Manner, Step};
use crate::harness::{Run, Sandbox};

const LOG_LINES_SHOWN: usize = 30;

pub(super) struct Session {
    sandbox: Sandbox,
    scenario: &'static str,
    namespace: String,
    clients: PathBuf,
    is_local: bool,
    background: Vec<(String, Child)>,
}

pub(super) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kubernetes/clients")
}

pub(super) fn from_lab_test(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set: run this with lab/test")).into()
}

impl Session {
    pub(super) fn local(scenario: &'static str) -> Self {
        let session = Self::new(scenario, true);
        let started = session.skeg("local start --simulate");
        assert_eq!(started.status, 0, "{started}");
        session.sandbox.write("kubeconfig", fs::read(session.skeg("local kubeconfig").stdout.trim()).unwrap());
        session
    }

    pub(super) fn lab(scenario: &'static str) -> Self {
        let kubeconfig = fs::read(from_lab_test("SKEG_TEST_KUBECONFIG")).unwrap();
        let session = Self::new(scenario, false);
        session.sandbox.write("kubeconfig", kubeconfig);
        session
    }

    fn new(scenario: &'static str, is_local: bool) -> Self {
        let (sandbox, namespace) = (Sandbox::new(&[]), format!("clients-{scenario}-{}", std::process::id()));
        let files = folder().join("files");
        for file in WalkDir::new(&files).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()) {
            let name = file.path().strip_prefix(&files).unwrap().to_str().unwrap();
            sandbox.write(name, fs::read_to_string(file.path()).unwrap().replace("$NS", &namespace));
        }
        let clients = from_lab_test("SKEG_TEST_CLIENTS");
        Self { sandbox, scenario, namespace, clients, is_local, background: Vec::new() }
    }

    pub(super) fn play(mut self) {
        for file in ["setup.txt".to_owned(), format!("scenarios/{}.txt", self.scenario)] {
            let text = fs::read_to_string(folder().join(&file)).unwrap();
            let report = transcript::play(&file, &text, |step| self.take(step));
            assert!(report.is_empty(), "\n{report}{}", self.logs());
        }
    }

    fn take(&mut self, step: &Step) -> Result<(), Run> {
        if step.manner == Manner::InTheBackground {
            let (name, command) = step.command.split_once(": ").unwrap();
            self.spawn(name, command);
            return Ok(());
        }
        step.take(|script| self.shell(script))
    }

    fn shell(&self, script: &str) -> Run {
        let run = transcript::shell(self.command("timeout"), script);
        Run { stdout: run.stdout.replace(&self.namespace, "$NS"), ..run }
    }

    fn spawn(&mut self, name: &str, script: &str) {
        let log = File::create(self.sandbox.path().join(format!("{name}.log"))).unwrap();
        let mut command = self.command("bash");
        command.args(["-c", &format!("exec {script} 2>&1")]).stdin(Stdio::null()).stdout(log);
        self.background.push((name.to_owned(), command.spawn().unwrap()));
        self.sandbox.write(&format!("{name}.pid"), self.background.last().unwrap().1.id().to_string());
    }

    fn logs(&self) -> String {
        let tail = |name| self.shell(&format!("tail --verbose -n {LOG_LINES_SHOWN} {name}.log")).stdout;
        self.background.iter().map(|(name, _)| tail(name)).collect()
    }

    /// With nothing of the user's environment but the path.
    fn command(&self, program: &str) -> Command {
        let (home, path) = (self.sandbox.path(), std::env::var_os("PATH").unwrap());
        let path = [self.clients.join("bin")].into_iter().chain(std::env::split_paths(&path));
        let mut command = Command::new(program);
        command.current_dir(home).env_clear().env("PATH", std::env::join_paths(path).unwrap());
        command.env("HOME", home).env("TMPDIR", home).env("KUBECONFIG", home.join("kubeconfig"));
        command.env("LANG", "C.UTF-8").env("NS", &self.namespace).env("PROVIDERS", self.clients.join("providers"));
        command
    }

    fn skeg(&self, arguments: &str) -> Run {
        Run::of(self.sandbox.command(arguments).env("SKEG_HOME", self.sandbox.path().join("skeg")), "")
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        for (_, child) in &mut self.background {
            _ = child.kill();
            _ = child.wait();
        }
        let kinds = "namespaces,nodes,crds,clusterroles,clusterrolebindings,priorityclasses";
        let run = if self.is_local {
            self.skeg("local stop")
        } else {
            self.shell(&format!("kubectl delete {kinds} --selector scenario=$NS --wait=false"))
        };
        assert!(run.status == 0 || std::thread::panicking(), "{run}");
    }
}
