//! `skeg batch`.

use std::collections::BTreeMap;

use super::Served;
use crate::harness::Sandbox;
use crate::releases::manifests::{config, failing_job};

/// With one at a time, `app` fails after `base` has succeeded, and before `other` has started.
const RELEASES: &str = r#"
parallel = 1
[releases.base]
path = "base.yaml"
[releases.app]
path = "app.yaml"
needs = ["base"]
timeout = "1m"
[releases.edge]
path = "edge.yaml"
needs = ["app"]
[releases.other]
path = "other.yaml"
needs = ["base"]
"#;

fn write(served: &Served, policy: &str, version: &str) {
    served.write("deploy/batch.toml", format!("on-failure = '{policy}'{RELEASES}"));
    for name in ["base", "app", "edge", "other"] {
        served.write(&format!("deploy/{name}.yaml"), config(name, &format!("version: {version}")));
    }
}

#[test]
fn each_policy_has_its_way_after_a_failure() {
    for (policy, other, is_base_back) in
        [("stop", "skipped", false), ("continue", "succeeded", false), ("roll-back", "skipped", true)]
    {
        let served = Served::new();
        write(&served, policy, "one");
        let first = served.exits(0, "batch deploy/batch.toml --yes");
        first.says(&[
            "4 releases",
            "app in default: 1 object, after base",
            "Succeeded base",
            "Succeeded app",
            "Succeeded the batch",
        ]);

        write(&served, policy, "two");
        served.write("deploy/app.yaml", failing_job("app"));
        let run = served.exits(1, "batch deploy/batch.toml --yes -o json");
        run.says(&["Succeeded base", "Failed app", "deploy/app.yaml:", "Failed the batch"]);
        let records = run.stdout.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let members = records.filter(|it| it["event"] == "task" && it["undoes"].is_null());
        let states: BTreeMap<_, _> =
            members.map(|it| (it["member"].as_str().unwrap().to_owned(), it["state"].clone())).collect();
        assert_eq!(["app", "edge", "other"].map(|name| &states[name]), ["failed", "skipped", other], "{policy}\n{run}");
        let base = served.direct("plan deploy/base.yaml --release base --exit-code");
        assert_eq!(base.status, if is_base_back { 3 } else { 0 }, "{policy}\n{run}");
    }
}

#[test]
fn nothing_is_submitted_until_all_is_well_and_agreed() {
    let served = Served::new();
    write(&served, "stop", "one");
    served.exits(2, "batch deploy/batch.toml").says(&["4 releases", "pass --yes"]);
    served.write("deploy/app.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, dta: {}}");
    served.write("deploy/other.yaml", "kind: [");
    served.exits(1, "batch deploy/batch.toml --yes").says(&[
        "deploy/app.yaml:1",
        "deploy/other.yaml",
        "errors in app, other",
    ]);
    assert!(served.tasks().is_empty());

    write(&served, "stop", "one");
    let id = served.exits(0, "batch deploy/batch.toml --yes --detach").stdout;
    served.exits(0, &format!("tasks follow {id}")).says(&["Succeeded edge", "Succeeded the batch"]);
}

#[test]
fn faults_of_the_file_are_shown_at_their_lines() {
    let tangled = r#"[releases.a]
path = "app.yaml"
needs = ["web"]

[releases.web]
path = "absent.yaml"
needs = ["a", "wbe"]
timeout = "soon"

[releases.Bad]
"#;
    let files = [tangled, "on-failure = 'rollback'", "[releases.a]\npth = 'app.yaml'", "parallel = 0", ""];
    let run = |text: &&str| {
        Sandbox::new(&[("app.yaml", ""), ("b.toml", text)]).run("batch b.toml --server http://127.0.0.1:1").to_string()
    };
    insta::assert_snapshot!(files.iter().map(run).collect::<String>());
}
