use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

use insta::assert_snapshot;
use walkdir::WalkDir;

use super::{CONFIG_MAPS, Local, config_map, items};

const WEB: &str = "
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: web, image: example.com/web:1}]}
";

const NODE: &str = "
apiVersion: v1
kind: Node
metadata: {name: small}
status: {allocatable: {cpu: '2', memory: 4Gi, pods: '10'}}
";

#[test]
fn starts_stops_and_resets() {
    assert_snapshot!(Local::new(&[("node.yaml", NODE)]).transcript(&[
        "local status",
        "local kubeconfig",
        "local start --simulate",
        "local start --label pool=gpu",
        "local start --simulate node.yaml",
        "local status",
        "local kubeconfig",
        "local stop",
        "local stop",
        "local status",
        "local start",
        "local reset",
        "local reset --yes",
        "local status",
        "local start --capacity cpus=4",
        "local start --simulate --offline",
    ]));
}

#[test]
fn starts_at_once_leave_one_cluster() {
    let local = Local::new(&[]);
    let start = || local.succeed("local start --simulate").stderr;
    let said = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(start)).map(|it| it.join().unwrap()));
    let server = local.status()["server"].as_str().unwrap().to_owned();
    assert!(said.iter().all(|said| said.contains(&server)), "{said:?}");
    assert_eq!(std::fs::read_to_string(local.path("log")).unwrap().matches("Started").count(), 1);
    local.succeed("local stop");
    assert_eq!(local.status()["state"], "stopped");
}

#[test]
fn in_the_foreground_it_runs_until_stopped() {
    let local = Local::new(&[]);
    let mut child = local.0.command("local start --simulate --foreground").stderr(Stdio::piped()).spawn().unwrap();
    let mut said = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap()));
    assert!(said.next().unwrap().unwrap().contains("Started"));
    assert_eq!(local.status()["pid"], child.id());
    local.succeed("local stop");
    assert!(child.wait().unwrap().success());
}

#[test]
fn only_the_owner_can_read_its_files() {
    let local = Local::started(&[]);
    let entries: Vec<_> = WalkDir::new(local.0.path().join(".skeg")).into_iter().map(Result::unwrap).collect();
    assert!(entries.iter().any(|entry| entry.file_name() == "kubeconfig"));
    for entry in entries {
        let mode = entry.path().metadata().unwrap().permissions().mode() & 0o777;
        assert_eq!(mode, if entry.file_type().is_dir() { 0o700 } else { 0o600 }, "{entry:?}");
    }
    assert!(!local.0.path().join(".kube").exists());
}

#[test]
fn a_reset_deletes_only_what_skeg_made() {
    let local = Local::started(&[(".skeg/kubeconfig", "mine"), (".skeg/local-cluster/notes", "mine")]);
    local.succeed("local reset --yes");
    let files = WalkDir::new(local.0.path()).sort_by_file_name().into_iter().map(Result::unwrap);
    let left: Vec<_> = files.filter(|it| it.file_type().is_file()).map(|it| it.file_name().to_owned()).collect();
    assert_eq!(left, ["kubeconfig", "lock", "notes"]);
}

#[tokio::test]
async fn keeps_its_port_unless_that_is_taken() {
    let local = Local::started(&[]);
    let server = local.status()["server"].as_str().unwrap().to_owned();
    let client = local.client().await;
    local.succeed("local stop");
    local.succeed("local start");
    client.create(CONFIG_MAPS, &config_map("a", "")).await;

    local.succeed("local stop");
    let _taken = TcpListener::bind(server.trim_start_matches("https://")).unwrap();
    local.succeed("local start");
    assert_eq!(local.client().await.get(&format!("{CONFIG_MAPS}/a")).await["kind"], "ConfigMap");
}

#[tokio::test]
async fn a_caller_needs_the_credential() {
    let local = Local::started(&[]);
    let kubeconfig = std::fs::read_to_string(local.path("kubeconfig")).unwrap();
    std::fs::write(local.path("kubeconfig"), kubeconfig.replace("token: \"", "token: \"not")).unwrap();
    assert_eq!(local.client().await.get(CONFIG_MAPS).await["code"], 401);
}

#[tokio::test]
async fn up_with_no_context_deploys_there_unasked() {
    let local = Local::started(&[("web.yaml", WEB)]);
    let run = local.succeed("up web.yaml");
    assert!(run.stderr.contains("the local cluster (127.0.0.1:") && run.stderr.contains("simulated nodes"), "{run}");
    let client = local.client().await;
    assert_eq!(client.get("/apis/apps/v1/namespaces/default/deployments/web").await["status"]["readyReplicas"], 2);
    local.succeed("down web.yaml");
    client.until("/api/v1/pods", |pods| items(pods).is_empty()).await;

    local.succeed("local stop");
    assert!(local.0.run("plan web.yaml").stderr.contains("skeg local start"));
    assert_eq!(local.status()["state"], "stopped");
    assert!(local.succeed("up web.yaml").stderr.contains("Started the local cluster"));
}

#[tokio::test]
async fn takes_its_nodes_and_objects_from_a_cluster_file() {
    let local = Local::new(&[("cluster.yaml", &format!("{NODE}---{WEB}"))]);
    local.succeed("local start --simulate cluster.yaml");
    let client = local.client().await;
    let nodes = client.get("/api/v1/nodes").await;
    let [node] = items(&nodes) else { panic!("{nodes}") };
    let mut conditions = node["status"]["conditions"].as_array().unwrap().iter();
    assert!(conditions.any(|it| it["type"] == "Ready" && it["status"] == "True"), "{node}");
    let pods = client.get("/api/v1/pods?fieldSelector=spec.nodeName=small,status.phase=Running").await;
    assert_eq!(items(&pods).len(), 2);
}

#[test]
fn a_bad_cluster_file_makes_no_cluster() {
    let local = Local::new(&[("bad.yaml", &NODE.replace("kind: Node", "kind: Nod"))]);
    assert_snapshot!(local.transcript(&["local start --simulate bad.yaml", "local status"]));
}

#[test]
fn a_damaged_store_is_left_as_it_is() {
    let local = Local::started(&[]);
    local.succeed("local stop");
    for name in ["state/identity.json", "state/journal", "state/objects.redb"] {
        let (path, sound) = (local.path(name), std::fs::read(local.path(name)).unwrap());
        for damaged in [&b""[..], b"not what skeg wrote"] {
            std::fs::write(&path, damaged).unwrap();
            let run = local.0.run("local start --simulate");
            assert!(run.status == 1 && run.stderr.contains(&format!("{name} is damaged")), "{run}");
            assert_eq!(std::fs::read(&path).unwrap(), damaged);
        }
        std::fs::write(&path, sound).unwrap();
    }
    local.succeed("local start");
}

#[test]
fn logs_helps_to_name_a_workload() {
    let pod = "{apiVersion: v1, kind: Pod, metadata: {name: api}, spec: {containers: [{name: main, image: 'api:1'}]}}";
    let settings = super::config_map("a", "1").to_string();
    let local = Local::started(&[("skeg.toml", ""), ("deploy/api.yaml", pod), ("deploy/a.yaml", &settings)]);
    let above = crate::harness::Run::of(local.0.command("logs").current_dir(local.0.path().join("deploy")), "");
    let commands = ["logs api", "logs --only web", "logs --only pod/api --previous -c main", "logs deploy/a.yaml"];
    insta::assert_snapshot!(format!("{}$ cd deploy; skeg logs\n{above}", local.transcript(&commands)));
}
