//! The names that an expression takes from outside itself, whether or not the branch that holds them is taken.

use ecow::{EcoString, eco_format};
use skeg_diagnostic::Span;

use super::{Expression, Form, Loop, Part, Step};

#[derive(Debug)]
pub(crate) struct Reference<'a> {
    pub root: &'a str,
    pub steps: &'a [Step],
    pub span: Span,
}

impl Expression {
    /// Adds the references whose root is not in `bound`.
    pub(crate) fn references<'a>(&'a self, bound: &mut Vec<&'a str>, found: &mut Vec<Reference<'a>>) {
        Walk { bound, found }.expression(self);
    }
}

/// The address that a reference starts with (`var.size`, `data.kind.name`), and the steps after it.
pub(crate) fn address<'a>(root: &str, steps: &'a [Step]) -> Option<(EcoString, &'a [Step])> {
    let (names, rest) = steps.split_at_checked(if matches!(root, "data" | "ephemeral") { 2 } else { 1 })?;
    let mut address = EcoString::from(root);
    for step in names {
        address.push('.');
        address.push_str(step.name()?);
    }
    Some((address, rest))
}

/// The one output that the steps after `module.name` read. Of a repeated module they first choose instances.
pub(crate) fn output_of(steps: &[Step], is_repeated: bool) -> Option<&str> {
    match (steps, is_repeated) {
        ([Step::Splat(each), ..], true) => each.first()?.name(),
        ([_, output, ..], true) | ([output, ..], false) => output.name(),
        _ => None,
    }
}

/// The address of a module's instances with one output alone, which can be known before the others.
pub(crate) fn output_key(module: &str, output: &str, is_repeated: bool) -> EcoString {
    eco_format!("{module}{}.{output}", if is_repeated { "[*]" } else { "" })
}

impl Step {
    /// The attribute that `.name` or `["name"]` selects.
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Attribute(name) => Some(&name.text),
            Self::Index(Expression { form: Form::Literal(key), .. }) => key.as_str(),
            _ => None,
        }
    }
}

struct Walk<'w, 'a> {
    bound: &'w mut Vec<&'a str>,
    found: &'w mut Vec<Reference<'a>>,
}

impl<'a> Walk<'_, 'a> {
    fn expression(&mut self, expression: &'a Expression) {
        match &expression.form {
            Form::Literal(_) => {}
            Form::Variable(root) => self.reference(root, &[], expression.span),
            Form::Traversal(base, steps) => {
                match base.keyword() {
                    Some(root) => self.reference(root, steps, expression.span),
                    None => self.expression(base),
                }
                self.steps(steps);
            }
            Form::Template(parts) => self.parts(parts),
            Form::Tuple(items) | Form::Call { arguments: items, .. } => self.all(items),
            Form::Object(items) => self.all(items.iter().flat_map(|(key, value)| [key, value])),
            Form::Not(operand) | Form::Negate(operand) => self.expression(operand),
            Form::Binary(_, operands) => self.all(operands.iter()),
            Form::Conditional(operands) => self.all(operands.iter()),
            Form::For(each) => {
                self.inside(&each.over, |walk| walk.all(each.key.iter().chain([&each.value]).chain(&each.condition)));
            }
        }
    }

    fn all(&mut self, expressions: impl IntoIterator<Item = &'a Expression>) {
        for expression in expressions {
            self.expression(expression);
        }
    }

    fn reference(&mut self, root: &'a str, steps: &'a [Step], span: Span) {
        if !self.bound.contains(&root) {
            self.found.push(Reference { root, steps, span });
        }
    }

    fn steps(&mut self, steps: &'a [Step]) {
        for step in steps {
            match step {
                Step::Attribute(_) => {}
                Step::Index(index) => self.expression(index),
                Step::Splat(steps) => self.steps(steps),
            }
        }
    }

    fn parts(&mut self, parts: &'a [Part]) {
        for part in parts {
            match part {
                Part::Literal(..) => {}
                Part::Interpolation(expression, _) => self.expression(expression),
                Part::If(condition, then, otherwise) => {
                    self.expression(condition);
                    self.parts(then);
                    self.parts(otherwise);
                }
                Part::For(over, body) => self.inside(over, |walk| walk.parts(body)),
            }
        }
    }

    fn inside(&mut self, over: &'a Loop, walk: impl FnOnce(&mut Self)) {
        self.expression(&over.collection);
        let outer = self.bound.len();
        self.bound.extend(over.key.iter().chain([&over.value]).map(EcoString::as_str));
        walk(self);
        self.bound.truncate(outer);
    }
}
