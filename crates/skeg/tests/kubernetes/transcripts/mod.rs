//! Plays shell sessions that are written out with what they must print. README.md has their form.

mod session;
pub(crate) mod transcript;

use std::path::{Path, PathBuf};

pub(crate) use self::session::{Session, Stage, from_lab_test};

/// A test for each scenario in a folder of a suite, on each stage.
macro_rules! scenarios {
    ($suite:literal / $folder:literal, $stages:tt, [$($name:ident),* $(,)?]) => {
        $(mod $name {
            crate::transcripts::scenarios!(@one $suite, $folder, $name, $stages);
        })*

        #[test]
        fn every_scenario_is_run() {
            crate::transcripts::assert_lists(concat!($suite, "/", $folder), &[$(stringify!($name)),*]);
        }
    };
    (@one $suite:literal, $folder:literal, $name:ident, {$($test:ident: $stage:ident),*}) => {
        $(#[test]
        fn $test() {
            use crate::transcripts::{Session, Stage};
            Session::new($suite, stringify!($name), Stage::$stage).play($folder);
        })*
    };
}
pub(crate) use scenarios;

pub(crate) fn assert_lists(scenarios: &str, expected: &[&str]) {
    let files = std::fs::read_dir(folder(scenarios)).unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    assert_eq!(names, expected.iter().map(|name| format!("{name}.txt")).collect::<Vec<_>>());
}

pub(crate) fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kubernetes").join(name)
}
