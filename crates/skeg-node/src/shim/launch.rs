//! What a fork of the shim does to start one process. Its mounts are in a namespace of its own, so they need no undoing.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::{PermissionsExt, fchown};
use std::path::{Path, PathBuf};

use libcontainer::container::builder::ContainerBuilder;
use libcontainer::syscall::syscall::SyscallType;
use rustix::mount::MountFlags;
use rustix::pipe::PipeFlags;
use rustix::process::{DumpableBehavior, Pid};
use rustix::thread::{CapabilitySet, CapabilitySets, UnshareFlags};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::executor::{Executor, Filter};
use super::{Account, Console};
use crate::error::Step;
use crate::host::namespaces;
use crate::{layout, sys};

const LAUNCH: &str = "launch.json";
const CONFIG: &str = "config.json";
const COMMAND: &str = "command.json";
const STATE: &str = "state";

pub(super) enum Job {
    Container { bundle: PathBuf, console: Console },
    Command { bundle: PathBuf, folder: PathBuf, tty: bool },
    Pause,
}

/// All that is decided about a container before its image is mounted.
#[derive(Serialize, Deserialize)]
pub(crate) struct Launch {
    pub name: String,
    /// An OCI runtime configuration, less its root, its user and any process namespace that it shares.
    pub config: Value,
    /// The lowest first.
    pub layers: Vec<PathBuf>,
    pub overlay: PathBuf,
    pub sub_paths: Vec<SubPath>,
    pub account: Account,
    pub filters: Vec<Filter>,
    pub image_id: String,
    pub stop_signal: i32,
}

/// A place in a volume, which is made if it is not there. Links in the volume cannot lead out of it.
#[derive(Serialize, Deserialize)]
pub(crate) struct SubPath {
    pub volume: PathBuf,
    pub inner: PathBuf,
    pub mounted_at: Option<PathBuf>,
}

type Started = (Pid, Vec<OwnedFd>);

impl Launch {
    pub(crate) fn read(bundle: &Path) -> io::Result<Self> {
        layout::load(&bundle.join(LAUNCH))
    }

    pub(crate) fn write(&self, bundle: &Path) -> io::Result<()> {
        layout::save(&bundle.join(LAUNCH), self)
    }
}

pub(crate) fn write_command(folder: &Path, command: &[String]) -> io::Result<()> {
    layout::make_folder(folder).and_then(|()| layout::save(&folder.join(COMMAND), &command))
}

/// `shared` is the pod's process namespace, if it has one.
pub(super) fn carry_out(job: &Job, of_pod: &[OwnedFd], shared: Option<&OwnedFd>) -> io::Result<Started> {
    of_pod.iter().try_for_each(namespaces::enter).to("enter its pod")?;
    sys::unshare(UnshareFlags::NEWNS)?;
    // libcontainer looks processes up by the numbers that they have in the shim's namespace.
    let plain = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
    rustix::mount::mount("proc", "/proc", "proc", plain, None).to("mount /proc")?;
    match job {
        Job::Container { bundle, console } => container(bundle, *console, shared),
        Job::Command { bundle, folder, tty } => command(bundle, folder, *tty),
        Job::Pause => pause(),
    }
}

fn container(bundle: &Path, console: Console, shared: Option<&OwnedFd>) -> io::Result<Started> {
    let Launch { name, mut config, layers, overlay, sub_paths, account, filters, .. } = Launch::read(bundle)?;
    let root = bundle.join("root");
    mount_image(&layers, &overlay, &root)
        .to("mount its image, which needs Linux 5.12 and a SKEG_HOME on a local disk")?;
    let image = pathrs::Root::open(&root).map_err(io::Error::other)?;
    config["root"]["path"] = json!(root);
    account.assign(&image, &mut config["process"])?;
    // One that cannot be made may still be in a volume, and else libcontainer names it.
    _ = image.mkdir_all(config["process"]["cwd"].as_str().unwrap_or("/"), &Permissions::from_mode(0o755));
    for sub_path in &sub_paths {
        sub_path.prepare().to(format_args!("prepare the subPath {}", sub_path.inner.display()))?;
    }
    if let Some(shared) = shared {
        let namespaces = config["linux"]["namespaces"].as_array_mut().into_iter().flatten();
        namespaces.filter(|it| it["type"] == "pid").for_each(|it| it["path"] = json!(by_handle(shared)));
    }
    let executor = Executor::new(filters, &mut config["process"]);
    layout::save(&bundle.join(CONFIG), &config)?;
    let (builder, pipes) = builder(name, &bundle.join(STATE), executor, console, &config["process"])?;
    let (mut container, terminal) =
        builder.as_init(bundle).with_systemd(false).with_detach(false).build().map_err(explain)?;
    container.start().map_err(explain)?;
    started(container.pid().map_or(0, nix::unistd::Pid::as_raw), pipes, terminal)
}

/// With the user, capabilities and filters of the container's first process.
fn command(bundle: &Path, folder: &Path, tty: bool) -> io::Result<Started> {
    let Launch { name, filters, .. } = Launch::read(bundle)?;
    let mut process = layout::load::<Value>(&bundle.join(CONFIG))?["process"].take();
    (process["args"], process["terminal"]) = (layout::load(&folder.join(COMMAND))?, tty.into());
    if let Some(variables) = process["env"].as_array_mut().filter(|_| tty) {
        variables.insert(0, "TERM=xterm".into());
    }
    let executor = Executor::new(filters, &mut process);
    layout::save(&folder.join(CONFIG), &process)?;
    // libcontainer leaves a socket in the state for each command, so each gets a copy that is thrown away.
    let (state, copy) = (bundle.join(STATE).join(&name), folder.join(&name));
    layout::make_folder(&copy)?;
    for file in layout::names_in(&state).iter().filter(|file| Path::new(file).extension() == Some("json".as_ref())) {
        fs::copy(state.join(file), copy.join(file))?;
    }
    let (builder, pipes) =
        builder(name, folder, executor, if tty { Console::Terminal } else { Console::Pipes }, &process)?;
    let (pid, terminal) = builder.as_tenant().with_process(Some(folder.join(CONFIG))).build().map_err(explain)?;
    started(pid.as_raw(), pipes, terminal)
}

/// Containers can see this process, so it keeps nothing: no files, no capabilities, and an empty root.
fn pause() -> io::Result<Started> {
    let namespaces = File::open("/proc/self/ns")?;
    rustix::thread::set_name(c"pause")?;
    rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    rustix::mount::mount("empty", "/proc", "tmpfs", MountFlags::RDONLY, None)?;
    std::env::set_current_dir("/proc")?;
    rustix::process::pivot_root(".", ".")?;
    rustix::mount::unmount(".", rustix::mount::UnmountFlags::DETACH)?;
    sys::unshare(UnshareFlags::NEWPID)?;
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    let pid = sys::fork(|| sys::idle())?;
    let flags = rustix::fs::OFlags::RDONLY | rustix::fs::OFlags::CLOEXEC;
    Ok((pid, vec![rustix::fs::openat(namespaces, "pid_for_children", flags, rustix::fs::Mode::empty())?]))
}

/// Folders are named by their handles, which no character or number of layers can spoil.
fn mount_image(layers: &[PathBuf], overlay: &Path, root: &Path) -> io::Result<()> {
    let (upper, work, empty) = (overlay.join("upper"), overlay.join("work"), overlay.join("empty"));
    [&upper, &work, &empty, root].into_iter().try_for_each(layout::make_folder)?;
    let mut lower: Vec<&PathBuf> = Vec::new();
    // A layer may be in an image twice, but in an overlay only once, and there must be one.
    for layer in layers.iter().rev().chain(layers.is_empty().then_some(&empty)) {
        lower.extend((!lower.contains(&layer)).then_some(layer));
    }
    let handles = [&upper, &work].into_iter().chain(lower).map(File::open).collect::<io::Result<Vec<_>>>()?;
    let numbers: Vec<_> = handles.iter().map(|handle| handle.as_raw_fd().to_string()).collect();
    let options = format!(
        "upperdir={},workdir={},lowerdir={},userxattr,volatile",
        numbers[0],
        numbers[1],
        numbers[2..].join(":")
    );
    std::env::set_current_dir("/proc/self/fd")?;
    rustix::mount::mount("overlay", root, "overlay", MountFlags::NODEV, std::ffi::CString::new(options)?.as_c_str())?;
    std::env::set_current_dir("/")
}

impl SubPath {
    fn prepare(&self) -> io::Result<()> {
        let volume = pathrs::Root::open(&self.volume).map_err(io::Error::other)?;
        let found = volume.resolve(&self.inner).or_else(|_| {
            let like_volume = fs::metadata(&self.volume).map_or(0o755, |it| it.permissions().mode() & 0o1777);
            let mask = rustix::process::umask(rustix::fs::Mode::empty());
            let made = volume.mkdir_all(&self.inner, &Permissions::from_mode(like_volume));
            rustix::process::umask(mask);
            made
        });
        let found = OwnedFd::from(found.map_err(io::Error::other)?);
        let Some(place) = &self.mounted_at else { return Ok(()) };
        if fs::metadata(by_handle(&found))?.is_dir() { layout::make_folder(place) } else { layout::write(place, "") }?;
        Ok(rustix::mount::mount_bind_recursive(by_handle(&found), place)?)
    }
}

/// Returns our ends of the pipes as well: input, output and errors.
fn builder(
    name: String,
    state: &Path,
    executor: Executor,
    console: Console,
    process: &Value,
) -> io::Result<(ContainerBuilder, Vec<OwnedFd>)> {
    let builder = ContainerBuilder::new(name, SyscallType::default()).with_executor(executor);
    let builder = builder.with_root_path(state).map_err(explain)?;
    if console == Console::Terminal {
        return Ok((builder, Vec::new()));
    }
    let pipe = || {
        let ends = rustix::pipe::pipe_with(PipeFlags::CLOEXEC)?;
        // Programs open their output again, as /dev/stdout.
        fchown(&ends.0, process["user"]["uid"].as_u64().and_then(|it| it.try_into().ok()), None).map(|()| ends)
    };
    let (input, output, errors) = (pipe()?, pipe()?, pipe()?);
    let stdin = if console == Console::Pipes { input.0 } else { File::open("/dev/null")?.into() };
    Ok((builder.with_stdin(stdin).with_stdout(output.1).with_stderr(errors.1), vec![input.1, output.0, errors.0]))
}

fn started(pid: i32, mut handles: Vec<OwnedFd>, terminal: Option<OwnedFd>) -> io::Result<Started> {
    handles.extend(terminal);
    Ok((Pid::from_raw(pid).ok_or(io::ErrorKind::InvalidData)?, handles))
}

fn by_handle(handle: &OwnedFd) -> String {
    format!("/proc/self/fd/{}", handle.as_raw_fd())
}

/// libcontainer's own words are left out where the executor has said what is wrong.
fn explain(error: impl std::error::Error) -> io::Error {
    let causes = std::iter::successors(Some(&error as &dyn std::error::Error), |it| it.source());
    let text = causes
        .map(ToString::to_string)
        .reduce(|all, next| if all.contains(&next) { all } else { format!("{all}: {next}") });
    let text = text.unwrap_or_default();
    io::Error::other(&text[text.rfind("exec: \"").unwrap_or(0)..])
}
