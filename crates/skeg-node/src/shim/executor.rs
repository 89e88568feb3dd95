//! The last steps inside a container, before its program runs.

use std::collections::{BTreeMap, HashMap};
use std::ffi::CString;
use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;

use libcontainer::oci_spec::runtime::Spec;
use libcontainer::workload::{self, ExecutorError, ExecutorSetEnvsError, ExecutorValidationError};
use rustix::thread::CapabilitySet;
use serde_json::Value;

use crate::sys;

const ADMIN: &str = "CAP_SYS_ADMIN";
const CANNOT_EXECUTE: i32 = 255;

/// A seccomp program.
pub(crate) type Filter = Vec<(u16, u8, u8, u32)>;

#[derive(Clone)]
pub(super) struct Executor {
    filters: Vec<Filter>,
    has_borrowed: bool,
}

impl Executor {
    /// A filter needs either `no_new_privs` or a capability, so `process` may be lent that until its filters are in.
    pub(super) fn new(filters: Vec<Filter>, process: &mut Value) -> Self {
        let is_own = process["capabilities"]["bounding"].as_array().is_some_and(|set| set.contains(&ADMIN.into()));
        let has_borrowed = !filters.is_empty() && !is_own && process["noNewPrivileges"] != true;
        for set in ["effective", "permitted"].into_iter().filter(|_| has_borrowed) {
            process["capabilities"][set].as_array_mut().into_iter().for_each(|set| set.push(ADMIN.into()));
        }
        Self { filters, has_borrowed }
    }

    fn run(&self, arguments: &[String], variables: &[String]) -> io::Result<()> {
        let program = CString::new(find(&arguments[0], variables).map_err(io::Error::other)?)?;
        let variables: BTreeMap<_, _> = variables.iter().filter_map(|it| it.split_once('=')).collect();
        let arguments = arguments.iter().map(|it| CString::new(it.as_str())).collect::<Result<Vec<_>, _>>()?;
        let variables = variables.iter().map(|(name, value)| CString::new(format!("{name}={value}")));
        let variables = variables.collect::<Result<Vec<_>, _>>()?;
        self.filters.iter().try_for_each(|filter| sys::install_seccomp(filter))?;
        if self.has_borrowed {
            let mut sets = rustix::thread::capabilities(None)?;
            sets.effective -= CapabilitySet::SYS_ADMIN;
            sets.permitted -= CapabilitySet::SYS_ADMIN;
            rustix::thread::set_capabilities(None, sets)?;
        }
        // The C library's search would hand a file with no `#!` to a shell, which no cluster does.
        match nix::unistd::execve(&program, &arguments, &variables)? {}
    }
}

impl workload::Executor for Executor {
    fn exec(&self, spec: &Spec) -> Result<(), ExecutorError> {
        let process = spec.process().as_ref().ok_or(ExecutorError::InvalidArg)?;
        let arguments = process.args().as_deref().filter(|it| !it.is_empty()).ok_or(ExecutorError::InvalidArg)?;
        if let Err(error) = self.run(arguments, process.env().as_deref().unwrap_or_default()) {
            // It counts as started by now, so this goes to its log.
            let cause = error.to_string().to_lowercase();
            _ = writeln!(io::stderr(), "exec {}: {}", arguments[0], cause.split(" (os ").next().unwrap_or_default());
        }
        sys::exit(CANNOT_EXECUTE)
    }

    fn validate(&self, spec: &Spec) -> Result<(), ExecutorValidationError> {
        let process = spec.process().as_ref();
        let program = process.iter().flat_map(|process| process.args().iter().flatten()).next();
        let program = program.ok_or(ExecutorValidationError::ArgValidationError("no command specified".into()))?;
        let found = find(program, process.and_then(|it| it.env().as_deref()).unwrap_or_default());
        found
            .map(drop)
            .map_err(|cause| ExecutorValidationError::ArgValidationError(format!("exec: \"{program}\": {cause}")))
    }

    /// The environment is given to the program itself, so that it cannot act on this one.
    fn setup_envs(&self, _: HashMap<String, String>) -> Result<(), ExecutorSetEnvsError> {
        Ok(())
    }
}

/// Of two variables with one name, the later counts. An error is in the words of Kubernetes' runtimes.
fn find(program: &str, variables: &[String]) -> Result<String, &'static str> {
    let check = |file: String| match fs::metadata(&file) {
        Ok(found) if found.is_file() && found.mode() & 0o111 != 0 => Ok(file),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err("no such file or directory"),
        _ => Err("permission denied"),
    };
    if program.contains('/') {
        return check(program.to_owned());
    }
    let path = variables.iter().rev().find_map(|it| it.strip_prefix("PATH=")).unwrap_or_default();
    let mut folders = path.split(':').filter(|folder| !folder.is_empty());
    folders.find_map(|folder| check(format!("{folder}/{program}")).ok()).ok_or("executable file not found in $PATH")
}
