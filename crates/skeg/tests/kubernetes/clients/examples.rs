//! The examples, with real containers: the commands of each one's README, and then its file in `examples/` here.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::harness::{Run, Sandbox};
use crate::transcripts::{folder, from_lab_test, transcript};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const NOBODY: &str = "65534";
const SUBORDINATES: &str = "65534:100000:65536\n";

/// Makes a machine of the example's own: its ports are free, it has no route out, and its subordinate ids are ours to say.
const SET_UP: &str = r#"
    ip link set lo up
    for file in /etc/subuid /etc/subgid; do mount --bind subordinates $file; done
    mkdir bin
    cp "$SKEG" "$(command -v kubectl)" bin
    tar -C "$REPOSITORY" --exclude venv -c examples | tar -x
    if [ -d "$VENV" ]; then cp -a "$VENV" "examples/$EXAMPLE/venv"; fi
    chown -hR "$OWNER:$OWNER" .
    echo ready
    exec cat"#;

#[test]
fn orchestrator_as_root() {
    Machine::new("orchestrator", "0", "").play();
}

#[test]
fn orchestrator_as_a_user() {
    Machine::new("orchestrator", NOBODY, SUBORDINATES).play();
}

#[test]
fn the_command_of_the_readme_works_for_a_user_with_no_subordinate_ids() {
    let readme = fs::read_to_string(Path::new(REPOSITORY).join("README.md")).unwrap();
    let arguments = readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
    let machine = Machine::new("orchestrator", NOBODY, "");
    let run = machine.shell(&format!("skeg local start --offline && skeg local stop && skeg {arguments}"));
    let link =
        run.stdout.lines().find_map(|line| line.trim().strip_prefix("Sign in ")).unwrap_or_else(|| panic!("{run}"));
    assert!(machine.shell(&format!("curl -sf '{link}'")).stdout.contains("<title>"));
}

#[test]
fn gpu_worker_as_root() {
    Machine::new("gpu-worker", "0", "").play();
}

#[test]
fn gpu_worker_as_a_user() {
    Machine::new("gpu-worker", NOBODY, SUBORDINATES).play();
}

#[test]
fn operator_as_root() {
    Machine::new("operator", "0", "").play();
}

#[test]
fn operator_as_a_user() {
    Machine::new("operator", NOBODY, SUBORDINATES).play();
}

struct Machine {
    sandbox: Sandbox,
    example: &'static str,
    user: &'static str,
    /// Holds the namespaces until its input ends.
    holder: Child,
}

impl Machine {
    fn new(example: &'static str, user: &'static str, subordinates: &str) -> Self {
        let sandbox = Sandbox::new(&[("subordinates", subordinates)]);
        let mut command = Command::new("unshare");
        command.args(["--net", "--mount", "bash", "-eo", "pipefail", "-c", SET_UP]).current_dir(sandbox.path());
        command.env("SKEG", env!("CARGO_BIN_EXE_skeg")).env("REPOSITORY", REPOSITORY).env("OWNER", user);
        command.env("EXAMPLE", example).env("VENV", from_lab_test("SKEG_TEST_CLIENTS").join(example).join("venv"));
        let mut holder = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        assert!(BufReader::new(holder.stdout.take().unwrap()).lines().next().is_some(), "the set-up failed");
        Self { sandbox, example, user, holder }
    }

    fn play(self) {
        let (readme, more) = (format!("examples/{}/README.md", self.example), format!("examples/{}.txt", self.example));
        let texts = [
            // The option is kept, and it is left to the README to start the cluster.
            ("set-up", "$ skeg local start --offline && skeg local stop\n...".to_owned()),
            (&readme, transcript::console_blocks(&fs::read_to_string(Path::new(REPOSITORY).join(&readme)).unwrap())),
            (&more, fs::read_to_string(folder("clients").join(&more)).unwrap()),
        ];
        for (file, text) in texts {
            assert!(text.contains("$ "), "{file} has no command");
            let report = transcript::play(file, &text, |step| step.take(|script| self.shell(script)));
            let state = format!("kubectl get pods --all-namespaces; skeg logs examples/{} | tail -n 60", self.example);
            assert!(report.is_empty(), "\n{report}{}", self.shell(&state).stdout);
        }
    }

    fn shell(&self, script: &str) -> Run {
        let home = self.sandbox.path();
        let mut command = Command::new("nsenter");
        command.args(["--net", "--mount", "--wd", "--target", &self.holder.id().to_string()]);
        command.args(["--setuid", self.user, "--setgid", self.user, "timeout"]);
        command.env_clear().env("PATH", format!("{}/bin:/usr/bin:/bin", home.display())).env("LANG", "C.UTF-8");
        command.env("HOME", home).env("SKEG_HOME", home.join("skeg"));
        transcript::shell(command, &format!("export KUBECONFIG=$(skeg local kubeconfig 2>/dev/null); {script}"))
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        let run = self.shell("skeg local stop");
        _ = self.holder.wait();
        assert!(run.status == 0 || std::thread::panicking(), "{run}");
    }
}
