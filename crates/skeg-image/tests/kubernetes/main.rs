//! Pulls from Debian's `docker-registry` on loopback, and runs what is packed. `lab/test` installs it and runs this.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../it/fixture.rs"]
#[expect(dead_code, reason = "it is shared with the other tests")]
mod fixture;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use oci_client::client::{ClientConfig, ClientProtocol};
use oci_client::secrets::RegistryAuth;
use oci_client::{Client, Reference, RegistryOperation};
use serde_json::json;
use skeg_image::{Digest, Name, Reach, Recipe, Request};

use self::fixture::{Bench, INDEX, MANIFEST, Sample, Tar, assert_fails, describe, gzip, read, zstd};

/// For the password `right`.
const USERS: &str = "ci:$2b$04$MEKLREZwTYxR1lsYYqkhceCtTpToDAVNOm20BxpgcW7ofr8j/HdBu";

struct Registry(Child);

impl Registry {
    /// Returns its host too.
    fn start(bench: &Bench) -> (Self, String) {
        bench.write("users", USERS);
        let config = json!({
            "version": "0.1",
            "storage": {"filesystem": {"rootdirectory": bench.path("registry")}},
            "http": {"addr": "127.0.0.1:0"},
            "auth": {"htpasswd": {"realm": "test", "path": bench.path("users")}},
        });
        bench.write("registry.yaml", config.to_string());
        let mut command = Command::new("docker-registry");
        command.arg("serve").arg(bench.path("registry.yaml")).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut registry = Self(command.spawn().expect("docker-registry, which `lab/cluster install` installs"));
        let mut lines = BufReader::new(registry.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        let host = lines.find_map(|line| Some(line.split_once("listening on ")?.1.split('"').next()?.to_owned()));
        std::thread::spawn(move || lines.count());
        (registry, host.unwrap())
    }
}

impl Drop for Registry {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

#[tokio::test]
async fn images_are_pulled_from_a_real_registry() {
    let bench = Bench::new();
    let (_registry, host) = Registry::start(&bench);
    let mut sample = Sample::new(&["plain", "gzip", "zstd"].map(|text| Tar::default().file("text", text).end()));
    (sample.blobs[1], sample.blobs[2]) = (gzip(&sample.blobs[1]), zstd(&sample.blobs[2]));
    let name = |tag: &str| format!("{host}/team/web:{tag}");
    // This also installs the TLS provider that the client below needs.
    assert_fails(bench.provide(Request { is_offline: false, ..bench.request(&name("oci")) }).await, "denies access");

    let client = Client::new(ClientConfig { protocol: ClientProtocol::Http, ..ClientConfig::default() });
    let reference = |tag: &str| name(tag).parse::<Reference>().unwrap();
    let login = RegistryAuth::Basic("ci".to_owned(), "right".to_owned());
    client.auth(&reference("oci"), &login, RegistryOperation::Push).await.unwrap();
    for blob in sample.blobs.iter().chain([&sample.config]) {
        client.push_blob(&reference("oci"), blob.clone(), &Digest::of(blob).to_string()).await.unwrap();
    }
    let as_docker: fn(&str) -> String = |text| {
        text.replace(MANIFEST, "application/vnd.docker.distribution.manifest.v2+json")
            .replace(INDEX, "application/vnd.docker.distribution.manifest.list.v2+json")
            .replace("oci.image.config.v1", "docker.container.image.v1")
            .replace("oci.image.layer.v1.tar", "docker.image.rootfs.diff.tar.gzip")
    };
    let dialects = [("docker", as_docker), ("oci", str::to_owned)];
    let docker_configs = &[json!({"auths": {&host: {"username": "ci", "password": "right"}}}).to_string().into_bytes()];
    for (tag, dialect) in dialects {
        let manifest = dialect(std::str::from_utf8(&sample.manifest()).unwrap()).into_bytes();
        let mut index: serde_json::Value = serde_json::from_slice(&sample.index()).unwrap();
        for entry in index["manifests"].as_array_mut().unwrap() {
            let platform = entry["platform"].take();
            *entry = describe(MANIFEST, &manifest);
            entry["platform"] = platform;
        }
        let (index, list) = (dialect(&index.to_string()).into_bytes(), format!("{tag}-index"));
        let pinned = format!("{}@{}", name(&list), Digest::of(&index));
        client.push_manifest_raw(&reference(tag), manifest, dialect(MANIFEST).parse().unwrap()).await.unwrap();
        client.push_manifest_raw(&reference(&list), index, dialect(INDEX).parse().unwrap()).await.unwrap();
        for name in [name(tag), name(&list), pinned] {
            let fresh = Bench::new();
            let image =
                fresh.provide(Request { is_offline: false, docker_configs, ..fresh.request(&name) }).await.unwrap();
            assert_eq!(image.layers.iter().map(|it| read(it, "text")).collect::<Vec<_>>(), ["plain", "gzip", "zstd"]);
        }
    }
    let absent = name("absent");
    assert_fails(
        bench.provide(Request { is_offline: false, docker_configs, ..bench.request(&absent) }).await,
        "no such image",
    );
}

/// Python has a script, links, plug-ins with libraries of their own, and looks up users and hosts.
#[tokio::test]
async fn a_packed_virtualenv_runs_with_nothing_else() {
    let bench = Bench::new();
    let output = |command: &mut Command| {
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    };
    let python =
        |arguments: &[&str]| output(Command::new("/usr/bin/python3").args(arguments).current_dir(bench.path("")));
    python(&["-m", "venv", "--without-pip", "venv"]);
    let library = python(&["-c", "import sysconfig; print(sysconfig.get_path('stdlib'))"]);
    bench.write(&format!("{}/site-packages/own.py", library.replace("/usr/", "venv/")), "");
    bench.script("venv/bin/tool", "");
    let code = "import own, ssl, sqlite3, pwd, socket; print(pwd.getpwuid(0).pw_name, socket.gethostbyname('here'))";
    bench.write("venv/bin/tool", format!("#!{}\n{code}\n", bench.path("venv/bin/python").display()));
    bench.write("hosts", "192.0.2.1 here\n");
    let additions = ["venv", &library, "hosts:/etc/hosts"].map(|it| it.parse().unwrap()).into();
    let (executable, folder) = ("venv/bin/tool".into(), bench.path(""));
    let recipe = Recipe { executable, arguments: Vec::new(), additions, user: 0, reach: Reach::everything(), folder };
    bench.store.pack(&Name::tag("tool").unwrap(), &recipe).unwrap();
    let image = bench.provide(bench.request("tool")).await.unwrap();
    assert_eq!(output(Command::new("chroot").args(&image.layers).args(&image.entrypoint)), "root 192.0.2.1");
}
