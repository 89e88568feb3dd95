//! `skeg manual` and `skeg completions`.

use crate::harness::Sandbox;

const PAGE: &str = include_str!("../../../../docs/commands.md");

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "other systems lack the commands for containers")]
fn the_page_of_commands_is_current() {
    let generated = Sandbox::new(&[]).run("manual --markdown").stdout;
    assert!(PAGE == generated, "run `cargo run --bin skeg -- manual --markdown > docs/commands.md`");
}

#[test]
fn one_manual_page_has_every_command_and_no_value_of_a_variable() {
    let sandbox = Sandbox::new(&[]);
    let print = |arguments| {
        let output = sandbox.command(arguments).env("ORCHESTRATOR_MODE", "not-to-be-shown").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    let (roff, markdown) = (print("manual"), print("manual --markdown"));
    assert_eq!(roff.matches("\n.TH ").count(), 1);
    let sections = roff.lines().filter_map(|line| line.strip_prefix(".SH \"SKEG "));
    let sections: Vec<_> = sections.map(|name| name.trim_end_matches('"').to_lowercase()).collect();
    assert_eq!(sections, markdown.lines().filter_map(|line| line.strip_prefix("## skeg ")).collect::<Vec<_>>());
    assert!(sections.iter().any(|name| name == "local start"));
    for page in [roff, markdown] {
        assert!(page.contains("ORCHESTRATOR_MODE") && !page.contains("not-to-be-shown"));
    }
}

#[test]
fn each_shell_has_completions() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let run = Sandbox::new(&[]).run(&format!("completions {shell}"));
        assert!(run.status == 0 && run.stdout.contains("keep-failed"), "{shell}: {}", run.stderr);
    }
}
