//! Other people's clients, on the local cluster and on real Kubernetes. README.md has the form of a scenario.

#[cfg(target_os = "linux")]
mod examples;
mod session;
mod transcript;

use self::session::Session;

macro_rules! scenarios {
    ($($name:ident),*) => {
        const SCENARIOS: &[&str] = &[$(stringify!($name)),*];

        $(mod $name {
            #[test]
            fn on_the_local_cluster() {
                super::Session::local(stringify!($name)).play();
            }

            #[test]
            fn on_kubernetes() {
                super::Session::lab(stringify!($name)).play();
            }
        })*
    };
}

scenarios!(apply, auth, change, create, delete, drain, election, helm, k9s, kopf, read, rollout, tofu);

#[test]
fn every_scenario_is_run() {
    let files = std::fs::read_dir(session::folder().join("scenarios")).unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    assert_eq!(names, SCENARIOS.iter().map(|name| format!("{name}.txt")).collect::<Vec<_>>());
}
