//! The two rows at the top: where we are, and who is there.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};

use super::playback::{Motion, Playback};
use crate::agentspeak::trace::AgentId;
use crate::arena::inspect;
use crate::debug;
use crate::debug::Session;
use crate::game::{Fate, Role, Scene};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

pub(super) fn draw_status(
    session: &Session,
    scene: Option<&Scene>,
    playback: &Playback,
    row: Rect,
    buffer: &mut Buffer,
    theme: &Theme,
) {
    let row = row.inner(Margin::new(1, 0));
    let branches = debug::branch_views(session);
    let branch = branches.iter().skip(1).find(|branch| branch.current);
    let mut left = Line::from(vec![
        state(session, scene, playback, theme),
        theme.span(format!(" tick {}", session.tick()), Tone::Strong),
        theme.span(
            format!(" · {} · seed {}", text::cut(session.title().into(), 28), session.seed()),
            Tone::Muted,
        ),
    ]);
    left.spans.extend(branch.map(|it| theme.span(format!(" · ± {}", it.name), Tone::Warning)));
    if playback.motion == Motion::Paused && !session.origin().changed_files().is_empty() {
        left.push_span(theme.span(" · a file has changed: L reloads", Tone::Key));
    }
    let room = row.width.saturating_sub(text::width(&left) + 2);
    let scores = scene.into_iter().flat_map(|scene| [10, 5, 0].map(|bar| score(scene, bar, theme)));
    let right = scores.into_iter().find(|line| text::width(line) <= room).unwrap_or_default();
    text::put_ends(left, right, row, buffer);
}

fn state(
    session: &Session,
    scene: Option<&Scene>,
    playback: &Playback,
    theme: &Theme,
) -> Span<'static> {
    let speed = playback.speed();
    let (text, tone) = match (playback.motion, scene.and_then(|scene| scene.ending)) {
        (Motion::Running | Motion::Racing, _) if session.awaits_program => {
            ("▶ waiting for a program".into(), Tone::Warning)
        }
        (Motion::Running, _) => (format!("▶ {speed}"), Tone::Good),
        (Motion::Racing, _) => ("▶▶ racing".into(), Tone::Good),
        (Motion::Reversing, _) => ("◀◀ racing".into(), Tone::Taught),
        (_, Some(ending)) => match ending.winner() {
            Some(Role::Crewmate) => ("■ crew wins".into(), Tone::Crew),
            Some(Role::Impostor) => ("■ impostors win".into(), Tone::Impostor),
            None => ("■ draw".into(), Tone::Muted),
        },
        _ if session.is_over() => ("■ finished".into(), Tone::Muted),
        _ if session.is_rewound() => ("‖ rewound".into(), Tone::Taught),
        _ => ("‖ paused".into(), Tone::Warning),
    };
    theme.badge(&text, tone)
}

/// The task bar and the head counts. With no bar, the words are cut down too.
fn score(scene: &Scene, bar: u16, theme: &Theme) -> Line<'static> {
    let (done, total) = (scene.progress.done as usize, scene.progress.total as usize);
    let work = match scene.has_machines() {
        _ if bar == 0 => "✓",
        false => "tasks ",
        true => "machines ",
    };
    let mut line = Line::from(theme.span(work, Tone::Muted));
    line.spans.extend(text::bar(done, total, bar, Tone::Good, theme));
    line.push_span(format!(" {done}/{total}"));
    let sides =
        [(Role::Crewmate, "○ crew", Tone::Crew), (Role::Impostor, "◆ impostors", Tone::Impostor)];
    for (role, name, tone) in sides {
        let name: String = name.chars().take(if bar < 10 { 1 } else { usize::MAX }).collect();
        line.extend(
            scene.head_count(role).map(|count| theme.span(format!("  {name} {count}"), tone)),
        );
    }
    line
}

/// An agent's name, in its colour if it has a seat.
pub(super) fn name(session: &Session, agent: AgentId, theme: &Theme) -> Span<'static> {
    match inspect::seat_of(session, agent) {
        Some(seat) => theme.name(seat),
        None => theme.span(session.name(agent), Tone::Strong),
    }
}

/// Draws every agent's name that fits, the selected one among them, and tells where each went.
pub(super) fn draw_roster(
    session: &Session,
    row: Rect,
    buffer: &mut Buffer,
    theme: &Theme,
) -> Vec<(Rect, AgentId)> {
    let (scene, agents) = (inspect::scene(session), session.agents());
    let selected = agents.iter().position(|&agent| agent == session.selected()).unwrap_or(0);
    let chip = |agent| text::cut(chip(session, scene.as_ref(), agent, theme), 24);
    let mut free = row.inner(Margin::new(1, 0));
    let mut used = 0;
    let fitting = agents.iter().take(selected + 2).rev().take_while(|&&agent| {
        used += text::width(&chip(agent));
        used + 2 <= free.width
    });
    let first = (selected + 2).min(agents.len()) - fitting.count();

    let mut places = Vec::new();
    if first > 0 {
        text::put(theme.span("‹", Tone::Muted), Rect { width: 1, ..row }, buffer);
    }
    for &agent in &agents[first..] {
        let line = chip(agent);
        let place = Rect { width: text::width(&line), ..free };
        if place.width > free.width {
            text::put(theme.span("›", Tone::Muted), Rect { width: 1, ..free }, buffer);
            break;
        }
        text::put(line, place, buffer);
        if agent == session.selected() {
            theme.select(place, buffer);
        }
        places.push((place, agent));
        free = Rect { x: place.right(), width: free.width - place.width, ..free };
    }
    places
}

fn chip(session: &Session, scene: Option<&Scene>, agent: AgentId, theme: &Theme) -> Line<'static> {
    let figure = scene
        .zip(inspect::seat_of(session, agent))
        .and_then(|(it, seat)| it.players.get(seat.index()));
    let mut name = name(session, agent, theme);
    let sign = match figure.map(|figure| (figure.fate, figure.role)) {
        Some((Fate::Killed, _)) => theme.span("†", Tone::Faint),
        Some((Fate::Expelled, _)) => theme.span("↑", Tone::Faint),
        Some((_, Some(Role::Impostor))) => theme.span("◆", Tone::Impostor),
        Some(_) => theme.span("○", Tone::Muted),
        None => Span::raw(""),
    };
    if figure.is_some_and(|figure| figure.fate != Fate::Alive) {
        name.style = theme.style(Tone::Faint);
    } else if debug::acting(session) == Some(agent) {
        name.style = name.style.add_modifier(Modifier::UNDERLINED);
    }
    Line::from(vec![Span::raw(" "), sign, name, Span::raw(" ")])
}
