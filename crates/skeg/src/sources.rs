//! The first step of each command that takes paths.

use skeg_diagnostic::Finding;
use skeg_source::{Bundle, Inputs, Loaded};

use crate::cli::SourceArguments;
use crate::failure::Failure;
use crate::report;

/// Loads the sources and reports what is wrong with them. Any error ends the command.
pub(crate) fn load(arguments: &SourceArguments) -> Result<&'static Loaded, Failure> {
    let loaded = read(arguments);
    stop_on_errors(&loaded.findings, &loaded.bundle).map(|()| loaded)
}

/// Prints the findings, and ends the command if any is an error.
pub(crate) fn stop_on_errors(findings: &[Finding], bundle: &Bundle) -> Result<(), Failure> {
    report::print_all(findings, bundle);
    if findings.iter().any(Finding::is_error) { Err(Failure::Reported) } else { Ok(()) }
}

/// Reads only what `skeg.toml` says about the target, so that broken sources do not stand in the way.
pub(crate) fn load_settings(arguments: &SourceArguments) -> Result<&'static Loaded, Failure> {
    let loaded = read_with(arguments, true);
    stop_on_errors(&loaded.findings, &loaded.bundle).map(|()| loaded)
}

pub(crate) fn read(arguments: &SourceArguments) -> &'static Loaded {
    read_with(arguments, false)
}

/// The bundle lives as long as the process, which saves freeing it piece by piece just before the end.
fn read_with(arguments: &SourceArguments, is_settings_only: bool) -> &'static Loaded {
    let process_environment = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect();
    Box::leak(Box::new(skeg_source::load(&Inputs {
        paths: arguments.paths.clone(),
        environment: arguments.environment.clone(),
        variables: arguments.variables.clone(),
        variable_files: arguments.variable_files.clone(),
        provider_alias: arguments.provider_alias.clone(),
        process_environment,
        is_settings_only,
    })))
}
