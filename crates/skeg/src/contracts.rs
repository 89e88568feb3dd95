//! `skeg contracts`.

use std::fs;
use std::io::{self, Write};

use skeg_diagnostic::count;
use skeg_source::contracts;

use crate::cli::ContractsArguments;
use crate::failure::Failure;
use crate::report;
use crate::save::save;

pub(crate) fn run(arguments: &ContractsArguments) -> Result<(), Failure> {
    let folder = arguments.folder.join(contracts::FOLDER);
    let paths = contracts::paths();
    for (path, text) in paths.iter().filter_map(|path| Some((folder.join(path), contracts::text(path)?))) {
        let parent = path.parent().unwrap_or(&folder);
        fs::create_dir_all(parent)
            .map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", parent.display())))?;
        save(&path, |mut file| file.write_all(text.as_bytes()))?;
    }
    report::print(&format!("wrote {} to {}\n", count(paths.len(), "file"), folder.display()));
    Ok(())
}
