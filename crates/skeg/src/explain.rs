//! `skeg explain`.

use std::io::{self, Write};

use skeg_check::catalogue::{self, SECTIONS};

use crate::cli::ExplainArguments;
use crate::failure::Failure;
use crate::report;

const LINE_WIDTH: usize = 100;

pub(crate) fn run(arguments: &ExplainArguments) -> Result<(), Failure> {
    let out = &mut io::stdout().lock();
    match arguments.rule.as_deref().map(catalogue::find) {
        Some(Ok((section, rule))) => {
            writeln!(out, "{}: {}\n\n{}", rule.name, rule.summary, wrap(rule.detail))?;
            if section.is_adjustable {
                writeln!(out, "\nTo allow it for one object, annotate that with `skeg.dev/allow: {}`.", rule.name)?;
                writeln!(out, "For a project, list it under `allow` or `deny` in the table `[check]` of skeg.toml.")?;
            }
        }
        Some(Err(finding)) => {
            report::print_plain(&finding);
            return Err(Failure::Usage);
        }
        None if arguments.markdown => page(out)?,
        None => list(out)?,
    }
    Ok(())
}

fn list(out: &mut impl Write) -> io::Result<()> {
    let width = SECTIONS.iter().flat_map(|section| section.rules).map(|rule| rule.name.len()).max().unwrap_or(0);
    for section in SECTIONS {
        writeln!(out, "{}", section.title)?;
        section.rules.iter().try_for_each(|rule| writeln!(out, "  {:width$}  {}", rule.name, rule.summary))?;
        writeln!(out)?;
    }
    writeln!(out, "`skeg explain RULE` says more about one.")
}

fn page(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# Rules\n\nThis page is the output of `skeg explain --markdown`.")?;
    for section in SECTIONS {
        writeln!(out, "\n## {}\n", section.title)?;
        if section.is_adjustable {
            writeln!(out, "These can be [allowed or denied](checking.md#allowing-and-denying).\n")?;
        }
        writeln!(out, "| Rule | Finds | Details |\n| --- | --- | --- |")?;
        for rule in section.rules {
            writeln!(out, "| `{}` | {} | {} |", rule.name, rule.summary, rule.detail.replace('|', "\\|"))?;
        }
    }
    Ok(())
}

fn wrap(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n")
}
