//! Nickel's evaluator, driven one value at a time.

use std::io;
use std::path::{Path, PathBuf};

use nickel_lang_core::cache::CacheHub;
use nickel_lang_core::closurize::Closurize;
use nickel_lang_core::error::{Error, EvalError, NullReporter, ParseErrors};
use nickel_lang_core::eval::cache::CacheImpl;
use nickel_lang_core::eval::value::{Container, NickelValue};
use nickel_lang_core::eval::{Closure, Environment, VirtualMachine, VmContext};
use nickel_lang_core::identifier::LocIdent;
use nickel_lang_core::label::Label;
use nickel_lang_core::position::{PosIdx, RawSpan};
use nickel_lang_core::term::record::{Field, RecordAttrs, RecordData};
use nickel_lang_core::term::{BinaryOp, RuntimeContract, Term, make};
use nickel_lang_core::transform::{self, import_resolution};

use super::diagnostics;
use super::sources::Sources;
use crate::Library;
use crate::wire::{Place, Report};

pub(super) struct Machine {
    pub context: VmContext<CacheHub, CacheImpl>,
    pub sources: Sources,
    standard_library: Option<Environment>,
}

impl Machine {
    pub(super) fn new(library: Library) -> Self {
        let context = VmContext::new(CacheHub::new(), io::sink(), NullReporter {});
        Self { context, sources: Sources::new(library), standard_library: None }
    }

    pub(super) fn imports(&mut self, path: &Path) -> Vec<PathBuf> {
        self.sources.imports(&mut self.context.import_resolver, path)
    }

    /// Reads, parses and type-checks a file and its imports.
    pub(super) fn prepare(&mut self, path: &Path) -> Result<Closure, Vec<Report>> {
        let id = self.sources.open(&mut self.context.import_resolver, path)?;
        self.context.prepare_eval(id).map(Closure::from).map_err(|error| self.explain(error))
    }

    /// Readies a term that was built here, as [`Self::prepare`] does one from a file.
    pub(super) fn compile(&mut self, term: NickelValue) -> Result<NickelValue, Error> {
        let VmContext { pos_table, import_resolver, .. } = &mut self.context;
        let resolved = import_resolution::strict::resolve_imports(pos_table, term, import_resolver)?;
        transform::transform(pos_table, resolved.transformed_term, None)
            .map_err(|error| Error::ParseErrors(ParseErrors::from(error)))
    }

    /// Evaluates as far as the outermost constructor: the members of a record or an array stay as they are.
    pub(super) fn evaluate(&mut self, closure: Closure) -> Result<Closure, EvalError> {
        let context = &mut self.context;
        let library = (self.standard_library)
            .get_or_insert_with(|| context.import_resolver.mk_eval_env(&mut context.cache))
            .clone();
        VirtualMachine::new_empty_env(context).with_initial_env(library).eval_closure(closure)
    }

    /// Evaluates `value` as if it were that of `field`, whose record was evaluated in `env`.
    pub(super) fn evaluate_as(&mut self, value: NickelValue, field: &Field, env: &Environment) -> Option<Closure> {
        let value = RuntimeContract::apply_all(value, field.pending_contracts.iter().cloned(), PosIdx::NONE);
        self.evaluate(Closure { value, env: env.clone() }).ok()
    }

    /// What a field holds now. One with no value holds the defaults of its contract, if that is a record's.
    pub(super) fn current(&mut self, field: &Field, env: &Environment) -> Option<Closure> {
        if let Some(value) = &field.value {
            return self.evaluate_as(value.clone(), field, env);
        }
        let defaults = self.evaluate_as(NickelValue::empty_record(), field, env);
        defaults.filter(|defaults| fields(&defaults.value).next().is_some())
    }

    pub(super) fn call(&mut self, function: Closure, argument: Closure) -> Closure {
        NickelValue::from(Term::app(self.enclose(function), self.enclose(argument))).into()
    }

    pub(super) fn merge(&mut self, record: Closure, patch: NickelValue) -> Closure {
        let merge = BinaryOp::Merge(Label::default().into());
        make::op2(merge, self.enclose(record), patch).into()
    }

    pub(super) fn span(&self, position: PosIdx) -> Option<RawSpan> {
        self.context.pos_table.get(position).into_opt()
    }

    /// `None` unless the span is in one of the user's files.
    pub(super) fn place(&mut self, span: Option<RawSpan>) -> Option<Place> {
        self.sources.place(span?)
    }

    pub(super) fn explain(&mut self, error: impl Into<Error>) -> Vec<Report> {
        diagnostics::reports(error.into(), self.context.import_resolver.sources.files().clone(), &mut self.sources)
    }

    fn enclose(&mut self, closure: Closure) -> NickelValue {
        closure.value.closurize(&mut self.context.cache, closure.env)
    }
}

/// The fields of an evaluated record; none for any other value.
pub(super) fn fields(value: &NickelValue) -> impl Iterator<Item = (&LocIdent, &Field)> {
    value.as_record().and_then(Container::into_opt).into_iter().flat_map(|it| &it.fields)
}

/// A record whose fields do not see each other.
pub(super) fn record(fields: impl IntoIterator<Item = (LocIdent, Field)>) -> NickelValue {
    let data = RecordData::new(fields.into_iter().collect(), RecordAttrs::default(), None);
    Term::Closurize(NickelValue::record_posless(data)).into()
}

pub(super) fn is_function(value: &NickelValue) -> bool {
    matches!(value.as_term(), Some(Term::Fun(_)))
}
