//! The first step of each command that takes paths.

use skeg_diagnostic::Finding;
use skeg_source::{Bundle, Destination, Inputs, Loaded, TerraformSettings};

use crate::cli::{DestinationArguments, SourceArguments};
use crate::failure::Failure;
use crate::report;

/// Loads the sources and reports what is wrong with them. Any error ends the command.
pub(crate) fn load(arguments: &SourceArguments, destination: Destination) -> Result<&'static Loaded, Failure> {
    accept(read(arguments, destination))
}

/// The same for a command that will connect. If there is a chart, reading is left until it has.
pub(crate) fn load_or_defer(arguments: &SourceArguments) -> Result<&'static Loaded, Failure> {
    let loaded = read_inputs(&Inputs { awaits_cluster: true, ..inputs(arguments) });
    if loaded.needs_cluster && !loaded.findings.iter().any(Finding::is_error) { Ok(loaded) } else { accept(loaded) }
}

pub(crate) fn accept(loaded: &'static Loaded) -> Result<&'static Loaded, Failure> {
    stop_on_errors(&loaded.findings, &loaded.bundle).map(|()| loaded)
}

/// Prints the findings, and ends the command if any is an error.
pub(crate) fn stop_on_errors(findings: &[Finding], bundle: &Bundle) -> Result<(), Failure> {
    report::print_all(findings, bundle);
    if findings.iter().any(Finding::is_error) { Err(Failure::Reported) } else { Ok(()) }
}

/// Reads only what `skeg.toml` says about the target, so that broken sources do not stand in the way.
pub(crate) fn load_settings(arguments: &SourceArguments) -> Result<&'static Loaded, Failure> {
    accept(read_inputs(&Inputs { is_settings_only: true, ..inputs(arguments) }))
}

pub(crate) fn read(arguments: &SourceArguments, destination: Destination) -> &'static Loaded {
    read_inputs(&Inputs { destination, ..inputs(arguments) })
}

/// The bundle lives as long as the process, which saves freeing it piece by piece just before the end.
pub(crate) fn read_inputs(inputs: &Inputs) -> &'static Loaded {
    Box::leak(Box::new(skeg_source::load(inputs)))
}

pub(crate) fn inputs(arguments: &SourceArguments) -> Inputs {
    let process_environment = std::env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
        .collect();
    Inputs {
        paths: arguments.paths.clone(),
        environment: arguments.environment.clone(),
        variables: arguments.variables.clone(),
        variable_files: arguments.variable_files.clone(),
        values: arguments.values.clone(),
        provider_alias: arguments.provider_alias.clone(),
        terraform: TerraformSettings { state: arguments.state.clone(), left: arguments.leave.clone() },
        on_unknown: arguments.on_unknown,
        process_environment,
        ..Inputs::default()
    }
}

impl From<&DestinationArguments> for Destination {
    fn from(arguments: &DestinationArguments) -> Self {
        Self { release: arguments.release.clone(), namespace: arguments.namespace.clone(), cluster: None }
    }
}
