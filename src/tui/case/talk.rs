//! The pane under the table: what the cursor's suspect said, and what to do next.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::state::{Mode, State};
use crate::case::{AnswerId, Puzzle, World};
use crate::game::{SeatId, SeatSet};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

pub(super) fn draw(state: &State, area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let title = match (state.who(), &state.mode) {
        _ if state.message.is_some() => String::new(),
        (_, Mode::Accusing(_)) => "Your accusation".into(),
        (Some(who), _) => state.investigation.night.title(who),
        (None, _) => "The camera, which never lies".into(),
    };
    let pane = Pane::new(theme.prose_in(&title, Tone::Strong)).note(state.investigation.score());
    let inside = pane.focused(true).divide(area, buffer, theme);
    let (said, advice) = match (&state.mode, state.world().zip(state.who())) {
        (Mode::Accusing(named), _) => accusing(state.puzzle(), *named),
        (_, Some((world, who))) => comparing(state, world, who),
        (&Mode::Solving { picked }, _) => solving(state, picked),
        _ => Default::default(),
    };
    let lines: Vec<Line> = match &state.message {
        Some((text, tone)) => vec![theme.prose_in(text, *tone)],
        None => said.iter().map(|it| theme.prose(it)).collect(),
    };
    let left = text::put_wrapped(&lines, inside, buffer);
    let advice = text::wrap(&theme.prose_in(&advice, Tone::Muted), left.width, 0);
    if state.message.is_none() && advice.len() <= left.height.into() {
        advice
            .into_iter()
            .rev()
            .zip(left.rows().rev())
            .for_each(|(line, row)| text::put(line, row, buffer));
    }
}

fn solving(state: &State, picked: Option<AnswerId>) -> (Vec<String>, String) {
    let (Some(id), night) = (state.answer(), &state.investigation.night) else {
        return Default::default();
    };
    let is_heard = state.investigation.has_heard(id);
    let said = match state.who() {
        Some(who) if !is_heard => {
            format!("Where was {who} at tick {}? Press Enter to ask.", state.tick)
        }
        Some(_) => format!("“{}”", night.words(id)),
        None => night.words(id),
    };
    let advice = match picked {
        Some(first) if first == id => {
            "Picked. Add a second for a clash or an alibi, or Enter to use it alone.".into()
        }
        Some(first) => format!("Picked: {}", night.puzzle.report(night.puzzle.answer(first))),
        None if is_heard => {
            "Enter picks it. Two answers may clash, and one or two may make an alibi.".into()
        }
        None => "Or ask everyone about this tick (t), or this suspect for every tick (r).".into(),
    };
    (vec![said], advice)
}

fn accusing(puzzle: &Puzzle, named: SeatSet) -> (Vec<String>, String) {
    let question = match (puzzle.impostors, named.first()) {
        (1, _) => "Who is the impostor?".into(),
        (_, None) => "Who are the two impostors?".into(),
        (_, Some(first)) => format!("{first}, and who else?"),
    };
    let how = format!("{question} Press an initial, or Enter on a row.");
    (vec![how], "Your notes are the proof: they must rule out every other answer.".into())
}

/// What a suspect said, beside what it did in a whole night.
fn comparing(state: &State, world: &World, who: SeatId) -> (Vec<String>, String) {
    let (night, is_real) = (&state.investigation.night, state.mode == Mode::Replay);
    let id = state.answer().filter(|&id| is_real || state.investigation.has_heard(id));
    let mut lines: Vec<_> = id.iter().map(|&id| format!("“{}”", night.words(id))).collect();
    let doing = night.puzzle.doing(world, who, state.tick);
    let holds = id.map(|id| world.bears_out(night.puzzle.answer(id), state.tick));
    lines.push(match holds {
        Some(false) if is_real => format!("✗ A lie. {doing}"),
        _ if is_real => doing,
        _ => format!("In this night: {doing}"),
    });
    let advice = match holds {
        _ if !is_real => {
            "Find a step that rules this night out. Enter goes back to the case.".into()
        }
        Some(_) => format!("Press m to ask {who}'s mind why it said that."),
        None => String::new(),
    };
    (lines, advice)
}
