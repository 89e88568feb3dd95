//! `skeg local image`, and the images of `skeg.toml`.

use std::os::unix::fs::PermissionsExt;

use super::Local;

fn project(settings: &str) -> Local {
    let local = Local::new(&[("serve", "#!/bin/sh\n"), ("site/index.html", "one"), ("skeg.toml", settings)]);
    std::fs::set_permissions(local.0.path().join("serve"), std::fs::Permissions::from_mode(0o755)).unwrap();
    local
}

/// The id and the size of a packed image depend on the machine's libraries.
const VARYING: [(&str, &str); 2] = [(r"\b[0-9a-f]{12}\b", "[IDENTIFIER]"), (r"[0-9.]+ [KM]iB", "[SIZE]")];

#[test]
fn images_are_managed_with_no_cluster() {
    let local = project("");
    let transcript = local.transcript(&[
        "local image list",
        "local image pack ./serve --tag web:dev --add site:/srv --output web.tar -- --port 80",
        "local image pack ./serve --tag web:dev --add site:/srv -- --port 80",
        "local image import web.tar --tag example.com/team/web",
        "local image list",
        "local image remove absent web:dev",
        "local image list",
    ]);
    insta::with_settings!({filters => VARYING}, { insta::assert_snapshot!(transcript) });

    let archive = std::fs::File::open(local.0.path().join("web.tar")).unwrap();
    assert!(local.0.command("local image import -").stdin(archive).output().unwrap().status.success());
    let listed = local.succeed("local image list --format json").json();
    assert_eq!([&listed[0]["name"], &listed[1]["origin"]], ["example.com/team/web:latest", "imported"]);
    assert_eq!(listed[0]["id"], listed[1]["id"]);
    assert_eq!(local.status()["state"], "absent");
}

#[test]
fn mistakes_are_explained() {
    let local = project("[images.web]\nexecutable = \"./serve\"\narguments = []\n");
    insta::assert_snapshot!(local.transcript(&[
        "local image import absent.tar",
        "local image import serve",
        "local image pack serve --tag web",
        "local image pack site/index.html --tag web",
        "local image pack ./serve --tag Web",
        "local image pack ./serve --tag web --add absent",
        "local image pack ./serve --tag web --add site:srv",
        "local image pack ./serve --tag web --add serve:/etc",
        "check",
    ]));
}

#[test]
fn a_simulated_cluster_packs_nothing() {
    let local = project("[images.web]\nexecutable = \"./serve\"\n");
    local.0.write("app.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: app}}");
    local.succeed("local start --simulate");
    local.succeed("up");
    assert_eq!(local.succeed("local image list --format json").stdout, "[]\n");
}
