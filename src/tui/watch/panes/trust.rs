//! Who trusts whom, beside the truth.

use ratatui::text::{Line, Span};

use super::panel::Link;
use super::rows::{Rows, Subject};
use crate::arena::{Attitude, Opinion, TrustRow, inspect};
use crate::debug::Session;
use crate::game::{Role, SeatId};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::text;

const NAME_WIDTH: u16 = 10;

pub(super) fn rows(session: &Session, theme: &Theme) -> Rows {
    let Some(scene) = inspect::scene(session) else { return Vec::new() };
    let seats: Vec<SeatId> = scene.players.iter().map(|figure| figure.seat).collect();
    let row = |label: Span<'static>, cells: &mut dyn Iterator<Item = Span<'static>>| {
        let mut line = text::fit(label, NAME_WIDTH);
        line.spans.extend(
            cells.flat_map(|cell| text::fit(cell, if seats.len() > 12 { 3 } else { 4 }).spans),
        );
        line
    };
    let mut heads = seats.iter().map(|&seat| {
        let name = theme.name(seat);
        Span::styled(
            name.content.chars().take(if seats.len() > 12 { 2 } else { 3 }).collect::<String>(),
            name.style,
        )
    });
    let mut truth = scene.players.iter().map(|figure| match figure.role {
        Some(Role::Impostor) => theme.span("◆", Tone::Impostor),
        _ => theme.span("○", Tone::Crew),
    });
    let mut rows = vec![
        Row::new(Subject::default(), row(theme.span("of →", Tone::Faint), &mut heads)),
        Row::new(Subject::default(), row(theme.span("in truth", Tone::Muted), &mut truth)),
    ];
    for TrustRow { seat: holder, opinions } in inspect::trust(session).unwrap_or_default() {
        let agent = inspect::agent_of(holder);
        let mut cells = seats.iter().map(|&seat| {
            let opinion = opinions.iter().find(|opinion| opinion.of == seat);
            opinion.filter(|_| seat != holder).map_or(Span::raw(""), |held| sign(held, theme))
        });
        let link = Link { agent: Some(agent), moment: None, place: None };
        rows.push(Row::new(Subject::default().at(link), row(theme.name(holder), &mut cells)));
    }
    let legend = "+ trusts  − distrusts  ! wrongly  ◆ impostor";
    rows.push(Row::new(Subject::default(), Line::from(theme.span(legend, Tone::Faint))).wrapped(0));
    rows
}

fn sign(opinion: &Opinion, theme: &Theme) -> Span<'static> {
    match (opinion.attitude, opinion.is_impostor) {
        (Attitude::Unknown, _) => theme.span("·", Tone::Faint),
        (Attitude::Trusted, false) => theme.span("+", Tone::Good),
        (Attitude::Distrusted, true) => theme.span("−", Tone::Good),
        (Attitude::Trusted, true) => theme.span("+!", Tone::Danger),
        (Attitude::Distrusted, false) => theme.span("−!", Tone::Danger),
    }
}
