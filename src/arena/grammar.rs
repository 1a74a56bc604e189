//! The games' percepts and actions to their full depth, for `motive check`.

use std::sync::LazyLock;

use super::adapter::{ACTIONS, Choices, PERCEPTS, choices};
use crate::agentspeak::lint::{Form, Prompt, Shape, Vocabulary};
use crate::game::{SeatId, SpecialRole};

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
    let list = |noun, item| Shape::List(noun, Box::new(item));
    let group = || list("a list of players", player());
    let special_role =
        Shape::OneOf("a special role", SpecialRole::ALL.map(|it| form(it.name(), [])).into());
    let stay = form("stay", [room(), tick(), tick()]);
    let claims = vec![
        stay.clone(),
        form("with", [player(), room(), tick(), tick()]),
        form("company", [room(), tick(), tick(), group()]),
        form("saw_go", [player(), room(), room(), tick()]),
        form("saw_kill", [player(), player(), room(), tick()]),
        form("saw_vent", [player(), room(), tick()]),
        form("saw_task", [player(), room(), tick()]),
        form("died", [player(), tick(), tick()]),
        form("saw_body", [player(), room(), tick()]),
        form("camera", [room(), tick(), tick(), group()]),
        form("logged", [player(), room(), room(), tick()]),
        form("i_am", [special_role]),
        form("vitals", [player(), tick()]),
        form("tracked", [player(), room(), tick(), tick()]),
    ];
    let claim = || Shape::OneOf("a claim", claims.clone());
    let premise = || {
        let forms = [&claims[..], &[form("record", [])]].concat();
        Shape::NumberOr(Box::new(Shape::OneOf("a line's number or a claim", forms)))
    };
    let premises = || list("a list of premises", premise());
    let charges = vec![
        form("contradiction", [premise(), premise()]),
        form("too_far", [premise(), premise()]),
        form("in_the_dark", [premise()]),
        form("only_chance", [group(), premises()]),
    ];
    let defences = vec![form("together", [premises()]), form("too_far", [premises()])];
    let plain = vec![
        form("was_in", [room(), tick()]),
        form("saw", [player(), room(), tick()]),
        form("saw_kill", [player(), player()]),
        form("saw_vent", [player(), room()]),
        form("vouch", [player()]),
        form("accuse", [player()]),
        form("ask", [player(), tick()]),
    ];
    let longer = [
        form("route", [list("a list of stays", Shape::OneOf("a stay", vec![stay]))]),
        form("ask_route", [player(), tick()]),
        form("tell", [list("a list of claims", claim())]),
        form("accuse", [player(), Shape::OneOf("grounds for an accusation", charges)]),
        form("defend", [player(), Shape::OneOf("grounds for a defence", defences)]),
    ];
    let statement = |forms: &[&[Form]]| Shape::OneOf("a statement", forms.concat());
    vec![
        form("say", [statement(&[&plain, &longer, &claims])]),
        form("said", [player(), statement(&[&plain])]),
        form("line", [Shape::Number, player(), statement(&[&plain, &longer])]),
        form("noted", [claim()]),
        form("read_log", [room()]),
        form("invite", [player()]),
        form("track", [player()]),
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
