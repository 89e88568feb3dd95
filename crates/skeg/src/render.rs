//! `skeg render`.

use std::io::{self, BufWriter, Write};

use skeg_model::{Value, map};

use crate::cli::{RenderArguments, RenderFormat};
use crate::failure::Failure;
use crate::sources;

pub(crate) fn run(arguments: &RenderArguments) -> Result<(), Failure> {
    let bundle = &sources::load(&arguments.sources, (&arguments.destination).into())?.bundle;
    sources::stop_on_errors(&skeg_check::unreadable_metadata(bundle), bundle)?;
    let objects = bundle.manifests.iter().map(|manifest| &*manifest.object);
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match arguments.format {
        RenderFormat::Yaml => {
            let mut document = String::new();
            for object in objects {
                skeg_yaml::write(object, &mut document);
                out.write_all(document.as_bytes())?;
                document.replace_range(.., "---\n");
            }
        }
        RenderFormat::Json => {
            let list = map! { "apiVersion" => "v1", "kind" => "List", "items" => objects.cloned().collect::<Value>() };
            serde_json::to_writer_pretty(&mut out, &Value::Map(list)).map_err(io::Error::from)?;
            writeln!(out)?;
        }
    }
    Ok(out.flush()?)
}
