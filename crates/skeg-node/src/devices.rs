//! Devices, as the files of the Container Device Interface describe them. A kind, such as `nvidia.com/gpu`, is a resource
//! of the node.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::{Value as Json, json};
use skeg_model::{Str, Value};

use crate::error::{Step, failure};
use crate::host::Device;
use crate::layout;

/// A later folder's device replaces an earlier one's.
const USUAL_FOLDERS: [&str; 2] = ["/etc/cdi", "/var/run/cdi"];

/// By kind and name: the edits that its file has for any of its devices, and its own.
#[derive(Debug, Default)]
pub(crate) struct Devices(BTreeMap<Str, BTreeMap<Str, [Value; 2]>>);

/// What its devices add to a container.
#[derive(Default)]
pub(crate) struct Edits {
    pub variables: Vec<String>,
    pub mounts: Vec<Json>,
    pub hooks: Option<BTreeMap<String, Vec<Json>>>,
    pub groups: Vec<u32>,
    pub numbers: Vec<Device>,
}

impl Devices {
    pub(crate) fn find(more_folders: &[PathBuf], log: fn(&str)) -> Self {
        let mut devices = Self::default();
        for folder in USUAL_FOLDERS.iter().map(Path::new).chain(more_folders.iter().map(PathBuf::as_path)) {
            let mut files: Vec<_> = layout::names_in(folder).iter().map(|name| folder.join(name)).collect();
            files.retain(|file| {
                file.extension()
                    .is_some_and(|it| ["json", "yaml", "yml"].iter().any(|known| it.eq_ignore_ascii_case(known)))
            });
            files.sort();
            for file in files {
                if let Err(error) = std::fs::read_to_string(&file).and_then(|text| devices.add(&text)) {
                    log(&format!("the devices in {} are left out: {error}", file.display()));
                }
            }
        }
        devices
    }

    pub(crate) fn kinds(&self) -> impl Iterator<Item = (&Str, impl Iterator<Item = &Str>)> {
        self.0.iter().map(|(kind, devices)| (kind, devices.keys()))
    }

    /// For devices that are each given by kind and name.
    pub(crate) fn edits<'a>(&self, chosen: impl Iterator<Item = (&'a Str, &'a Str)>) -> io::Result<Edits> {
        let (mut edits, mut done) = (Edits::default(), Vec::new());
        for (kind, name) in chosen {
            let Some(parts) = self.0.get(kind).and_then(|all| all.get(name)) else {
                return failure(format!("no CDI file has the device {kind}={name} any more"));
            };
            for part in parts {
                if !done.contains(&part) {
                    edits.add(part)?;
                    done.push(part);
                }
            }
        }
        Ok(edits)
    }

    fn add(&mut self, text: &str) -> io::Result<()> {
        let text = text.trim_start_matches('\u{feff}');
        let documents = skeg_yaml::split(text).into_iter().flat_map(|part| skeg_yaml::read(text, part));
        let Some(file) = documents.filter_map(|it| it.value.ok()).find(|it| it["kind"].text().contains('/')) else {
            return failure("it is not valid YAML or JSON with a `kind` such as example.com/gpu");
        };
        let known = self.0.entry(file["kind"].text().into()).or_default();
        // NVIDIA lists each GPU by number and again by UUID, and all together.
        for device in file["devices"].items().iter().filter(|it| it["name"] != "all") {
            let edits = [file["containerEdits"].clone(), device["containerEdits"].clone()];
            if !known.values().any(|it| *it == edits) {
                known.insert(
                    device["name"].as_str().map_or_else(|| device["name"].to_string().into(), Str::from),
                    edits,
                );
            }
        }
        Ok(())
    }
}

impl Edits {
    fn add(&mut self, edits: &Value) -> io::Result<()> {
        self.variables.extend(edits["env"].items().iter().map(|it| it.text().to_owned()));
        self.groups.extend(edits["additionalGids"].items().iter().filter_map(|it| u32::try_from(it.as_int()?).ok()));
        // Mounted, not made, so that it works for an ordinary user too.
        for node in edits["deviceNodes"].items() {
            let source = node["hostPath"].as_str().unwrap_or(node["path"].text());
            self.numbers.extend(Device::of(&std::fs::metadata(source).to(format_args!("find the device {source}"))?));
            self.mounts
                .push(json!({ "type": "bind", "source": source, "destination": node["path"], "options": ["bind"] }));
        }
        for mount in edits["mounts"].items() {
            let (kind, options) = (
                mount["type"].as_str().unwrap_or("bind"),
                mount.get("options").map_or(json!(["rbind"]), |it| json!(it)),
            );
            self.mounts.push(json!({ "type": kind, "source": mount["hostPath"], "destination": mount["containerPath"], "options": options }));
        }
        for hook in edits["hooks"].items() {
            self.hooks.get_or_insert_default().entry(hook["hookName"].text().to_owned()).or_default().push(json!(hook));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Devices;

    #[test]
    fn counts_a_device_once_whatever_its_names() {
        let mut devices = Devices::default();
        let device = |name: &str, number: u8| format!("- {{name: {name}, containerEdits: {{env: [GPU={number}]}}}}\n");
        let listed = [device("0", 0), device("'1'", 1), device("GPU-a1", 0), device("GPU-b2", 1), device("all", 9)];
        devices
            .add(&format!("kind: example.com/gpu\ncontainerEdits: {{env: [A=b]}}\ndevices:\n{}", listed.concat()))
            .unwrap();
        let chosen: Vec<_> = devices.kinds().flat_map(|(kind, names)| names.map(move |name| (kind, name))).collect();
        assert_eq!(devices.edits(chosen.into_iter()).unwrap().variables, ["A=b", "GPU=0", "GPU=1"]);
        assert!(devices.add("devices: [").is_err());
    }
}
