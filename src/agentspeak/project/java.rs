//! The one warning about all that a project asks of Java.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::agentspeak::syntax::project::{ProjectFile, Text};
use crate::files::{Diagnostic, Label, Source};

#[derive(Default)]
pub(super) struct JavaParts {
    /// Each thing that is missing, where it is written, and what happens without it.
    missing: Vec<(String, Label)>,
    /// The environment's class, and the file that stands in for it.
    stand_in: Option<(String, Label)>,
    hint: Option<String>,
}

fn label(name: &Text, source: &Arc<Source>, message: &str) -> (String, Label) {
    let label =
        Label { source: Arc::clone(source), span: name.span.range(), message: message.into() };
    (name.value.clone(), label)
}

impl JavaParts {
    /// Notes all but the environment.
    pub fn add(&mut self, file: &ProjectFile, source: &Arc<Source>) {
        let kinds = [
            (&file.infrastructure, "the agents run in this process instead"),
            (&file.organisations, "no agent has a role or an obligation"),
            (&file.classes, "ignored"),
        ];
        for (names, effect) in kinds {
            let needed =
                names.iter().filter(|name| !matches!(name.value.as_str(), "Centralised" | "Local"));
            self.missing.extend(needed.map(|name| label(name, source, effect)));
        }
    }

    /// `file` is what could have stood in for it.
    pub fn add_missing_environment(
        &mut self,
        name: &Text,
        source: &Arc<Source>,
        file: Option<&str>,
    ) {
        let effect = "nothing is perceived, and each action is logged and succeeds";
        self.missing.push(label(name, source, effect));
        self.hint = Some(match file {
            Some(file) => format!(
                "a world in `{file}`, beside the agents, would stand in for `{}`",
                name.value
            ),
            None => "give the agents a world with `--environment FILE.asl`".into(),
        });
    }

    pub fn add_stand_in(&mut self, class: &Text, source: &Arc<Source>, world: &Source) {
        let effect =
            format!("`{}` stands in for the Java class `{}`", world.file_name(), class.value);
        self.stand_in = Some(label(class, source, &effect));
    }

    /// With the programs' `includes` from Java archives.
    pub fn warning(&self, includes: Vec<Diagnostic>) -> Option<Diagnostic> {
        let mut includes = includes.into_iter();
        let mut warning = match (&self.missing[..], &self.stand_in) {
            ([], None) => includes.next()?,
            ([], Some((_, label))) => Diagnostic::warning(&label.message)
                .at(&label.source, label.span.clone())
                .hint("to leave Java out, write the file's name in place of the class"),
            (missing, stand_in) => {
                let names: IndexSet<_> =
                    missing.iter().map(|(name, _)| format!("`{name}`")).collect();
                let title = format!(
                    "this project needs Java, and runs without {}",
                    Vec::from_iter(names).join(", ")
                );
                let labels =
                    missing.iter().chain(stand_in).map(|(_, label)| label.clone()).collect();
                Diagnostic { labels, hint: self.hint.clone(), ..Diagnostic::warning(title) }
            }
        };
        let left_out = |label| Label { message: "these plans are left out".into(), ..label };
        warning.labels.extend(includes.flat_map(|it| it.labels).map(left_out));
        Some(warning)
    }
}
