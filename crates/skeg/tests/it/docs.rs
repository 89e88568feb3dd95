//! Holds the manual against the program. The suite with real pods also plays the examples' READMEs and docs/moving.md.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::harness::{Run, Sandbox};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn pages() -> Vec<(PathBuf, String)> {
    let files = walkdir::WalkDir::new(REPOSITORY).max_depth(3).into_iter();
    let files = files.filter_entry(|it| !["target", ".git", "crates"].iter().any(|name| it.file_name() == *name));
    let paths = files.map(|it| it.unwrap().into_path()).filter(|path| path.extension().is_some_and(|it| it == "md"));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn the_readme_shows_what_a_rehearsal_prints() {
    let readme = std::fs::read_to_string(Path::new(REPOSITORY).join("README.md")).unwrap();
    let (command, shown) = blocks(&readme, "console").next().unwrap().split_once('\n').unwrap();
    let run = Run::of(Sandbox::new(&[]).command(command.strip_prefix("$ skeg ").unwrap()).current_dir(REPOSITORY), "");
    assert_eq!((run.status, (run.stdout + &run.stderr).as_str()), (1, shown));
}

/// With `--help` last, all before it is parsed, and nothing is run.
#[test]
fn every_command_that_is_shown_is_one_that_skeg_takes() {
    let (sandbox, mut count) = (Sandbox::new(&[]), 0);
    for (path, page) in pages() {
        let page = page.replace("\\\n", "");
        for line in blocks(&page, "sh").chain(blocks(&page, "console")).flat_map(str::lines) {
            for command in line.trim_start_matches("$ ").split('|').filter_map(|it| it.trim().strip_prefix("skeg ")) {
                let arguments =
                    [" #", " >", " 2>", " -- ", " &&"].iter().fold(command, |it, end| it.split(end).next().unwrap());
                let mut shell = Command::new("sh");
                shell
                    .args(["-c", &format!(r#""$0" {arguments} --help"#), env!("CARGO_BIN_EXE_skeg")])
                    .current_dir(sandbox.path());
                let run = Run::of(&mut shell, "");
                assert!(run.status == 0 && run.stdout.contains("Usage:"), "{}: skeg {command}\n{run}", path.display());
                count += 1;
            }
        }
    }
    assert!(count > 40, "only {count} were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        heading
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "")
    };
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line.trim_start_matches('#')) == wanted)
            };
            assert!(target.exists() && (wanted.is_empty() || has_heading()), "{}: {link}", path.display());
        }
    }
}
