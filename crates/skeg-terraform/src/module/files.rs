//! The files of one module as one list of blocks, with the override files merged in.

use std::path::{Path, PathBuf};

use skeg_diagnostic::{Files, Finding};

use crate::fault::{Result, suggest};
use crate::syntax::{BLOCKS, Block, Body, Expression, Form, labels_of, parse_body, parse_json};

/// Each with the extension that takes its place in OpenTofu.
const EXTENSIONS: [(&str, &str); 4] = [(".tf", ".tofu"), (".tf.json", ".tofu.json"), (".tofu", ""), (".tofu.json", "")];
const CONDITIONS: [&str; 3] = ["precondition", "postcondition", "validation"];

pub(super) struct Source {
    pub blocks: Vec<Block>,
    /// Every file was read, so what seems to be missing is missing.
    pub is_complete: bool,
}

pub(super) fn list(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = std::fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| split(path).is_some_and(|(stem, ..)| !stem.starts_with('.')) && path.is_file());
    paths.sort();
    Ok(paths)
}

pub(super) fn read(paths: &[PathBuf], files: &Files, findings: &mut Vec<Finding>) -> Source {
    let mut source = Source { blocks: Vec::new(), is_complete: true };
    let mut overrides = Vec::new();
    for path in paths {
        let (stem, extension, stronger) = split(path).unwrap_or_default();
        if !stronger.is_empty() && paths.contains(&path.with_file_name(format!("{stem}{stronger}"))) {
            continue;
        }
        let parse = if extension.ends_with("json") { parse_json } else { parse_body };
        let body = files.read(path).map_err(Finding::from).and_then(|file| parse(&file)).unwrap_or_else(|fault| {
            source.is_complete = false;
            findings.push(fault);
            Body::default()
        });
        findings.extend(body.attributes.iter().map(|attribute| {
            let fault = Finding::error("terraform/syntax", "an argument must stand in a block");
            fault.at(attribute.name.span).help("name a value in `locals`, or set a variable in a `.tfvars` file")
        }));
        let list = if stem == "override" || stem.ends_with("_override") { &mut overrides } else { &mut source.blocks };
        list.extend(body.blocks.into_iter().filter_map(|it| check(it).map_err(|fault| findings.push(fault)).ok()));
    }
    for block in overrides {
        findings.extend(apply(block, &mut source.blocks).err().filter(|_| source.is_complete));
    }
    source
}

fn split(path: &Path) -> Option<(&str, &'static str, &'static str)> {
    let name = path.file_name()?.to_str()?;
    EXTENSIONS.into_iter().find_map(|(extension, stronger)| {
        let (stem, end) = name.split_at_checked(name.len().checked_sub(extension.len())?)?;
        end.eq_ignore_ascii_case(extension).then_some((stem, extension, stronger))
    })
}

fn check(block: Block) -> Result<Block> {
    let kind = block.kind.text.as_str();
    let syntax = |message: &str| Finding::error("terraform/syntax", message).at(block.header);
    match (labels_of(kind), block.body.blocks.first()) {
        (None, _) => Err(suggest(syntax(&format!("there is no block `{kind}`")), kind, BLOCKS.map(|(it, _)| it))),
        (Some(labels), _) if labels != block.labels.len() => {
            Err(syntax(&format!("a `{kind}` block takes {}", ["no label", "one label", "two labels"][labels])))
        }
        (_, Some(inner)) if kind == "locals" => {
            Err(syntax("`locals` holds no blocks").at(inner.header).help("write `name = {`"))
        }
        _ => Ok(block),
    }
}

fn apply(block: Block, blocks: &mut Vec<Block>) -> Result<()> {
    let nothing = |span| {
        let fault = Finding::error("terraform/override", "there is nothing of this name to override");
        fault.at(span).help("correct the name, or move it to a file that is no override")
    };
    match block.kind.text.as_str() {
        "terraform" => {}
        "locals" => {
            for local in block.body.attributes {
                let mut all =
                    blocks.iter_mut().filter(|it| it.kind.text == "locals").flat_map(|it| &mut it.body.attributes);
                let base = all.find(|it| it.name.text == local.name.text).ok_or_else(|| nothing(local.name.span))?;
                *base = local;
            }
        }
        kind => match blocks.iter_mut().find(|base| identity(base) == identity(&block)) {
            Some(base) => merge(&mut base.body, block.body)?,
            None if kind == "provider" && block.body.get("alias").is_none() => blocks.push(block),
            None => return Err(nothing(block.header)),
        },
    }
    Ok(())
}

fn identity(block: &Block) -> (&str, Vec<&str>, Option<&str>) {
    let alias = block.body.get("alias").filter(|_| block.kind.text == "provider").and_then(Expression::literal);
    (&block.kind.text, block.labels.iter().map(|label| label.text.as_str()).collect(), alias)
}

/// An argument replaces that of its name, and blocks replace all of their kind. Only `lifecycle` is merged.
fn merge(base: &mut Body, mut over: Body) -> Result<()> {
    let is_empty_list = |it: &Expression| matches!(&it.form, Form::Tuple(items) if items.is_empty());
    over.attributes
        .retain(|it| !(matches!(&*it.name.text, "depends_on" | "ignore_changes") && is_empty_list(&it.value)));
    let conditions = over.blocks.iter().map(|it| &it.kind).filter(|kind| CONDITIONS.contains(&&*kind.text));
    if let Some(name) =
        over.attributes.iter().map(|it| &it.name).filter(|it| it.text == "depends_on").chain(conditions).next()
    {
        let fault = Finding::error("terraform/override", format!("`{}` cannot be overridden", name.text));
        return Err(fault.at(name.span).help("change it in the original block"));
    }
    if let Some(lifecycle) = base.blocks.iter_mut().find(|it| it.kind.text == "lifecycle") {
        for changes in over.blocks.extract_if(.., |it| it.kind.text == "lifecycle") {
            merge(&mut lifecycle.body, changes.body)?;
        }
    }
    let kind = |block: &Block| {
        block.labels.first().filter(|_| block.kind.text == "dynamic").unwrap_or(&block.kind).text.clone()
    };
    let names: Vec<_> =
        over.attributes.iter().map(|it| it.name.text.clone()).chain(over.blocks.iter().map(kind)).collect();
    base.attributes.retain(|it| !names.contains(&it.name.text));
    base.blocks.retain(|it| !names.contains(&kind(it)));
    base.attributes.append(&mut over.attributes);
    base.blocks.append(&mut over.blocks);
    Ok(())
}
