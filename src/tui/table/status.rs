//! The line that says what the table is waiting for, and for how long.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::view::{Lobby, Round, Seated, Step};
use crate::game::{Action, Rules};
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::text;

/// From so many seconds on, a long timer is shown as a warning.
const HURRY: u64 = 5;

pub(super) const GAME_OVER: &str = "The game is over. Enter goes on to the debrief.";

pub(super) fn draw(round: &Round, row: Rect, buffer: &mut Buffer, theme: &Theme) {
    let (words, tone) = match &round.seat {
        _ if !round.missing.is_empty() => {
            (format!("Waiting for {} to come back.", round.missing.join(", ")), Tone::Warning)
        }
        Some(seat) if seat.known.now().question.is_some() => choice(round, seat),
        _ => (String::new(), Tone::Plain),
    };
    let seconds = round.clock.seconds_left;
    let reply = round.replier.map(|who| format!("{who}'s reply"));
    let timer = match round.step {
        _ if seconds == 0 => None,
        _ if !round.missing.is_empty() => Some("going on"),
        Step::Tick | Step::LongTick => Some("next tick"),
        Step::Floor => Some(reply.as_deref().unwrap_or("talk")),
        Step::Ballot => Some("verdict"),
        Step::Reading => None,
    };
    let is_late = seconds <= HURRY && matches!(round.step, Step::Floor | Step::Ballot);
    let is_ready = round.seat.as_ref().is_some_and(|seat| seat.is_ready);
    let mut right = Line::from(theme.span(if is_ready { "✓ ready " } else { "" }, Tone::Good));
    right.extend(timer.map(|what| {
        let tone = if is_late { Tone::Warning } else { Tone::Accent };
        theme.badge(&format!("{what} in {seconds} s"), tone)
    }));
    text::put_ends(theme.prose_in(&words, tone), right, row.inner(Margin::new(1, 0)), buffer);
}

pub(super) fn draw_words(words: &str, row: Rect, buffer: &mut Buffer, theme: &Theme) {
    text::put(theme.span(words.to_owned(), Tone::Accent), row.inner(Margin::new(1, 0)), buffer);
}

/// For a reader of the debrief, once somebody is waiting for the next game.
pub(super) fn lobby_news(lobby: &Lobby) -> Option<String> {
    let ready: Vec<_> = lobby.members.iter().filter(|it| it.is_ready).map(|it| &*it.name).collect();
    match lobby.starts_in {
        Some(seconds) => Some(format!("The next game starts in {seconds} s.")),
        None => {
            (!ready.is_empty()).then(|| format!("Ready for the next game: {}.", ready.join(", ")))
        }
    }
}

fn choice(round: &Round, seat: &Seated) -> (String, Tone) {
    let (known, step) = (&seat.known, round.step);
    let words = match (seat.choice, step) {
        _ if seat.is_away => {
            return ("A bot is playing for you. Any key takes over.".into(), Tone::Warning);
        }
        (None, _) if seat.is_idle => {
            return ("Press any key, or a bot will play for you.".into(), Tone::Warning);
        }
        (Some(Action::Say(said)), _) => format!("You will say: {}", known.preview(said)),
        (Some(Action::Pass), Step::Floor | Step::Reading) => "You will keep silent.".into(),
        (Some(action), _) => format!("You will {}.", known.narrator().offer(action)),
        (None, Step::Floor) if round.replier.is_none_or(|it| it == known.me()) => {
            "Choose what to say, or you keep silent.".into()
        }
        (None, Step::Floor | Step::Reading) => "You can choose your next statement now.".into(),
        (None, Step::Ballot) => "Choose, or a bot will do it for you.".into(),
        (None, Step::Tick | Step::LongTick) => "Choose, or you stand still.".into(),
    };
    let standing = match (known.rules, step) {
        _ if !known.is_alive() => "",
        (Rules::Voyage(_), Step::Tick | Step::LongTick) if seat.agrees => {
            " You go with any who ask."
        }
        (Rules::Classic(_), Step::Tick | Step::LongTick) if !seat.agrees => " You report no kill.",
        _ => "",
    };
    (words + standing, if seat.choice.is_some() { Tone::Good } else { Tone::Muted })
}
