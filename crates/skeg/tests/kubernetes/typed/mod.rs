//! Typed Terraform resources, against OpenTofu with the real provider.

mod objects;
mod schema;

use std::process::Command;

use crate::harness::{Run, Sandbox};
use crate::transcripts::from_lab_test;

/// `lab/clients` files the provider under this name.
const PROVIDER: &str = r#"terraform {
  required_providers {
    kubernetes = { source = "lab.example/hashicorp/kubernetes" }
  }
}
"#;

/// Makes the sandbox's folder `module` ready for OpenTofu, which then asks no registry.
fn initialise(sandbox: &Sandbox) {
    sandbox.write("module/provider.tf", PROVIDER);
    let providers = from_lab_test("SKEG_TEST_CLIENTS").join("providers");
    tofu(sandbox, &["init", "-plugin-dir", providers.to_str().unwrap()]);
}

#[track_caller]
fn tofu(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    let mut command = Command::new(from_lab_test("SKEG_TEST_CLIENTS").join("bin/tofu"));
    command.args(arguments).current_dir(sandbox.path().join("module")).env_clear();
    command.env("HOME", sandbox.path()).env("KUBE_CONFIG_PATH", crate::lab::kubeconfig()).env("KUBE_CTX", "lab");
    let run = Run::of(command.env("TF_CLI_ARGS", "-no-color"), "");
    assert_eq!(run.status, 0, "{run}");
    run
}
