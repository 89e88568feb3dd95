//! From each language to a page served by real pods, through a rollout, to a crash loop.

use crate::lab::Lab;

/// `source` has `SCRIPT` in the place of its container's shell script.
fn serves_rolls_and_crashes(language: &str, file: &str, source: &str) {
    let lab = Lab::new(language, &[]);
    let up = format!("up {file} --yes");
    for page in ["first", "second"] {
        lab.write(
            file,
            source.replace("SCRIPT", &format!("echo {page} | tee /tmp/index.html; httpd -f -p 8080 -h /tmp")),
        );
        lab.succeeds(&up);
        // The Service's endpoints follow the pods after a moment.
        let fetch = format!("get --raw /api/v1/namespaces/{}/services/web:80/proxy/", lab.namespace);
        assert!((0..20).any(|_| lab.try_kubectl(&fetch).stdout.trim() == page), "{}", lab.try_kubectl(&fetch));
        assert!(lab.succeeds(&format!("logs {file}")).stdout.contains(&format!("/web] {page}\n")));
    }
    assert!(lab.succeeds(&up).stderr.contains("(2 unchanged)"));
    lab.succeeds(&format!("status {file}"));

    lab.write(file, source.replace("SCRIPT", "echo the database | tr a-z A-Z; exit 3"));
    lab.fails(
        &format!("{up} --keep-failed"),
        &["crashed with exit code 3", "THE DATABASE", "error[rollout/crash-loop]", &format!("--> {file}:")],
    );
    lab.fails(&format!("status {file}"), &["THE DATABASE"]);

    lab.succeeds(&format!("down {file} --yes"));
    assert_eq!(lab.kubectl("get deployments,pods,services -o name"), "");
}

#[test]
fn yaml() {
    serves_rolls_and_crashes("yaml", "web.yaml", include_str!("web/web.yaml"));
}

#[test]
fn nickel() {
    serves_rolls_and_crashes("nickel", "web.ncl", include_str!("web/web.ncl"));
}

#[test]
fn terraform() {
    serves_rolls_and_crashes("terraform", "web.tf", include_str!("web/web.tf"));
}
