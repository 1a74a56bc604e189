//! A case with its solution, for other programs.

use serde_json::{Map, Value, json};

use super::cut::Night;
use super::finding::{Conclusion, Finding};
use super::generate::Case;
use super::puzzle::AnswerId;

impl Case {
    pub(crate) fn to_json(&self) -> Value {
        let Night { puzzle, truth, .. } = &self.night;
        let room = |id| &puzzle.map.room(id).atom;
        let answer = |id: AnswerId| {
            let it = puzzle.answer(id);
            json!({
                "speaker": it.speaker,
                "room": room(it.room),
                "from": it.ticks.start(),
                "to": it.ticks.end(),
                "everyone": it.everyone,
                "words": self.night.words(id),
            })
        };
        let step = |finding: &Finding| {
            let (kind, cleared) = match finding.conclusion {
                Conclusion::Lie(_) => ("lie", None),
                Conclusion::Alibi(cleared) => ("alibi", Some(cleared)),
            };
            json!({
                "kind": kind,
                "answers": finding.answers.iter().map(|id| id.0).collect::<Vec<_>>(),
                "speakers": finding.speakers,
                "cleared": cleared,
                "words": finding.explanation(puzzle),
            })
        };
        let route =
            |who| puzzle.ticks.clone().map(|tick| json!(room(truth.room(who, tick)))).collect();
        let routes: Map<_, _> =
            puzzle.aboard().iter().map(|who| (who.atom(), route(who))).collect();
        let lies = puzzle.answer_ids().filter(|&id| !truth.is_true(puzzle.answer(id)));
        json!({
            "code": self.code.to_string(),
            "generator": self.code.version,
            "grade": self.code.grade.name(),
            "seed": self.code.seed,
            "rooms": puzzle.map.room_ids().map(room).collect::<Vec<_>>(),
            "doors": puzzle.map.doors().iter().map(|it| [room(it.from), room(it.to)]).collect::<Vec<_>>(),
            "ticks": { "from": puzzle.ticks.start(), "to": puzzle.ticks.end() },
            "victim": puzzle.victim,
            "scene": room(puzzle.scene),
            "death": { "from": puzzle.death.start(), "to": puzzle.death.end() },
            "suspects": puzzle.suspects,
            "impostor_count": puzzle.impostors,
            "answers": puzzle.answer_ids().map(answer).collect::<Vec<_>>(),
            "solution": {
                "impostors": truth.impostors,
                "killer": truth.killer,
                "death": truth.death,
                "routes": routes,
                "lies": lies.map(|id| id.0).collect::<Vec<_>>(),
                "proof": self.proof.iter().map(step).collect::<Vec<_>>(),
            },
        })
    }
}
