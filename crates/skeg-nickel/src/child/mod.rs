//! The child process: everything that runs Nickel itself.

mod diagnostics;
mod export;
mod literal;
mod machine;
mod offer;
mod overrides;
mod parameters;
mod sources;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use nickel_lang_core::eval::Closure;

use self::machine::Machine;
use crate::process::ANSWER_MARK;
use crate::wire::{Reply, Report, Request, Variable};
use crate::{Library, limits};

/// Answers an [`Evaluator`](crate::Evaluator) on standard input and output, until it goes away.
pub fn serve(library: Library) -> ExitCode {
    limit_resources();
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || {
        let _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        // The parent is gone, perhaps in the middle of an endless loop.
        process::exit(0);
    });
    let worker = thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(move || answer(&requests, library));
    match worker.map(thread::JoinHandle::join) {
        Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
        _ => ExitCode::FAILURE,
    }
}

#[cfg(unix)]
fn limit_resources() {
    use rlimit::Resource;
    // A limit cannot be set where a lower one holds already, or where the system has none of the kind.
    for (resource, most) in [(Resource::AS, limits::MEMORY_BYTES), (Resource::CORE, 0)] {
        let _ = resource.set(most, most);
    }
}

#[cfg(not(unix))]
fn limit_resources() {}

fn answer(requests: &Receiver<String>, library: Library) -> io::Result<()> {
    let mut machine = Machine::new(library);
    let mut output = BufWriter::new(io::stdout().lock());
    for line in requests {
        match serde_json::from_str(&line)? {
            Request::Imports(path) => send(&mut output, &machine.imports(&path))?,
            Request::Evaluate(path, variables) => send(&mut output, &evaluate(&mut machine, &path, &variables))?,
        }
    }
    Ok(())
}

fn send(output: &mut impl Write, answer: &impl serde::Serialize) -> io::Result<()> {
    output.write_all(ANSWER_MARK.as_bytes())?;
    serde_json::to_writer(&mut *output, answer)?;
    output.write_all(b"\n")?;
    output.flush()
}

fn evaluate(machine: &mut Machine, path: &Path, variables: &[Variable]) -> Reply {
    let mut reply = Reply::default();
    let program = machine.prepare(path);
    let is_prepared = program.is_ok();
    if let Err(reports) = program.and_then(|program| run(machine, program, variables, &mut reply)) {
        reply.reports = reports;
    }
    reply.files = machine.sources.take_mentioned();
    if !is_prepared {
        // Nickel leaves a faulty file half checked, and would trust it when it is next imported.
        *machine = Machine::new(machine.sources.library);
    }
    reply
}

fn run(machine: &mut Machine, program: Closure, variables: &[Variable], reply: &mut Reply) -> Result<(), Vec<Report>> {
    let top = machine.evaluate(program).map_err(|error| machine.explain(error))?;
    let (result, applied) = if machine::is_function(&top.value) {
        let parameters = parameters::of(machine, &top, variables).map_err(|error| machine.explain(error))?;
        let applied = overrides::apply(machine, parameters.record.clone(), variables)?;
        let missing = parameters.missing(machine, &applied.taken);
        if !missing.is_empty() {
            return Err(missing);
        }
        (machine.call(top, applied.record.clone()), applied)
    } else {
        let applied = overrides::apply(machine, top, variables)?;
        (applied.record.clone(), applied)
    };
    (reply.nodes, reply.reports) = export::export(machine, result);
    reply.offered = offer::advise(machine, &applied, &mut reply.reports);
    reply.taken = applied.taken;
    Ok(())
}
