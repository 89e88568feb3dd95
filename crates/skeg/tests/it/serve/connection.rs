//! Reaching a server, with which token, and through its restarts.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use serde_json::json;

use super::{Served, UP};
use crate::harness::{Run, Sandbox};
use crate::releases::manifests::{config, web, with_spec};

#[test]
fn a_token_goes_in_clear_only_to_loopback() {
    // With no token to be found, no request can be made even where that is allowed.
    let sandbox = Sandbox::new(&[("app.yaml", &web("one"))]);
    let commands = [
        "up app.yaml --yes --server http://skeg.invalid",
        "tasks --server http://skeg.invalid --allow-http",
        "tasks --server https://me:password@skeg.invalid",
        "up app.yaml --detach",
    ];
    insta::assert_snapshot!(commands.map(|arguments| sandbox.run(arguments).to_string()).concat());
}

#[test]
fn takes_the_first_credential_that_is_given() {
    let served = Served::new();
    let token = std::fs::read_to_string(served.path().join(".skeg/orchestrator/token")).unwrap();
    let plugin = json!({"apiVersion": "v1", "command": "echo", "args": [json!({"status": {"token": token.trim()}}).to_string()]});
    let users = [
        ("plugin", json!({"exec": plugin})),
        ("wrong", json!({"token": "wrong"})),
        ("certificate", json!({"client-key": "key"})),
    ];
    let kubeconfig = json!({
        "clusters": [{"name": "it", "cluster": {"server": "https://127.0.0.1:1"}}],
        "contexts": users.clone().map(|(name, _)| json!({"name": name, "context": {"cluster": "it", "user": name}})),
        "users": users.map(|(name, user)| json!({"name": name, "user": user})),
    });
    served.write(".kube/config", kubeconfig.to_string());
    served.write("right", &token);
    served.write("two-words", "not a token");
    for (arguments, variable, phrase) in [
        ("--token-file right", "wrong", "no such tasks"),
        ("--token-file two-words", "", "does not hold a token"),
        ("--context wrong", token.as_str(), "no such tasks"),
        ("", "wrong", "401"),
        ("--context plugin", "", "no such tasks"),
        ("--context wrong", "", "401"),
        ("--context certificate", "", "kubectl create token"),
        ("link", "", "/#code="),
    ] {
        let mut command = served.command(&format!("tasks {arguments}"));
        Run::of(command.env("SKEG_SERVER", &served.url).env("SKEG_TOKEN", variable), "").says(&[phrase]);
    }
}

#[test]
fn gives_up_on_an_address_that_has_never_answered() {
    let mut served = Served::new();
    served.kill();
    served.exits(1, "tasks").says(&["server/unreachable", "refused"]);
}

/// A server that gives these answers, one to a connection. Returns its address.
fn answer_with(answers: Vec<(u16, String)>) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for ((status, body), mut connection) in answers.iter().zip(listener.incoming().flatten()) {
            BufReader::new(&connection).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).count();
            _ = write!(connection, "HTTP/1.1 {status} Answer\r\nConnection: close\r\n\r\n{body}");
        }
    });
    url
}

#[test]
fn asks_again_only_of_a_server_that_is_busy() {
    let sandbox = Sandbox::new(&[("token", "any")]);
    for (status, exit) in [(429, 0), (502, 0), (503, 0), (504, 0), (403, 1), (500, 1)] {
        let url =
            answer_with(vec![(status, json!({"error": "no"}).to_string()), (200, json!({"items": []}).to_string())]);
        assert_eq!(sandbox.run(&format!("tasks --server {url} --token-file token")).status, exit, "{status}");
    }
}

#[test]
fn a_faulty_setting_is_named_as_it_was_given() {
    let sandbox = Sandbox::new(&[]);
    let settings =
        [("MODE", "ha"), ("SERVER_PORT", "http"), ("SERVER_PORT", "9091"), ("QUEUE_MAX_CONCURRENT_TASKS", "0")];
    let run =
        |(name, value)| Run::of(sandbox.command("serve").env(format!("ORCHESTRATOR_{name}"), value), "").to_string();
    insta::assert_snapshot!(settings.map(run).concat());
}

#[test]
fn text_from_a_server_cannot_command_the_terminal() {
    let loud = "a\u{1b}]0;title\u{7}";
    let task = json!({
        "id": "abc", "state": "failed", "message": loud, "user": loud, "created": "2026-01-01T00:00:00Z", "action": "up",
        "plan_only": false, "namespace": loud, "priority": 0, "objects": 0, "timeout_seconds": 1, "attempts": 1, "needs": [],
    });
    let entries = [json!(null), json!({"notice": "line", "word": loud, "text": loud, "is_notable": true})];
    let entries = entries
        .map(|it| format!("event: entry\ndata: {}\n\n", json!({"kind": "progress", "text": loud, "detail": it})));
    let bodies = [
        json!({"items": [task]}).to_string(),
        task.to_string(),
        format!("{}event: task\ndata: {task}\n\n", entries.concat()),
    ];
    let url = answer_with(bodies.map(|body| (200, body)).into());
    let sandbox = Sandbox::new(&[("token", "any")]);
    for (arguments, places) in [("tasks", 3), ("tasks follow abc", 4)] {
        let run = sandbox.run(&format!("{arguments} --server {url} --token-file token")).to_string();
        assert_eq!(run.matches(r"a\u{1b}]0;title\u{7}").count(), places, "{run}");
    }
}

#[test]
fn a_client_follows_its_task_through_a_restart_of_the_server() {
    let mut served = Served::new();
    served.write("app.yaml", with_spec(&web("one"), "minReadySeconds: 8"));
    let (_, end) = served.until(UP, "Waiting");
    served.kill();
    served.start();
    let run = end();
    assert_eq!(run.says(&["Created", "Retrying", "Finished 1 of 1"]).status, 0, "{run}");
    assert_eq!((run.stderr.matches("Created").count(), served.tasks().len()), (1, 1), "{run}");
}

#[test]
fn trusts_only_the_authority_that_is_named() {
    let sandbox = Sandbox::new(&[]);
    crate::backing::kubeconfig(&sandbox);
    for name in ["own", "other"] {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        sandbox.write(&format!("{name}.crt"), made.cert.pem());
        sandbox.write(&format!("{name}.key"), made.signing_key.serialize_pem());
    }
    let served =
        Served::on(sandbox, "--context lab --kubeconfig kubeconfig --tls-certificate own.crt --tls-key own.key");
    served.exits(0, "tasks --certificate-authority own.crt");
    served.exits(1, "tasks --certificate-authority other.crt").says(&["server/certificate"]);
    served.exits(1, "tasks --certificate-authority own.key").says(&["has no certificate"]);
    served.exits(1, "tasks").says(&["server/certificate"]);
}

#[test]
fn a_task_is_tried_again_when_the_cluster_is_back() {
    let served = Served::local();
    served.write("app.yaml", config("settings", ""));
    served.run("local stop");
    let (_, end) = served.until(UP, "cluster/unreachable");
    served.run("local start");
    let run = end();
    assert_eq!(run.says(&["Retrying attempt 2: cannot reach", "Created", "Finished"]).status, 0, "{run}");
}
