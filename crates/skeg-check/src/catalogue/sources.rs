//! The rules of reading sources.

use super::{Section, rule};

pub(super) const SOURCES: Section = Section {
    title: "Reading sources",
    is_adjustable: false,
    rules: &[
        rule(
            "source/unreadable",
            "A file that cannot be read",
            "It is missing, forbidden, too large, or not text in UTF-8 or in UTF-16 with a byte-order mark.",
        ),
        rule(
            "source/not-an-object",
            "A document that is not a Kubernetes object",
            "Every object needs `apiVersion` and `kind`.",
        ),
        rule(
            "source/passed-over",
            "Files that were not read as manifests (a note)",
            "In a folder, skeg leaves out what holds no Kubernetes objects. Name such a file itself to have it read.",
        ),
        rule("source/unsupported", "A source that skeg does not read", "This build of skeg was made without Nickel."),
        rule(
            "source/tool",
            "A tool that is missing or cannot be run",
            "A kustomization needs `kustomize` or `kubectl` on the path, and a chart needs `helm`.",
        ),
        rule(
            "source/ambiguous",
            "A folder that can be rendered in more than one way",
            "Overlays of one base are alternatives, such as staging and production. Name one.",
        ),
        rule(
            "source/part",
            "A part of a chart or a kustomization, named by itself",
            "A template or a patch is no manifest. A kustomization's resource is one, so that is only a warning.",
        ),
        rule(
            "kustomize/render",
            "What Kustomize says about a kustomization",
            "Its errors stop the run, and its warnings are notes. skeg switches on none of its plugins.",
        ),
        rule("helm/render", "What Helm says about a chart", "Its errors stop the run, and its warnings are notes."),
        rule(
            "helm/values",
            "Values that are not a map, or that no chart is there to take",
            "`--values` goes to Helm charts alone.",
        ),
        rule(
            "helm/hook",
            "A hook that skeg does not run as Helm would",
            "Hooks of install and upgrade are run, and those of tests are left out. Any other is an error.",
        ),
        rule(
            "helm/unstable",
            "A value that differs each time a chart is rendered (a warning)",
            "A random password, say. It is set when its object is created, and no later deploy changes it.",
        ),
        rule(
            "helm/lookup",
            "A chart that asks the cluster for objects (a warning)",
            "`helm template` answers each `lookup` with nothing, so the chart takes the way for a first install.",
        ),
        rule(
            "source/limit",
            "A source that is too large, deep or slow",
            "The limits are far above what manifests need, so look for runaway recursion or expansion.",
        ),
        rule(
            "source/project",
            "A fault in skeg.toml, or no sources",
            "Also an `--env` that the project lacks, and projects in one run that name different targets.",
        ),
        rule(
            "source/variable",
            "A variable that cannot be read or that no source takes",
            "A misspelt variable would otherwise leave its default in force.",
        ),
        rule(
            "source/annotation",
            "An annotation under `skeg.dev/` that is unknown, or has a wrong value",
            "These say how to deploy an object, so none is passed over.",
        ),
        rule(
            "source/rule-name",
            "A rule that cannot be allowed or denied",
            "A name in `[check]` of skeg.toml, or in the annotation `skeg.dev/allow`, is unknown, is not one of the \
             rules on objects, or is both allowed and denied.",
        ),
        rule(
            "source/no-crds",
            "A path for CRDs that holds none",
            "`--crds` and `crds` name files or folders of CustomResourceDefinitions.",
        ),
        rule(
            "yaml/syntax",
            "Text that is not YAML",
            "The finding points at where reading stopped; the slip is often in the indentation just above.",
        ),
        rule(
            "yaml/duplicate-key",
            "A key written twice in one map",
            "kubectl keeps the last and drops the first without a word. A key may override one that `<<` merges in.",
        ),
        rule(
            "yaml/type",
            "YAML that JSON cannot hold",
            "A key that is a list, a map or null, a number that is not finite, or a tag that does not fit its value. \
             An unrendered `{{ template }}` looks like this.",
        ),
        rule("nickel/syntax", "Text that is not Nickel", "The message is that of Nickel's parser."),
        rule("nickel/import", "An import that cannot be read", "Paths start from the folder of the importing file."),
        rule("nickel/type", "A type error in Nickel", "The finding points at the expression that has the wrong type."),
        rule(
            "nickel/contract",
            "A value that breaks its contract",
            "The finding shows both the value and the contract.",
        ),
        rule("nickel/undefined", "A field that has no value", "Define it, or give it with `--var PATH=VALUE`."),
        rule(
            "nickel/evaluation",
            "A Nickel program that fails",
            "For example a missing field, or two values that cannot be merged.",
        ),
        rule(
            "nickel/export",
            "A Nickel value that is not data",
            "Functions cannot be part of an object. Mark such a field `not_exported`.",
        ),
        rule(
            "nickel/crash",
            "The Nickel evaluator ended unexpectedly",
            "It runs in a process of its own, so the other sources were still read.",
        ),
        rule(
            "terraform/syntax",
            "Text that is not a valid Terraform module",
            "A fault in the syntax, or a block that a module cannot have.",
        ),
        rule(
            "terraform/duplicate",
            "A name declared twice in a module",
            "All `.tf` files of one folder are one module.",
        ),
        rule(
            "terraform/value",
            "An expression that cannot be evaluated",
            "For example a wrong type, a missing attribute or a function that fails.",
        ),
        rule(
            "terraform/unknown",
            "A value that only Terraform knows, or a variable with none",
            "Give it with `--state` or `--var`. To `check` and `rehearse` it is a warning: they go on around it.",
        ),
        rule(
            "terraform/module",
            "A module that cannot be read, or is not installed",
            "Run `terraform init`, or name it with `--leave`. To `check` and `rehearse`, one that is not installed is a \
             warning.",
        ),
        rule(
            "terraform/state",
            "A file for `--state` that cannot be used",
            "skeg reads a state of version 4, and the output of `terraform show -json` for a state or a plan.",
        ),
        rule(
            "terraform/override",
            "An override file that cannot be merged",
            "It can only change what another file declares, and neither `depends_on` nor conditions.",
        ),
        rule(
            "terraform/lifecycle",
            "A `lifecycle` setting of which skeg does only a part (a warning)",
            "`replace_triggered_by` gives order, and replaces nothing.",
        ),
        rule(
            "terraform/reference",
            "A name that is not declared",
            "A variable, local, resource or function that the module lacks, or that cannot be used in this place.",
        ),
        rule(
            "terraform/argument",
            "An argument that is unknown, missing or malformed",
            "For example a `yaml_body` that holds no object, or more than one.",
        ),
        rule(
            "terraform/variable",
            "A variable that a module is not given, or a faulty file of variables",
            "Set it in the `module` block, or give it a default.",
        ),
        rule(
            "terraform/condition",
            "A validation, precondition or postcondition that is false",
            "The message is the block's own `error_message`.",
        ),
        rule(
            "terraform/cycle",
            "A value that depends on itself, or a module that calls itself",
            "Remove one of the references that the finding shows.",
        ),
        rule(
            "terraform/provider-alias",
            "Resources for more than one provider",
            "One run has one cluster. Choose with `--provider-alias`, or `provider-alias` in skeg.toml.",
        ),
        rule(
            "terraform/left-to-terraform",
            "Resources that hold no manifests (a note)",
            "skeg neither reads nor deploys them.",
        ),
        rule(
            "terraform/unsupported",
            "A part of Terraform that skeg does not evaluate",
            "skeg reads the resources that hold manifests, and runs no provider.",
        ),
    ],
};
