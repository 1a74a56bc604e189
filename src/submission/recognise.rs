//! Working out from a program's text whether it is a bot, and for which game and role.

use std::collections::BTreeSet;

use crate::agentspeak::load::{Reading, Written};
use crate::agentspeak::syntax::ast::{Clause, Literal};
use crate::agentspeak::syntax::walk::{Role as Part, walk};
use crate::agentspeak::term::{StepKind, TriggerKind};
use crate::arena::adapter;
use crate::files::Kind;
use crate::game::{ClassicRules, Role, Rules, VoyageRules};
use crate::learn::names::{CAST_MEMBER, CHARACTER, NEW_ST, PLAYS};

const ROLES: [Role; 2] = [Role::Crewmate, Role::Impostor];

pub(crate) const CLASSIC: &str = "classic";
const VOYAGE: &str = "voyage";
const INQUEST: &str = "inquest";

/// The actions that only one role has a use for, in the order of [`ROLES`].
const ROLE_ACTIONS: [&[&str]; 2] =
    [&["repair", "work"], &["kill", "deceive", "fake", "vent", "sabotage"]];
/// The actions and percepts that need Inquest's rules.
const INQUEST_NAMES: &[&str] = &[
    "examine",
    "read_log",
    "watch",
    "track",
    "invite",
    "ask_route",
    "route",
    "reply_to",
    "argued",
    "noted",
    "claim_at",
    "my_route",
];
/// A program with a plan for one of these plays without being called on by another.
const PROMPTS: [&str; 3] = ["turn", "tick", NEW_ST.text()];
/// The built-in bots of both roles and both games include these files.
const SHARED_LIBRARY: &str = "/lib/inquest/";

pub(crate) struct Recognised {
    /// Whether it starts to play by itself. A helper file does not.
    pub is_bot: bool,
    /// Whether it only tests the programs that it includes.
    pub is_test: bool,
    /// The built-in scenario that it was written for, if that can be told.
    pub scenario: Option<&'static str>,
    /// Both, if that cannot be told.
    pub roles: Vec<Role>,
}

type Names<'a> = BTreeSet<(&'a str, usize)>;

#[derive(Default)]
struct Uses<'a> {
    actions: Names<'a>,
    triggers: Names<'a>,
    /// Those in arguments too: a bot may draw its action from a list.
    all: Names<'a>,
    /// In its own files, the actions and the beliefs that it waits for or asks about.
    own: Names<'a>,
    declaration: Option<&'a Literal>,
    has_goal: bool,
    has_test: bool,
    is_cast: bool,
    is_character: bool,
}

impl<'a> Uses<'a> {
    fn of(clauses: impl IntoIterator<Item = &'a Written>) -> Self {
        let mut uses = Self::default();
        for written in clauses {
            if let Clause::Plan(plan) = &written.clause {
                let mut marks = plan.label.iter().flat_map(|label| &label.annots.items);
                uses.has_test |= marks.any(|mark| mark.as_text() == Some("test"));
            }
            let is_own = !written.source.is_built_in();
            let is_shared = !is_own && written.source.name().contains(SHARED_LIBRARY);
            uses.has_goal |= matches!(written.clause, Clause::Goal(_));
            walk(&written.clause, &mut |literal, part| {
                let name = (literal.name.text.as_str(), literal.args.len());
                if matches!(part, Part::Fact | Part::RuleHead) {
                    uses.has_goal |= name.0 == "desire";
                    uses.is_cast |= name.0 == CAST_MEMBER.text();
                    uses.is_character |= name == CHARACTER.signature();
                    if name == PLAYS.signature() && (is_own || uses.declaration.is_none()) {
                        uses.declaration = Some(literal);
                    }
                } else if !is_shared {
                    uses.all.insert(name);
                    let kept = match part {
                        Part::Step(StepKind::Do) => &mut uses.actions,
                        Part::Trigger(TriggerKind::BeliefAdded) => &mut uses.triggers,
                        _ => return,
                    };
                    kept.insert(name);
                    uses.own.extend(is_own.then_some(name));
                }
            });
        }
        uses
    }

    fn is_prompted(&self) -> bool {
        self.triggers.iter().any(|it| PROMPTS.contains(&it.0))
    }

    fn declared(&self, argument: usize) -> Option<&'a str> {
        self.declaration?.args[argument].as_text()
    }
}

pub(super) fn recognise(program: &Reading) -> Recognised {
    let uses = Uses::of(&program.written);
    let games = [Rules::Classic(ClassicRules::default()), Rules::Voyage(VoyageRules::default())];
    let [classic, voyage] = games.each_ref().map(|rules| {
        let game = adapter(rules);
        game.actions().iter().chain(game.percepts()).copied().collect::<Names<'_>>()
    });

    let used = &uses.actions | &uses.triggers;
    let guess = [&used, &uses.all].into_iter().find_map(|names| {
        let [for_classic, for_voyage] =
            [&classic, &voyage].map(|it| it.intersection(names).count());
        (for_classic != for_voyage).then_some(if for_classic > for_voyage {
            CLASSIC
        } else {
            VOYAGE
        })
    });
    let argues = uses.is_character || uses.own.iter().any(|it| INQUEST_NAMES.contains(&it.0));
    let guess = guess.map(|game| if game == VOYAGE && argues { INQUEST } else { game });
    // Only a built-in name is taken, so that a submission cannot have a file read.
    let declared =
        Kind::Scenario.built_in_names().into_iter().find(|&name| uses.declared(0) == Some(name));

    let roles_in = |names: &Names<'_>| -> Vec<Role> {
        let is_played = |actions: &[&str]| names.iter().any(|it| actions.contains(&it.0));
        ROLES.into_iter().zip(ROLE_ACTIONS).filter(|it| is_played(it.1)).map(|it| it.0).collect()
    };
    let roles = match uses.declared(1) {
        Some(role) => ROLES.into_iter().filter(|it| it.name() == role).collect(),
        None => {
            let found = [&uses.actions, &uses.all].map(roles_in);
            found.into_iter().find(|roles| !roles.is_empty()).unwrap_or_default()
        }
    };

    let main =
        Uses::of(program.written.iter().filter(|it| it.source.name() == program.source.name()));
    let acts = uses.all.iter().any(|it| classic.contains(it) || voyage.contains(it));
    Recognised {
        is_bot: uses.declaration.is_some()
            || uses.is_cast
            || uses.is_prompted()
            || uses.has_goal && acts,
        is_test: main.has_test && !main.has_goal && !main.is_prompted(),
        scenario: declared.or(guess),
        roles: if roles.is_empty() { ROLES.into() } else { roles },
    }
}

/// Whether a built-in scenario is of the game that has these rules.
pub(crate) fn suits(scenario: &str, rules: &Rules) -> bool {
    (scenario == CLASSIC) == matches!(rules, Rules::Classic(_))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agentspeak::load::{Mode, read};
    use crate::files::Library;

    fn verdict(text: &str) -> String {
        let mut library = Library::from_texts([("bot.asl", text)]);
        let source = library.open(Kind::Agent, "bot.asl").unwrap();
        let found = recognise(&read(&mut library, &source, Mode::default()));
        let roles: Vec<_> = found.roles.iter().map(|role| role.name()).collect();
        match found.is_bot {
            true => format!("{} {}", found.scenario.unwrap_or("any"), roles.join(" ")),
            false => "helper".into(),
        }
    }

    #[test]
    fn a_copy_of_each_built_in_bot_is_known_by_its_text() {
        for (bots, expected) in [
            ("crewmate rl_crewmate", "classic crewmate"),
            ("killer methodical standard rl_impostor", "classic impostor"),
            ("rookie detective dispatcher rl_detective", "voyage crewmate"),
            ("brute schemer rl_schemer", "voyage impostor"),
            ("mara fig", "inquest crewmate impostor"),
            ("lib/trust.asl lib/voyage/odds.asl", "helper"),
        ] {
            for bot in bots.split(' ') {
                let source = Library::new().open(Kind::Agent, bot).unwrap();
                assert_eq!(verdict(source.text()), expected, "{bot}");
            }
        }
    }

    #[test]
    fn a_declaration_prevails_and_names_no_file() {
        assert_eq!(verdict("plays(inquest, impostor). +turn <- work."), "inquest impostor");
        assert_eq!(verdict(r#"plays("../x.ron", crewmate). +turn <- look."#), "classic crewmate");
        assert_eq!(verdict("+turn <- .random([move, repair], A); A."), "classic crewmate");
        assert_eq!(verdict("+turn <- wait."), "any crewmate impostor");
        assert_eq!(verdict("!hello. +!hello <- .print(hi)."), "helper");
    }
}
