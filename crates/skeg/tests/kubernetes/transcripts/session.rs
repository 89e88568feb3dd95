//! One scenario's folder, cluster and processes.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use walkdir::WalkDir;

use super::folder;
use super::transcript::{self, Manner, Step};
use crate::harness::{Run, Sandbox};

const LOG_LINES_SHOWN: usize = 30;

/// The cluster that a scenario is played on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Lab,
    Simulated,
    /// The local cluster with its real node, as is `User`.
    Root,
    User,
}

pub(crate) struct Session {
    sandbox: Sandbox,
    suite: &'static str,
    scenario: &'static str,
    stage: Stage,
    namespace: String,
    clients: PathBuf,
    background: Vec<(String, Child)>,
}

pub(crate) fn from_lab_test(variable: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set: run this with lab/test")).into()
}

impl Session {
    pub(crate) fn new(suite: &'static str, scenario: &'static str, stage: Stage) -> Self {
        let namespace = format!("{suite}-{scenario}-{}{}", std::process::id(), stage as usize);
        let sandbox = Sandbox::new(&[]);
        let files = folder(suite).join("files");
        for file in WalkDir::new(&files).into_iter().map(Result::unwrap).filter(|it| it.file_type().is_file()) {
            let name = file.path().strip_prefix(&files).unwrap().to_str().unwrap();
            sandbox.write(name, fs::read_to_string(file.path()).unwrap().replace("$NS", &namespace));
        }
        let clients = from_lab_test("SKEG_TEST_CLIENTS");
        let session = Self { sandbox, suite, scenario, stage, namespace, clients, background: Vec::new() };
        if stage == Stage::Lab {
            session.sandbox.write("kubeconfig", fs::read(from_lab_test("SKEG_TEST_KUBECONFIG")).unwrap());
        }
        let begun = session.shell("begin");
        assert_eq!(begun.status, 0, "{begun}");
        session
    }

    /// `scenarios` is the folder that has it.
    pub(crate) fn play(mut self, scenarios: &str) {
        for file in ["setup.txt".to_owned(), format!("{scenarios}/{}.txt", self.scenario)] {
            let text = fs::read_to_string(folder(self.suite).join(&file)).unwrap();
            self.play_text(&file, &text);
        }
    }

    pub(crate) fn play_text(&mut self, file: &str, text: &str) {
        assert!(text.contains("$ ") || text.contains("~ "), "{file} has no command");
        let report = transcript::play(file, text, |step| self.take(step));
        assert!(report.is_empty(), "\n{report}{}", self.logs());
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
        let tail = |file| self.shell(&format!("tail --verbose -n {LOG_LINES_SHOWN} {file}")).stdout;
        let of_daemon = (self.stage != Stage::Lab).then(|| "skeg/local-cluster/log".to_owned());
        self.background.iter().map(|(name, _)| format!("{name}.log")).chain(of_daemon).map(tail).collect()
    }

    /// With nothing of the user's environment but the path.
    fn command(&self, program: &str) -> Command {
        let (home, path) = (self.sandbox.path(), std::env::var_os("PATH").unwrap());
        let path = [self.clients.join("bin")].into_iter().chain(std::env::split_paths(&path));
        let mut command = Command::new(program);
        command.current_dir(home).env_clear().env("PATH", std::env::join_paths(path).unwrap());
        command.env("HOME", home).env("TMPDIR", home).env("KUBECONFIG", home.join("kubeconfig"));
        command.env("LANG", "C.UTF-8").env("NS", &self.namespace).env("PROVIDERS", self.clients.join("providers"));
        command.env("BASH_ENV", folder("transcripts/functions.sh")).env("SKEG_HOME", home.join("skeg"));
        command.env("SKEG", env!("CARGO_BIN_EXE_skeg")).env("LAB", folder("../../../../lab"));
        command.envs(std::env::var_os("LAB_DIR").map(|it| ("LAB_DIR", it)));
        command.env("STAGE", ["lab", "simulated", "root", "user"][self.stage as usize]);
        command
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        for (_, child) in &mut self.background {
            _ = child.kill();
            _ = child.wait();
        }
        let run = self.shell("end");
        assert!(run.status == 0 || std::thread::panicking(), "{run}");
    }
}
