//! All that is mounted in a container, in the order in which it is.

use std::io;
use std::path::{Component, Path};

use serde_json::{Value as Json, json};
use skeg_model::Value;

use super::Order;
use super::security::Security;
use crate::error::failure;
use crate::host::Version;
use crate::layout;
use crate::shim::SubPath;

const CGROUPS: &str = "/sys/fs/cgroup";

#[derive(Default)]
pub(super) struct Mounts {
    pub list: Vec<Json>,
    pub sub_paths: Vec<SubPath>,
}

impl Mounts {
    pub(super) fn of(order: &Order<'_>, security: &Security<'_>) -> io::Result<Self> {
        let (container, of_pod) = (order.container(), order.node.host.layout.pod(&order.pod.uid).memory);
        let mut mounts = Self::default();
        mounts.add_system(order, if security.is_privileged() { "rw" } else { "ro" });
        let system = mounts.list.len();
        for (position, mount) in container["volumeMounts"].items().iter().enumerate() {
            mounts.add_volume(order, position, mount)?;
        }
        let is_root_writable = !container["securityContext"]["readOnlyRootFilesystem"].is_true();
        let last_words =
            container["terminationMessagePath"].as_str().map(|path| (order.place.last_words(), path, true));
        let files = [("hosts", "/etc/hosts"), ("hostname", "/etc/hostname"), ("resolv.conf", "/etc/resolv.conf")];
        let files = files.map(|(name, path)| (of_pod.join(name), path, is_root_writable));
        for (source, path, is_writable) in
            files.into_iter().chain([(of_pod.join("shm"), "/dev/shm", true)]).chain(last_words)
        {
            if !mounts.list.iter().any(|it| destination(it) == Path::new(path)) {
                mounts.bind(&source, path, is_writable);
            }
        }
        mounts.list.extend(order.devices.mounts.iter().cloned());
        mounts.list[system..].sort_by_key(|mount| destination(mount).components().count());
        Ok(mounts)
    }

    fn add_system(&mut self, order: &Order<'_>, access: &str) {
        let host = &order.node.host;
        let terminals =
            format!("newinstance ptmxmode=0666 mode=0620{}", if host.ids.is_only_root() { "" } else { " gid=5" });
        self.add("proc", "/proc", "noexec nodev");
        self.add("tmpfs", "/dev", "strictatime mode=755 size=65536k");
        self.add("devpts", "/dev/pts", &format!("noexec {terminals}"));
        self.add("mqueue", "/dev/mqueue", "noexec nodev");
        self.add("sysfs", "/sys", &format!("noexec nodev {access}"));
        if host.cgroups.version != Version::V1 {
            return self.add("cgroup", CGROUPS, &format!("noexec nodev {access}"));
        }
        // libcontainer would mount the hierarchies of v1 writable, and a container could raise its own limits.
        self.add("tmpfs", CGROUPS, "noexec nodev mode=755");
        for (_, root) in &host.cgroups.covers {
            let name = root.file_name().unwrap_or_default().to_string_lossy();
            for name in name.split(',').chain(name.contains(',').then_some(&*name)) {
                self.bind(&root.join(&order.place.name), &format!("{CGROUPS}/{name}"), access == "rw");
            }
        }
    }

    fn add_volume(&mut self, order: &Order<'_>, position: usize, mount: &Value) -> io::Result<()> {
        let (name, path) = (mount["name"].text(), format!("/{}", mount["mountPath"].text().trim_start_matches('/')));
        let Some(volume) = order.volumes.get(name) else {
            return failure(format!("cannot find volume \"{name}\" to mount"));
        };
        let is_writable = volume.is_writable && !mount["readOnly"].is_true();
        let inner = match mount["subPathExpr"].as_str().filter(|it| !it.is_empty()) {
            Some(expression) => order.environment.expand_all(expression)?,
            None => mount["subPath"].text().into(),
        };
        if !is_inside(&volume.folder, Path::new(&inner)) {
            return failure(format!("the subPath \"{inner}\" is not a place in the volume \"{name}\""));
        }
        let source = if inner.is_empty() {
            volume.folder.clone()
        } else {
            order.place.memory.join(format!("sub-path-{position}"))
        };
        if !inner.is_empty() {
            self.sub_paths.push(SubPath {
                volume: volume.folder.clone(),
                inner: inner.into(),
                mounted_at: Some(source.clone()),
            });
        } else if !volume.is_writable {
            // Nothing can be made in it once it is mounted.
            let others = order.container()["volumeMounts"].items().iter();
            for nested in others.filter_map(|it| within(it["mountPath"].text(), &path)).filter(|_| volume.is_projected)
            {
                if volume.folder.join(nested).is_file() {
                    return failure(format!(
                        "nothing can be mounted over the file {} of the volume \"{name}\": join them in a projected volume",
                        nested.display()
                    ));
                }
                layout::make_folder(&volume.folder.join(nested))?;
            }
        }
        if let Some(inner) = within(&order.working_folder(), &path).filter(|_| is_writable) {
            self.sub_paths.push(SubPath { volume: source.clone(), inner: inner.into(), mounted_at: None });
        }
        self.bind(&source, &path, is_writable);
        Ok(())
    }

    fn add(&mut self, kind: &str, path: &str, options: &str) {
        let options = options.split(' ').chain(["nosuid"]).collect::<Vec<_>>();
        self.list.push(json!({ "type": kind, "source": kind, "destination": path, "options": options }));
    }

    fn bind(&mut self, source: &Path, path: &str, is_writable: bool) {
        let options = ["rbind", if is_writable { "rw" } else { "ro" }];
        self.list.push(json!({ "type": "bind", "source": source, "destination": path, "options": options }));
    }
}

fn destination(mount: &Json) -> &Path {
    Path::new(mount["destination"].as_str().unwrap_or_default())
}

/// It serves only to refuse in words: the launcher stays in the volume even if its links change after this.
fn is_inside(volume: &Path, inner: &Path) -> bool {
    let real = |path: &Path| path.ancestors().find_map(|it| it.canonicalize().ok()).unwrap_or_default();
    inner.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
        && real(&volume.join(inner)).starts_with(real(volume))
}

/// The plain way from `folder` down to `path`, if there is one.
fn within<'a>(path: &'a str, folder: &str) -> Option<&'a Path> {
    let way = Path::new(path).strip_prefix(folder).ok().filter(|way| !way.as_os_str().is_empty())?;
    way.components().all(|step| matches!(step, Component::Normal(name) if name != "..data")).then_some(way)
}
