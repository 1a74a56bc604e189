//! The games' percepts and actions to their full depth, for `motive check`.

use std::sync::LazyLock;

use super::adapter::{ACTIONS, Choices, PERCEPTS, choices};
use crate::agentspeak::lint::{Form, Prompt, Shape, Vocabulary};
use crate::game::SeatId;

const PROMPTS: &[Prompt] = &[
    Prompt { name: "turn", arity: 0, answer: "wait", is_optional: true },
    Prompt { name: "speak", arity: 2, answer: "wait", is_optional: false },
    Prompt { name: "ballot", arity: 0, answer: "vote(skip)", is_optional: false },
    Prompt { name: "dispute", arity: 2, answer: "abstain", is_optional: false },
];

fn form<const N: usize>(name: &str, shapes: [Shape; N]) -> Form {
    (name.to_owned(), shapes.into())
}

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let players = || SeatId::all(crate::game::MAX_SEATS).map(|seat| form(&seat.atom(), []));
    let player = || Shape::OneOf("a player", players().collect());
    let (room, tick) = (|| Shape::Name("a room"), || Shape::Number);
    let vote = || Shape::OneOf("a player or `skip`", players().chain([form("skip", [])]).collect());
    let statements = vec![
        form("was_in", [room(), tick()]),
        form("saw", [player(), room(), tick()]),
        form("saw_kill", [player(), player()]),
        form("saw_vent", [player(), room()]),
        form("vouch", [player()]),
        form("accuse", [player()]),
        form("ask", [player(), tick()]),
    ];
    let statement = Shape::OneOf("a statement", statements);
    vec![
        form("say", [statement.clone()]),
        form("said", [player(), statement]),
        form("vote", [vote()]),
        form("voted", [player(), vote()]),
        form("kill", [player()]),
        form("go", [room()]),
        form("vent", [room()]),
        form("speak", [Shape::Number, Shape::Number]),
    ]
});

/// What any of the games offers a bot.
pub(crate) fn lint_vocabulary() -> Vocabulary<'static> {
    static CHOICES: LazyLock<Vec<Choices>> = LazyLock::new(choices);
    Vocabulary {
        actions: &ACTIONS,
        beliefs: &PERCEPTS,
        choices: &CHOICES,
        forms: &FORMS,
        prompts: PROMPTS,
        is_open: false,
    }
}
