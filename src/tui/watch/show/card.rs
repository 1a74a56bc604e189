//! What is drawn over the rest of the show: the opening, a verdict, the end, and the list of suspects.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::widgets::{Clear, Widget};

use super::Show;
use super::beat::Beat;
use super::guess::is_open;
use crate::files::counted;
use crate::game::{GameEvent, Role, ScenePlayer};
use crate::tui::seat::role_tone;
use crate::tui::ship;
use crate::tui::theme::{Theme, Tone};
use crate::tui::widgets::list::Row;
use crate::tui::widgets::pane::Pane;
use crate::tui::widgets::text;

const CARD_WIDTH: u16 = 70;
const PICKER_WIDTH: u16 = 36;
const FIGURE_ROWS: u16 = 3;

pub(super) struct Card {
    title: String,
    tone: Tone,
    players: Vec<ScenePlayer>,
    lines: Vec<String>,
}

impl Show {
    pub(super) fn card(&self) -> Option<Card> {
        let (view, narrator) = (&self.view, self.view.narrator());
        let (mut players, mut tone) = (view.scene.players.clone(), view.caption.tone);
        let mut lines = vec![view.caption.headline.clone()];
        let title = match (self.beat, view.event) {
            (Beat::Opening, _) => {
                let impostors = counted(view.impostor_count, "impostor");
                lines = vec![
                    format!("{} aboard, with {impostors} among them.", players.len()),
                    match view.scene.viewer {
                        Some(seat) => {
                            format!("You follow {seat}, a crewmate, and see only what it sees.")
                        }
                        None => {
                            "You will see who they are. To guess instead, press h now.".to_owned()
                        }
                    },
                ];
                lines.extend(self.awaits_key.then(|| "Press Enter to begin.".to_owned()));
                view.map.name()
            }
            (Beat::End, _) if self.hides_roles => {
                lines.extend([self.guess.status(narrator), "Enter shows the roles.".to_owned()]);
                "The end"
            }
            (Beat::End, _) => {
                players.retain(|it| it.role == Some(Role::Impostor));
                let impostors = players.iter().map(|it| it.seat).collect();
                let plural = if players.len() == 1 { "" } else { "s" };
                lines.push(format!("The impostor{plural}: {}.", narrator.names(impostors)));
                lines.extend(self.guess.result(impostors, narrator));
                "The end"
            }
            (_, Some(event @ (GameEvent::Expelled { .. } | GameEvent::NobodyExpelled { .. }))) => {
                lines.extend(view.meeting.as_ref()?.tally(narrator));
                players.retain(|it| Some(it.seat) == event.subject());
                tone = players.first().and_then(|it| it.role).map_or(Tone::Accent, role_tone);
                if players.is_empty() { "No verdict" } else { "Out of the airlock" }
            }
            _ => return None,
        };
        players.iter_mut().for_each(|it| it.working = false);
        Some(Card { title: title.to_uppercase(), tone, players, lines })
    }

    pub(super) fn draw_picker(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let (view, suspects) = (&self.view, self.guess.suspects());
        let Some(picker) = &mut self.picker else { return };
        let rows = view.scene.players.iter().filter(|it| is_open(it)).map(|player| {
            let mut line = view.full_name(player.seat, theme);
            let mark = match suspects.contains(player.seat) {
                true => theme.span("[⚑] ", Tone::Warning),
                false => theme.span("[ ] ", Tone::Faint),
            };
            line.spans.insert(0, mark);
            Row::new(player.seat, line)
        });
        picker.set_rows(rows.collect());
        let pane = Pane::new("Your guess").note(counted(view.impostor_count, "impostor"));
        let height = picker.height(PICKER_WIDTH, area.height.saturating_sub(2));
        picker.draw(pane.popup(PICKER_WIDTH, height, area, buffer, theme), buffer, theme, true);
    }
}

impl Card {
    /// It takes the place of what is in `coverable`, and the middle of `area` if that is too small.
    pub(super) fn draw(&self, coverable: Rect, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        Clear.render(coverable, buffer);
        ship::draw_stars(coverable, buffer, theme);
        let width = CARD_WIDTH.min(area.width.saturating_sub(4));
        let lines: Vec<_> =
            self.lines.iter().flat_map(|line| text::wrap(&theme.prose(line), width, 0)).collect();
        let figures = if self.players.is_empty() { 0 } else { FIGURE_ROWS + 1 };
        let height = lines.len() as u16 + figures + 2;
        let place = if height + 2 <= coverable.height { coverable } else { area };
        let inside = Pane::new("").popup(width, height, place, buffer, theme);
        let [badge, _, picture, words] =
            Layout::vertical([Length(1), Length(1), Length(figures), Fill(1)]).areas(inside);
        text::put_centred(theme.badge(&self.title, self.tone), badge, buffer);
        let picture = Rect { height: picture.height.min(FIGURE_ROWS), ..picture };
        ship::line_up(&self.players, picture, buffer, theme);
        for (line, row) in lines.into_iter().zip(words.rows()) {
            text::put_centred(line, row, buffer);
        }
    }
}
