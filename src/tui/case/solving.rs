//! What the keys do while a case is open: asking, picking, hints and accusing.

use super::keys::Solving;
use super::screen::CaseScreen;
use super::state::Mode;
use crate::case::{AnswerId, Deduction, Outcome, Puzzle};
use crate::game::{SeatId, SeatSet};
use crate::tui::screen::ScreenRequests;
use crate::tui::theme::Tone;

impl CaseScreen {
    pub(super) fn solve(
        &mut self,
        action: Solving,
        picked: Option<AnswerId>,
        was_giving_up: bool,
        requests: &mut ScreenRequests,
    ) {
        let state = &mut self.state;
        let (who, tick, puzzle) = (state.who(), state.tick, state.puzzle());
        match action {
            Solving::Act => match (state.answer(), picked) {
                (None, _) => {}
                (Some(id), _) if !state.investigation.has_heard(id) => state.investigation.ask(id),
                (Some(id), None) => state.mode = Mode::Solving { picked: Some(id) },
                (Some(id), Some(first)) if id == first => self.deduce(&[id]),
                (Some(id), Some(first)) => self.deduce(&[first, id]),
            },
            Solving::Drop => state.mode = Mode::Solving { picked: None },
            Solving::AskTick => {
                let answers: Vec<_> = puzzle
                    .suspects
                    .iter()
                    .filter_map(|who| puzzle.answer_at(Some(who), tick))
                    .collect();
                answers.into_iter().for_each(|id| state.investigation.ask(id));
            }
            Solving::AskRoute => {
                let answers: Vec<_> =
                    puzzle.ticks.clone().filter_map(|tick| puzzle.answer_at(who, tick)).collect();
                answers.into_iter().for_each(|id| state.investigation.ask(id));
            }
            Solving::Accuse => {
                (state.mode, state.row) =
                    (Mode::Accusing(SeatSet::EMPTY), state.row.min(puzzle.suspects.len() - 1))
            }
            Solving::Hint => self.hint(),
            Solving::GiveUp if was_giving_up => {
                state.investigation.outcome = Some(Outcome::GivenUp);
                self.finish(requests);
            }
            Solving::GiveUp => {
                self.is_giving_up = true;
                self.say(
                    "Press X again to give up and see what happened, or i for a hint.",
                    Tone::Warning,
                );
            }
        }
    }

    fn deduce(&mut self, picked: &[AnswerId]) {
        self.state.mode = Mode::Solving { picked: None };
        let deduction = self.state.investigation.deduce(picked);
        let puzzle = self.state.puzzle();
        let (text, tone) = match deduction {
            Deduction::New(findings) => {
                let words: Vec<_> = match &findings[..] {
                    [only] => vec![only.explanation(puzzle)],
                    several => several.iter().map(|it| it.verdict(puzzle)).collect(),
                };
                self.state.marked.clear();
                (words.join(" "), Tone::Good)
            }
            Deduction::Known(finding) => {
                (format!("Your notes say that already. {}", finding.verdict(puzzle)), Tone::Plain)
            }
            Deduction::Nothing => (puzzle.dead_end(picked), Tone::Warning),
        };
        self.say(text, tone);
    }

    fn hint(&mut self) {
        self.state.mode = Mode::Solving { picked: None };
        let Some((step, is_repeat)) = self.state.investigation.hint() else {
            return self.say(
                "Your notes are a proof already. Work out who is left, and press a.",
                Tone::Accent,
            );
        };
        let answers = &step.answers;
        if is_repeat {
            return self.deduce(answers);
        }
        let first = self.state.puzzle().answer(answers[0]).clone();
        self.state.go_to(first.speaker, *first.ticks.start());
        self.state.marked.clone_from(answers);
        let look = match (answers.len(), step.is_lie()) {
            (1, true) => "The answer marked ▸ cannot be true.",
            (1, false) => "The answer marked ▸ gives somebody an alibi.",
            (_, true) => "The two answers marked ▸ cannot both be true.",
            (_, false) => "Together, the two answers marked ▸ give somebody an alibi.",
        };
        self.say(
            format!("{look} Pick what is marked, or press i again to have it spelt out."),
            Tone::Accent,
        );
    }

    /// Names a suspect, or takes the name back. The last name makes the accusation.
    pub(super) fn name(&mut self, who: SeatId, named: SeatSet, requests: &mut ScreenRequests) {
        let state = &mut self.state;
        let named = if named.contains(who) { named.without(who) } else { named.with(who) };
        state.mode = Mode::Accusing(named);
        if named.len() < state.puzzle().impostors {
            return;
        }
        let Some(world) = state.investigation.accuse(named) else { return self.finish(requests) };
        let opening = match state.investigation.notes_rule_out(named) {
            true => format!("Your own notes rule out {}.", Puzzle::names(named)),
            false => "Not proved.".to_owned(),
        };
        let puzzle = state.puzzle();
        let mut text =
            format!("{opening} Your notes still allow this night: {}", puzzle.story(&world));
        // The victim takes the camera's row, so no mark can say this.
        let camera = |tick| puzzle.answer_at(None, tick).map(|id| puzzle.answer(id));
        if puzzle.ticks.clone().filter_map(camera).any(|it| !world.is_true(it)) {
            text += " It goes against something that the camera saw.";
        }
        let (killer, death) = (world.killer, world.death);
        state.mode = Mode::Rival(world);
        state.go_to(Some(killer), death);
        self.say(text, Tone::Warning);
    }
}
