//! `skeg local image`: the images of the local cluster. None of these needs it to run.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use indicatif::HumanBytes;
use skeg_diagnostic::Finding;
use skeg_image::{Addition, Error, Name, Packed, Reach, Recipe, Record, Store};
use skeg_local::Home;

use crate::cluster::Format;
use crate::cluster::output::{GOOD, line};
use crate::failure::Failure;
use crate::report;
use crate::save::save;

const RULE: &str = "local/image";

#[derive(Debug, Subcommand)]
pub(crate) enum ImageCommand {
    /// Store the images of a docker or OCI archive
    Import {
        /// The archive, or `-` for standard input
        file: PathBuf,
        /// The name to give its one image
        #[arg(long, short = 't', value_name = "NAME", value_parser = Name::tag)]
        tag: Option<Name>,
    },
    /// Make an image of a program and its libraries
    Pack(PackArguments),
    /// Show the stored images
    List {
        #[arg(long, short = 'o', value_enum, default_value = "text")]
        format: Format,
    },
    /// Delete stored images. Containers that run them go on
    Remove {
        #[arg(required = true, value_name = "NAME")]
        names: Vec<Name>,
    },
}

#[derive(Debug, Args)]
pub(crate) struct PackArguments {
    /// A path, or a program on the PATH. It becomes the entrypoint
    executable: PathBuf,
    /// The name of the image
    #[arg(long, short = 't', value_name = "NAME", value_parser = Name::tag)]
    tag: Name,
    /// Add a file, a folder, or another program with its libraries
    #[arg(long = "add", value_name = "PATH[:TO]")]
    additions: Vec<Addition>,
    /// The id of the user that it runs as, unless a pod names another
    #[arg(long, value_name = "UID", default_value_t = 0)]
    user: u32,
    /// Also write an archive, for another cluster
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The image's command
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
}

pub(super) fn run(home: &Home, command: &ImageCommand) -> Result<(), Failure> {
    let store = Store::new(home.images());
    match command {
        ImageCommand::Import { file, tag } => import(&store, file, tag.as_ref()),
        ImageCommand::Pack(arguments) => pack(&store, arguments),
        ImageCommand::List { format } => list(&store.list()?, *format),
        ImageCommand::Remove { names } => {
            let remove = |name: &Name| {
                store.remove(name)?;
                report::print(&line(GOOD, "Removed", &name.familiar()));
                Ok(())
            };
            names.iter().map(remove).fold(Ok(()), Result::and)
        }
    }
}

/// Says that an image has been stored.
pub(crate) fn announce(word: &str, record: &Record) {
    let text = format!("{} ({}, {})", record.name.familiar(), record.id.short(), HumanBytes(record.size()));
    report::print(&line(GOOD, word, &text));
}

pub(crate) fn announce_packed(packed: &Packed) {
    packed.warnings.iter().for_each(|warning| report::print_plain(&Finding::warning(RULE, warning)));
    announce(if packed.is_new { "Packed" } else { "Unchanged" }, &packed.record);
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        fail(error.to_string())
    }
}

fn import(store: &Store, file: &Path, tag: Option<&Name>) -> Result<(), Failure> {
    let refuse = |reason: &dyn ToString| fail(format!("cannot import {}: {}", file.display(), reason.to_string()));
    let imported = match file.to_str() {
        Some("-") if io::stdin().is_terminal() => return Err(refuse(&"standard input is a terminal")),
        Some("-") => store.import(io::stdin().lock(), tag),
        _ => store.import(File::open(file).map_err(|error| refuse(&error))?, tag),
    };
    imported.map_err(|error| refuse(&error))?.iter().for_each(|record| announce("Imported", record));
    Ok(())
}

fn pack(store: &Store, arguments: &PackArguments) -> Result<(), Failure> {
    let refuse =
        |reason: &dyn ToString| fail(format!("cannot pack {}: {}", arguments.tag.familiar(), reason.to_string()));
    let recipe = Recipe {
        executable: arguments.executable.clone(),
        arguments: arguments.arguments.clone(),
        additions: arguments.additions.clone(),
        user: arguments.user,
        folder: std::env::current_dir().map_err(|error| refuse(&error))?,
        reach: Reach::everything(),
    };
    let packed = store.pack(&arguments.tag, &recipe).map_err(|error| refuse(&error))?;
    announce_packed(&packed);
    if let Some(output) = &arguments.output {
        save(output, |file| store.export(&packed, file))?;
        report::print(&line(GOOD, "Wrote", &report::printable(&output.to_string_lossy())));
    }
    Ok(())
}

fn list(records: &[Record], format: Format) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    if format == Format::Json {
        let describe = |it: &Record| serde_json::json!({"name": it.name, "id": it.id, "origin": it.origin, "size": it.size(), "digests": it.digests});
        return Ok(writeln!(output, "{}", records.iter().map(describe).collect::<serde_json::Value>())?);
    } else if records.is_empty() {
        report::print("There are no images: `skeg local image pack` and `import` add them.\n");
        return Ok(());
    }
    let width = records.iter().map(|record| record.name.familiar().len()).fold("NAME".len(), usize::max);
    writeln!(output, "{:width$}  {:12}  {:8}  SIZE", "NAME", "ID", "ORIGIN")?;
    for it in records {
        let (name, origin) = (it.name.familiar(), it.origin.as_str());
        writeln!(output, "{name:width$}  {}  {origin:8}  {}", it.id.short(), HumanBytes(it.size()))?;
    }
    Ok(())
}

fn fail(message: String) -> Failure {
    report::print_plain(&Finding::error(RULE, message));
    Failure::Reported
}
