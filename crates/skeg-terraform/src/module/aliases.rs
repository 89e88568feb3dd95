//! Which configuration of its provider a resource gets, through the `providers` of the calls above it.

use ecow::{EcoString, eco_format};
use skeg_diagnostic::Span;

use super::tree::Tree;
use crate::syntax::{Block, Expression, Form, Step};

/// `name` or `name.alias`.
#[derive(Clone, Copy, PartialEq)]
struct Configuration<'a> {
    name: &'a str,
    alias: Option<&'a str>,
}

/// The alias in the root module, or the address of the module that configures the provider itself. The error is the
/// place that chooses a configuration for each instance.
pub(super) fn resolve(tree: &Tree, mut module: usize, resource: &Block) -> Result<Option<EcoString>, Span> {
    let implied = resource.labels[0].text.split('_').next().unwrap_or_default();
    let mut wanted = match resource.body.get("provider") {
        Some(provider) => Configuration::of(provider).ok_or(provider.span)?,
        None => Configuration { name: implied, alias: None },
    };
    while let Some(caller) = tree.modules[module].caller {
        if tree.blocks(module).iter().any(|block| wanted.is_set_by(block)) {
            let own = &tree.modules[module];
            return Ok(Some(wanted.alias.map_or_else(|| own.address().into(), |it| eco_format!("{}{it}", own.prefix))));
        }
        if let Some(Expression { form: Form::Object(passed), .. }) = tree.block(caller).body.get("providers")
            && let Some((_, outer)) = passed.iter().find(|(inner, _)| Configuration::of(inner) == Some(wanted))
        {
            wanted = Configuration::of(outer).ok_or(outer.span)?;
        }
        module = caller.module;
    }
    // A second provider for the same kinds may also go by a name of its own.
    Ok(wanted.alias.or((wanted.name != implied).then_some(wanted.name)).map(EcoString::from))
}

impl<'a> Configuration<'a> {
    fn of(expression: &'a Expression) -> Option<Self> {
        if let Form::Traversal(base, steps) = &expression.form {
            let [Step::Attribute(alias)] = steps.as_slice() else { return None };
            return Some(Self { name: base.keyword()?, alias: Some(&alias.text) });
        }
        let text = expression.keyword().or_else(|| expression.literal())?;
        let (name, alias) = text.split_once('.').map_or((text, None), |(name, alias)| (name, Some(alias)));
        Some(Self { name, alias })
    }

    /// A block with nothing but an alias only declares that one is passed in.
    fn is_set_by(self, block: &Block) -> bool {
        let is_setting = |name: &str| !matches!(name, "alias" | "version");
        block.kind.text == "provider"
            && block.labels[0].text == self.name
            && block.body.get("alias").and_then(Expression::literal) == self.alias
            && (!block.body.blocks.is_empty() || block.body.attributes.iter().any(|it| is_setting(&it.name.text)))
    }
}
