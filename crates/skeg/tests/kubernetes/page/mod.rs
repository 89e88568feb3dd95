//! The orchestrator's web page, in Chromium. The tests are in `browse.py`.

use std::process::Command;

use crate::harness::Run;
use crate::transcripts::{folder, from_lab_test};

#[test]
fn in_chromium() {
    // In a network of its own, the browser can reach nothing but the servers of the test.
    let mut command = Command::new("unshare");
    command.args(["--net", "sh", "-ec", r#"ip link set lo up; exec timeout 600 "$@""#, "sh"]);
    command.arg(from_lab_test("SKEG_TEST_CLIENTS").join("conda/bin/python")).arg("-B").arg(folder("page/browse.py"));
    let run = Run::of(command.arg(env!("CARGO_BIN_EXE_skeg")), "");
    assert_eq!(run.status, 0, "{run}");
}
