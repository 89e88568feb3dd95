//! `skeg rehearse`: what it prints and writes, and how it meets bad input.

use insta::assert_snapshot;

use crate::harness::{Run, Sandbox};
use crate::rehearse::{GPU, SURGE, WEB, Web, deploy, nodes, object, rehearse};

fn page(sandbox: &Sandbox, flags: &str) -> (Run, String) {
    let run = rehearse(sandbox, &format!("--report page.html {flags}"));
    let page =
        std::fs::read_to_string(sandbox.path().join("page.html")).unwrap_or_else(|error| panic!("{error}: {run}"));
    (run, page)
}

#[test]
fn draws_a_row_for_each_of_a_few_pods_and_counts_for_many() {
    let container = &[
        "resources: {requests: {cpu: 100m, memory: 64Mi}}",
        "readinessProbe: {tcpSocket: {port: 80}, initialDelaySeconds: 10}",
    ];
    for (name, replicas) in [("few_pods", "replicas: 3"), ("many_pods", "replicas: 40")] {
        let spec = &[replicas, "strategy: {rollingUpdate: {maxSurge: 10%, maxUnavailable: 10%}}"];
        assert_snapshot!(name, rehearse(&Web { spec, container, ..WEB }.upgrade(&nodes(3)), ""));
    }
}

#[test]
fn says_when_nothing_would_happen() {
    assert_snapshot!(rehearse(&deploy(&WEB.version(1), &(nodes(1) + &WEB.version(1))), ""));
    let settings = object("v1, kind: ConfigMap, metadata: {name: settings}");
    assert_snapshot!(rehearse(&deploy(&settings, &nodes(1)), "-n shop"));
}

#[test]
fn fails_on_an_object_that_the_cluster_would_refuse() {
    let relabelled = WEB.version(2).replace("app: web", "app: site");
    let sandbox = deploy(&relabelled, &(nodes(1) + &WEB.version(1)));
    assert_snapshot!(rehearse(&sandbox, ""));
    assert_eq!(rehearse(&sandbox, "--format json").json()["refusals"][0]["field"], "spec.selector");
}

#[test]
fn stops_on_the_errors_of_the_check_and_passes_over_its_warnings() {
    assert_snapshot!(rehearse(&Web { spec: &["replicsa: 2"], ..WEB }.upgrade(&nodes(1)), ""));
    let floating = deploy(&WEB.version(1).replace("web:1", "web:latest"), &nodes(1));
    assert!(floating.run("check web.yaml").stderr.contains("warning"));
    let run = rehearse(&floating, "");
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
}

#[test]
fn explains_bad_arguments() {
    let sandbox = WEB.upgrade(&nodes(2));
    let flags =
        ["--lose-node node-9", "--drain-node node-9", "--lose-zone moon", "--never-ready web:[", "--context live"];
    assert_snapshot!(flags.map(|flags| rehearse(&sandbox, flags).to_string()).concat());
    for arguments in ["--cluster absent.yaml", "--cluster cluster.yaml --report absent/page.html"] {
        let run = sandbox.run(&format!("rehearse web.yaml {arguments}"));
        assert!(run.status == 1 && run.stderr.contains("absent"), "{run}");
    }
}

#[test]
fn the_same_input_gives_the_same_output() {
    let sandbox =
        Web { spec: &["replicas: 5"], container: &["resources: {requests: {cpu: 2}}"], ..WEB }.upgrade(&nodes(3));
    let [first, second] = [(), ()].map(|()| page(&sandbox, "")).map(|(run, page)| run.to_string() + &page);
    assert_eq!(first, second);
}

#[test]
fn the_page_stands_alone_and_has_the_verdict_the_timeline_and_the_nodes() {
    let sandbox = Web { spec: &["replicas: 2", SURGE], container: &[GPU], ..WEB }.upgrade(&nodes(3));
    sandbox.write("page.html", "an older page");
    let (_, page) = page(&sandbox, "");
    assert!(["<script", "src=", "href=", "url(", "@import"].iter().all(|loader| !page.contains(loader)));
    assert_snapshot!(page.split_once("<body>").unwrap().1);
    assert_eq!(std::fs::read_dir(sandbox.path()).unwrap().count(), 3, "no temporary file is left");
}

#[test]
fn the_page_stays_small_for_a_large_cluster() {
    let (run, page) = page(&deploy(&Web { kind: "DaemonSet", ..WEB }.version(1), &nodes(300)), "");
    assert!(page.contains("the 40 fullest of 300") && page.contains("<svg") && page.len() < 40_000, "{page}");
    assert!(run.stdout.lines().count() < 20, "{run}");
}

#[test]
fn text_from_users_stays_text_and_secrets_stay_hidden() {
    let secret = object("v1, kind: Secret, metadata: {name: db}, stringData: {password: correct-horse}");
    let web = Web { pod: &["schedulerName: correct-horse"], ..WEB };
    let sandbox = deploy(&(web.version(1) + &secret), &nodes(1));
    let flags = "--never-ready <img/alt=\"&\">\u{1b}c";
    let (text, page) = page(&sandbox, flags);
    assert!(page.contains("&lt;img/alt=&quot;&amp;&quot;&gt;") && !page.contains("<img"), "{page}");
    for output in [text.stdout, rehearse(&sandbox, &format!("{flags} --format json")).stdout, page] {
        assert!(
            output.contains("(hidden)") && !output.contains("correct-horse") && !output.contains('\u{1b}'),
            "{output}"
        );
    }
}
