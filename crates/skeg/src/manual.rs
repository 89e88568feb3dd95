//! `skeg completions` and `skeg manual`, which come from the same definitions as `--help`.

use std::collections::HashMap;
use std::io::{self, Write};

use clap::{Arg, Args, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::cli::Cli;
use crate::failure::Failure;

const EXIT_STATUS: &str = "0 is success, 1 a fault of the input or the rollout, 2 wrong usage, \
                           3 a plan with changes under --exit-code, and 130 an interruption.";

#[derive(Debug, Args)]
pub(crate) struct CompletionsArguments {
    /// For example, put `source <(skeg completions bash)` in ~/.bashrc
    shell: Shell,
}

#[derive(Debug, Args)]
pub(crate) struct ManualArguments {
    /// Print Markdown instead of roff
    #[arg(long)]
    markdown: bool,
}

pub(crate) fn completions(arguments: &CompletionsArguments) -> Result<(), Failure> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "skeg", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub(crate) fn run(arguments: &ManualArguments) -> Result<(), Failure> {
    let mut root = Cli::command().disable_help_subcommand(true).disable_help_flag(true);
    root.build();
    let out = &mut io::stdout().lock();
    Ok(if arguments.markdown { markdown(&root, out) } else { roff(&root, out) }?)
}

/// Each command, followed by its own.
fn below(parent: &Command) -> Vec<&Command> {
    let shown = parent.get_subcommands().filter(|command| !command.is_hide_set());
    shown.flat_map(|command| [command].into_iter().chain(below(command))).collect()
}

fn name(command: &Command) -> &str {
    command.get_bin_name().unwrap_or_default()
}

fn roff(root: &Command, out: &mut impl Write) -> io::Result<()> {
    let page = Man::new(root.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    Roff::new().control("SH", ["EXIT STATUS"]).text([roman(EXIT_STATUS)]).to_writer(out)?;
    for command in below(root) {
        let (page, mut sections) = (Man::new(command.clone()), Vec::new());
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        Roff::new().control("SH", [name(command).to_uppercase().as_str()]).to_writer(out)?;
        // What would be the sections of the command's own page become subsections of this one.
        out.write_all(String::from_utf8_lossy(&sections).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    page.render_version_section(out)
}

fn markdown(root: &Command, out: &mut impl Write) -> io::Result<()> {
    writeln!(
        out,
        "# Commands\n\nThis page is the output of `skeg manual --markdown`. Of the exit statuses, {EXIT_STATUS}"
    )?;
    let mut first_uses = HashMap::new();
    for command in below(root) {
        let about = command.get_long_about().or(command.get_about()).unwrap_or_default().to_string();
        let usage = command.clone().render_usage().to_string().replace("Usage: ", "").replace("\n       ", "\n");
        writeln!(out, "\n## {}\n\n{}.\n\n```text\n{usage}\n```", name(command), about.trim_end_matches('.'))?;
        for (heading, arguments) in groups(command) {
            let table = table(heading, &arguments);
            let first = *first_uses.entry(table.clone()).or_insert(name(command));
            if first == name(command) || arguments.len() < 3 {
                write!(out, "\n{table}")?;
            } else {
                writeln!(out, "\n{heading}: as for [`{first}`](#{}).", first.replace(' ', "-"))?;
            }
        }
    }
    Ok(())
}

/// The arguments under each heading of `--help`.
fn groups(command: &Command) -> Vec<(&str, Vec<&Arg>)> {
    let mut groups: Vec<(_, Vec<_>)> = Vec::new();
    for argument in command.get_arguments().filter(|argument| !argument.is_hide_set()) {
        let heading = argument.get_help_heading().unwrap_or("Arguments");
        match groups.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, arguments)) => arguments.push(argument),
            None => groups.push((heading, vec![argument])),
        }
    }
    groups
}

fn table(heading: &str, arguments: &[&Arg]) -> String {
    let has_variables = arguments.iter().any(|argument| argument.get_env().is_some());
    let row = |[written, variable, meaning]: [&str; 3]| {
        let variable = if has_variables { format!(" {variable} |") } else { String::new() };
        format!("| {written} |{variable} {} |\n", meaning.replace('|', "\\|").replace('\n', " "))
    };
    let rows = arguments.iter().map(|argument| {
        let short = argument.get_short().map(|letter| format!("`-{letter}`, ")).unwrap_or_default();
        let variable = argument.get_env().map(|name| format!("`{}`", name.display())).unwrap_or_default();
        row([&format!("{short}`{argument}`"), &variable, &meaning(argument)])
    });
    [row([heading, "Variable", "Meaning"]), row(["---"; 3])].into_iter().chain(rows).collect()
}

fn meaning(argument: &Arg) -> String {
    let mut parts = Vec::from_iter(argument.get_long_help().or(argument.get_help()).map(ToString::to_string));
    if argument.get_action().takes_values() {
        let choices = argument.get_possible_values().into_iter().filter(|value| !value.is_hide_set());
        let choices: Vec<_> = choices.map(|value| format!("`{}`", value.get_name())).collect();
        parts.extend((!choices.is_empty()).then(|| format!("[one of {}]", choices.join(", "))));
        parts.extend(argument.get_default_values().iter().map(|value| format!("[default: `{}`]", value.display())));
    }
    parts.join(" ")
}
