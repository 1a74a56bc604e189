//! The notes beside the map, and the pages that open over the table.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::origin::Origin;
use super::state::{Mode, State};
use crate::case::{Finding, Outcome};
use crate::files::counted;
use crate::tui::keys::Key;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

pub(super) const PAGE_WIDTH: u16 = 76;

/// In the replay, the shortest proof takes the place of the player's own.
fn findings(state: &State) -> (&'static str, Vec<&Finding>) {
    match state.mode {
        Mode::Replay => ("The shortest proof", state.proof.iter().collect()),
        _ => ("Your notes", state.investigation.notes().collect()),
    }
}

fn headline(state: &State, finding: &Finding, theme: &Theme) -> Line<'static> {
    theme.prose_in(
        &finding.headline(state.puzzle()),
        if finding.is_lie() { Tone::Warning } else { Tone::Good },
    )
}

pub(super) fn draw_pane(state: &State, area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let (title, findings) = findings(state);
    Clear.render(area, buffer);
    let inside = Pane::new(title).draw(area, buffer, theme);
    if findings.is_empty() {
        let steps = counted(state.proof.len(), "step");
        let words = format!(
            "None yet. Each lie that you catch and each alibi that you find is a step. {steps} can prove this case."
        );
        text::put_wrapped(&[theme.span(words, Tone::Muted).into()], inside, buffer);
        return;
    }
    let rows = |is_full: bool| -> Vec<Line> {
        let lines = findings.iter().flat_map(|it| {
            let reason = is_full.then(|| {
                theme.span(format!("  {}", it.explanation(state.puzzle())), Tone::Muted).into()
            });
            [headline(state, it, theme)].into_iter().chain(reason)
        });
        lines.flat_map(|line| text::wrap(&line, inside.width, 2)).collect()
    };
    let height = usize::from(inside.height);
    let mut rows = Some(rows(true)).filter(|it| it.len() <= height).unwrap_or_else(|| rows(false));
    if rows.len() > height {
        rows.splice(..=rows.len() - height, [theme.span("… tab shows all", Tone::Muted).into()]);
    }
    rows.into_iter().zip(inside.rows()).for_each(|(line, row)| text::put(line, row, buffer));
}

#[derive(Clone, Copy)]
pub(super) enum PageKind {
    Brief,
    Notes,
    Result,
}

pub(super) struct Page {
    kind: PageKind,
    /// The rows that are scrolled off the top.
    offset: usize,
}

impl Page {
    pub fn new(kind: PageKind) -> Self {
        Self { kind, offset: 0 }
    }

    pub fn key(&mut self, key: Key) {
        match key {
            Key::Down | Key::Char('j') => self.offset += 1,
            Key::Up | Key::Char('k') => self.offset = self.offset.saturating_sub(1),
            _ => {}
        }
    }

    pub fn draw(&mut self, state: &State, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let lines = match self.kind {
            PageKind::Brief => brief(state, theme),
            PageKind::Notes => notes(state, theme),
            PageKind::Result => result(state, theme),
        };
        let width = PAGE_WIDTH.min(area.width - 4);
        let hang = |line: &Line| if line.to_string().starts_with(['•', ' ']) { 2 } else { 0 };
        let rows: Vec<_> =
            lines.iter().flat_map(|line| text::wrap(line, width, hang(line))).collect();
        let hidden = rows.len().saturating_sub((area.height - 2).into());
        self.offset = self.offset.min(hidden);
        let pane =
            Pane::new(state.origin.title()).note(if hidden > 0 { "↑ ↓ scroll" } else { "" });
        let inside = pane.popup(width, rows.len() as u16, area, buffer, theme);
        rows.into_iter()
            .skip(self.offset)
            .zip(inside.rows())
            .for_each(|(line, row)| text::put(line, row, buffer));
    }
}

fn rules(state: &State) -> Vec<String> {
    let puzzle = state.puzzle();
    vec![
        "• Crewmates and the camera tell the truth. An impostor may lie.".into(),
        "• An answer names everyone in the room: \"Lab +BG\" is Lab with Blue and Green, and nobody else.".into(),
        "• Nobody takes more than one door in a tick.".into(),
        format!(
            "• The killer was in {} when {} died. From then on, no crewmate was.",
            puzzle.room_name(puzzle.scene),
            puzzle.victim
        ),
    ]
}

fn brief(state: &State, theme: &Theme) -> Vec<Line<'static>> {
    let puzzle = state.puzzle();
    let suspects = puzzle.suspects.len();
    let culprits = match puzzle.impostors {
        1 => format!("One of the {suspects} suspects is the impostor who did it."),
        _ => format!(
            "Two of the {suspects} suspects are impostors: the killer, and an accomplice who may lie too. Name both."
        ),
    };
    let mut lines =
        vec![theme.prose_in(&format!("{}.", puzzle.crime()), Tone::Strong), culprits.into()];
    let paragraphs = match state.origin {
        Origin::Lesson(lesson) => lesson.brief.iter().map(|&it| vec![it.to_owned()]).collect(),
        Origin::Generated { .. } => vec![
            rules(state),
            vec![format!(
                "Ask where they were. To add a step to your notes, pick two answers that clash, or one or two that give an alibi. A step rests on those answers alone, and not on earlier steps. Accuse when the notes leave only one possibility. It can be done in {}.",
                counted(state.proof.len(), "step")
            )],
        ],
    };
    for paragraph in paragraphs {
        lines.push(Line::default());
        lines.extend(paragraph.into_iter().map(Line::from));
    }
    lines
}

fn notes(state: &State, theme: &Theme) -> Vec<Line<'static>> {
    let (puzzle, (title, findings)) = (state.puzzle(), findings(state));
    let mut lines = Vec::new();
    if !findings.is_empty() {
        lines.push(theme.span(title, Tone::Title).into());
        lines.extend(
            findings.iter().map(|it| theme.prose(&format!("• {}", it.explanation(puzzle)))),
        );
        lines.push(Line::default());
    }
    lines.extend(brief(state, theme));
    let doors = puzzle
        .map
        .doors()
        .iter()
        .map(|it| format!("{}-{}", puzzle.room_name(it.from), puzzle.room_name(it.to)));
    lines.extend([
        Line::default(),
        format!("Doors: {}.", doors.collect::<Vec<_>>().join(", ")).into(),
    ]);
    lines
}

fn result(state: &State, theme: &Theme) -> Vec<Line<'static>> {
    let night = &state.investigation.night;
    let is_solved = state.investigation.outcome == Some(Outcome::Solved);
    let steps = format!(
        "Your notes have {}, and the shortest proof has {}.",
        counted(state.investigation.notes().count(), "step"),
        state.proof.len()
    );
    let mut lines = vec![
        match is_solved {
            true => theme.badge("CASE CLOSED", Tone::Good).into(),
            false => theme.badge("UNSOLVED", Tone::Warning).into(),
        },
        Line::default(),
        theme.prose(&night.puzzle.story(&night.truth)),
        steps.into(),
        Line::default(),
    ];
    if let Some(line) = state.share_line() {
        lines.push(
            theme
                .span(
                    "To share, with nothing given away. It is printed again as you quit:",
                    Tone::Muted,
                )
                .into(),
        );
        lines.extend([theme.span(line, Tone::Accent).into(), Line::default()]);
    }
    let next =
        if state.share_line().is_some() { "q leaves" } else { "q leaves, for the next case" };
    lines.push(format!("Enter replays the night with the lies marked, and {next}.").into());
    lines
}
