//! The evaluated contents of a block. A provider takes what it knows, and what is left over is a fault.

use ecow::EcoString;
use skeg_diagnostic::{Finding, Span};

use crate::eval::Scope;
use crate::fault::{Result, suggest};
use crate::syntax::{Block, Expression, Name, Reference};
use crate::{Entry, Type, Value};

const RULE: &str = "terraform/argument";

#[derive(Debug)]
pub struct Arguments {
    /// The kind of the block, and where its header is.
    name: Name,
    values: Vec<(Name, Value)>,
    blocks: Vec<Arguments>,
    /// The arguments from JSON, which are blocks if they are asked for as such.
    ambiguous: Vec<EcoString>,
    /// The kinds of `dynamic` blocks whose collection is unknown.
    uncounted: Vec<(Name, Value)>,
    asked: Vec<&'static str>,
    faults: Vec<Finding>,
}

impl Arguments {
    /// Takes an argument that is set and not null. One that is unknown or does not convert is a fault.
    pub fn optional(&mut self, name: &'static str, ty: &Type) -> Option<Value> {
        let value = self.take(name)?;
        self.need(&value).then(|| self.accept(value.convert(ty))).flatten()
    }

    /// Takes an argument, and gives its draft if it is unknown. That is still a fault.
    pub fn drafted(&mut self, name: &'static str, ty: &Type) -> Option<Value> {
        let value = self.take(name)?;
        if self.need(&value) { self.accept(value.convert(ty)) } else { value.draft().convert(ty).ok() }
    }

    /// Whether all of the value is known. Each part that is not is a fault.
    pub fn need(&mut self, value: &Value) -> bool {
        self.faults.extend(value.lacks());
        value.find_unknown().is_none()
    }

    /// Some unknown value in the block or in those inside it.
    pub fn find_unknown(&self) -> Option<&Value> {
        let own = self.values.iter().chain(&self.uncounted).find_map(|(_, value)| value.find_unknown());
        own.or_else(|| self.blocks.iter().find_map(Self::find_unknown))
    }

    pub fn required(&mut self, name: &'static str, ty: &Type) -> Option<Value> {
        self.demand(name);
        self.optional(name, ty)
    }

    /// It is a fault if the argument is not set.
    pub fn demand(&mut self, name: &str) {
        if self.values.iter().all(|(set, value)| set.text != name || value.is_null()) {
            self.faults.push(Finding::error(RULE, format!("`{}` needs `{name}`", self.name.text)).at(self.name.span));
        }
    }

    /// Takes an argument whose parts may be unknown.
    pub fn take(&mut self, name: &'static str) -> Option<Value> {
        self.asked.push(name);
        let position = self.values.iter().position(|(set, _)| set.text == name)?;
        Some(self.values.remove(position).1).filter(|value| !value.is_null())
    }

    pub fn flag(&mut self, name: &'static str) -> Option<bool> {
        self.optional(name, &Type::Bool).map(|flag| flag.is_true())
    }

    /// Takes the nested blocks of a kind, and reads each.
    pub fn blocks<T>(&mut self, kind: &'static str, mut read: impl FnMut(&mut Self) -> Option<T>) -> Vec<T> {
        self.asked.push(kind);
        if let Some(unknown) = self.unknown_blocks(kind) {
            self.need(&unknown);
        }
        let mut results = Vec::new();
        for mut block in self.blocks.extract_if(.., |block| block.name.text == kind) {
            results.extend(read(&mut block));
            self.faults.extend(block.finish());
        }
        results
    }

    /// Takes all the blocks of a kind if it is unknown how many there are, and returns the value that would tell.
    pub fn unknown_blocks(&mut self, kind: &'static str) -> Option<Value> {
        let unfolded = self.ambiguous.iter().any(|name| name == kind).then(|| self.unfold(kind)).flatten();
        let unknown =
            self.uncounted.extract_if(.., |(name, _)| name.text == kind).last().map(|(_, it)| it).or(unfolded)?;
        self.blocks.retain(|block| block.name.text != kind);
        Some(unknown)
    }

    /// Makes blocks of an argument that is an object or a list of them. One that is unknown is returned instead.
    pub fn unfold(&mut self, name: &'static str) -> Option<Value> {
        let (key, value) = (self.key(name)?, self.take(name)?);
        let objects = if value.shape().is_some() { value.items() } else { std::slice::from_ref(&value) };
        for object in objects.iter().map(|object| value.part(object)) {
            if object.is_unknown() {
                self.blocks.retain(|block| block.name.text != name);
                return Some(object);
            } else if !object.is_record() {
                self.faults.push(object.is_not("an object").at(key));
            }
            let span = if value.is_record() { key } else { object.span.unwrap_or(key) };
            let argument =
                |it: &Entry| (Name { text: it.name.clone(), span: it.key.unwrap_or(span) }, object.part(&it.value));
            let is_json = self.ambiguous.iter().any(|it| it == name);
            let entries = || object.entries().iter().filter(|it| !(is_json && it.name == "//"));
            let ambiguous = entries().filter(|_| is_json).map(|it| it.name.clone()).collect();
            self.blocks.push(Self {
                values: entries().map(argument).collect(),
                ambiguous,
                ..Self::new(Name { text: name.into(), span })
            });
        }
        None
    }

    /// Makes the arguments of these names sensitive, and returns where their parts are written.
    pub fn conceal(&mut self, is_secret: impl Fn(&str) -> bool) -> Vec<Span> {
        let mut spans = Vec::new();
        for (_, value) in self.values.iter_mut().filter(|(name, _)| is_secret(&name.text)) {
            spans.extend(value.children().map(|part| part.span).chain(value.as_str().map(|_| value.span)).flatten());
            *value = value.clone().sensitive_if(true);
        }
        spans
    }

    /// Where the block's header is.
    pub fn span(&self) -> Span {
        self.name.span
    }

    /// Where the name of an argument is, until it is taken.
    pub fn key(&self, name: &str) -> Option<Span> {
        self.values.iter().find(|(set, _)| set.text == name).map(|(set, _)| set.span)
    }

    /// Keeps the fault, if it is one.
    pub fn accept<T>(&mut self, outcome: Result<T>) -> Option<T> {
        outcome.map_err(|fault| self.faults.push(fault)).ok()
    }

    /// The faults so far, and one for each argument or block that nobody took.
    pub fn finish(mut self) -> Vec<Finding> {
        let values = self.values.iter().map(|(name, _)| (name, "argument", "write it as a block, without `=`"));
        let blocks = self.blocks.iter().map(|it| &it.name).chain(self.uncounted.iter().map(|(name, _)| name));
        for (name, what, other_form) in values.chain(blocks.map(|name| (name, "block", "set it with `=`"))) {
            let fault =
                Finding::error(RULE, format!("`{}` takes no {what} `{}`", self.name.text, name.text)).at(name.span);
            self.faults.push(if self.asked.contains(&&*name.text) {
                fault.help(other_form)
            } else {
                suggest(fault, &name.text, self.asked.iter().copied())
            });
        }
        self.faults
    }

    fn new(name: Name) -> Self {
        let (values, blocks, ambiguous, uncounted, asked, faults) = Default::default();
        Self { name, values, blocks, ambiguous, uncounted, asked, faults }
    }

    pub(super) fn evaluate(
        kind: &str,
        block: &Block,
        is_skipped: &dyn Fn(&str) -> bool,
        scope: &mut Scope<'_>,
        faults: &mut Vec<Finding>,
    ) -> Self {
        let mut arguments = Self::new(Name { text: kind.into(), span: block.header });
        for attribute in block.body.attributes.iter().filter(|it| !is_skipped(&it.name.text)) {
            arguments.ambiguous.extend(attribute.may_be_block.then(|| attribute.name.text.clone()));
            match scope.evaluate(&attribute.value) {
                Ok(value) => arguments.values.push((attribute.name.clone(), value)),
                Err(fault) => faults.push(fault),
            }
        }
        for nested in block.body.blocks.iter().filter(|it| !is_skipped(&it.kind.text)) {
            if nested.kind.text != "dynamic" {
                arguments.blocks.push(Self::evaluate(&nested.kind.text, nested, &|_| false, scope, faults));
            } else if let Err(fault) = arguments.expand(nested, scope, faults) {
                faults.push(fault);
            }
        }
        arguments
    }

    fn expand(&mut self, block: &Block, scope: &mut Scope<'_>, faults: &mut Vec<Finding>) -> Result<()> {
        let dynamic = Dynamic::of(block).ok_or_else(|| malformed(block.header))?;
        let collection = scope.evaluate(dynamic.collection)?;
        if collection.is_unknown() {
            self.uncounted.push((Name { text: dynamic.kind.into(), span: block.header }, collection.derived()));
        } else if collection.shape().is_none() && !collection.is_record() {
            return Err(collection.is_not("a collection"));
        }
        for (key, value) in collection.pairs() {
            let element = Value::object([Entry::new("key", key), Entry::new("value", value)]);
            scope.bound.push((EcoString::from(dynamic.iterator), element));
            self.blocks.push(Self::evaluate(dynamic.kind, dynamic.content, &|_| false, scope, faults));
            scope.bound.pop();
        }
        Ok(())
    }
}

/// Adds the references of a nested block.
pub(super) fn references<'a>(block: &'a Block, bound: &mut Vec<&'a str>, found: &mut Vec<Reference<'a>>) {
    if block.kind.text != "dynamic" {
        block.body.attributes.iter().for_each(|attribute| attribute.value.references(bound, found));
        block.body.blocks.iter().for_each(|nested| references(nested, bound, found));
    } else if let Some(dynamic) = Dynamic::of(block) {
        dynamic.collection.references(bound, found);
        bound.push(dynamic.iterator);
        references(dynamic.content, bound, found);
        bound.pop();
    }
}

struct Dynamic<'a> {
    kind: &'a str,
    iterator: &'a str,
    collection: &'a Expression,
    content: &'a Block,
}

impl<'a> Dynamic<'a> {
    fn of(block: &'a Block) -> Option<Self> {
        let ([kind], [content]) = (block.labels.as_slice(), block.body.blocks.as_slice()) else { return None };
        let iterator = block.body.get("iterator").map_or(Some(kind.text.as_str()), Expression::keyword)?;
        let dynamic = Self { kind: &kind.text, iterator, collection: block.body.get("for_each")?, content };
        (content.kind.text == "content").then_some(dynamic)
    }
}

fn malformed(header: Span) -> Finding {
    Finding::error(RULE, "a `dynamic` block takes a label, `for_each` and one `content` block").at(header)
}
