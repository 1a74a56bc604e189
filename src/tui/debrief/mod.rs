//! After the game: what decided it, what the bots thought of the player, and the reasons for each.
//! It is drawn from values, and holds no handle on the game.

mod chart;
mod draw;
mod entries;
#[cfg(test)]
mod tests;

use ratatui::layout::Rect;

use self::chart::Chart;
use self::entries::{Entry, Mind};
use crate::arena::{GameSummary, OwnTurn, Review};
use crate::debug::Moment;
use crate::game::SeatId;
use crate::tui::keys::Key::{self, Char};
use crate::tui::keys::{KeyGroup, Keymap, Offer, bind};
use crate::tui::screen::{Gesture, Mouse};
use crate::tui::widgets::list::{List, Row};

#[derive(Clone, Copy)]
pub(super) enum DebriefCommand {
    Explain,
    PlayOn,
    Turn(usize),
    Inspect,
    Again,
    Quit,
}

pub(super) const DEBRIEF_KEYS: Keymap<DebriefCommand> = Keymap {
    title: "The debrief",
    bindings: &[
        bind(
            &[Key::Enter, Char('w')],
            DebriefCommand::Explain,
            "open the mind behind this, at that moment",
        )
        .hint("open mind"),
        bind(
            &[Char('b')],
            DebriefCommand::PlayOn,
            "play on from your last turn before this, as a new branch",
        )
        .hint("play on from here"),
        bind(&[Key::Tab, Key::Right], DebriefCommand::Turn(1), "the next page").hint("page"),
        bind(&[Key::BackTab, Key::Left], DebriefCommand::Turn(PAGES.len() - 1), "the page before"),
        bind(&[Char('p')], DebriefCommand::Again, "play again, with a new seed").hint("new game"),
        bind(&[Char('i')], DebriefCommand::Inspect, "open the inspector at the end of the game")
            .hint("inspector"),
        bind(&[Char('q')], DebriefCommand::Quit, "save the game and leave it").hint("quit"),
    ],
};

#[derive(Clone, Copy)]
pub(crate) enum DebriefRequest {
    /// Open the inspector at this line of the log, or else at the end.
    Inspect(Option<usize>),
    /// Open the inspector on what this bot believed at this moment.
    InspectMind(SeatId, Moment),
    PlayOn(Moment),
    PlayAgain,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Deciding,
    Suspicion,
    TurningPoints,
}

const PAGES: [(Page, &str); 3] = [
    (Page::Deciding, "What decided it"),
    (Page::Suspicion, "Suspicion of you"),
    (Page::TurningPoints, "Turning points"),
];

/// The others are about the viewer's own part.
fn pages(summary: &GameSummary) -> &'static [(Page, &'static str)] {
    if summary.viewer.is_some() { &PAGES } else { &PAGES[Page::TurningPoints as usize..] }
}

pub(crate) struct Debrief {
    summary: GameSummary,
    review: Review,
    can_play_again: bool,
    can_play_on: bool,
    page: Page,
    /// By page. Each list's items index its entries.
    entries: [Vec<Entry>; 3],
    lists: [List<usize>; 3],
    chart: Chart,
    /// Where each page's title was drawn.
    tabs: Vec<(Rect, Page)>,
    /// The line of the log that was last explained, and the reason for it.
    reason: Option<(usize, String)>,
}

impl Debrief {
    pub(crate) const ABOUT: &str = "Everything is revealed. Tab turns the page: what decided the \
        game and what you could have said, how far each crewmate suspected you, and every turning \
        point. Enter opens a bot's mind at the selected moment, and b lets you play on from there.";

    pub(crate) fn new(summary: GameSummary, review: Review, can_play_again: bool) -> Self {
        let chart = Chart::new(&review.samples);
        let entries = [
            entries::deciding(&summary, &review),
            entries::suspicion(&summary, &review, chart.bots()),
            entries::turning_points(&summary, &review),
        ];
        let mut lists = entries.each_ref().map(|entries| {
            let mut list = List::new("Nobody was killed or accused.");
            list.set_rows((0..entries.len()).map(|index| Row::new(index, "")).collect());
            list
        });
        let personal = summary.turning_points.iter().rposition(|point| point.is_personal);
        lists[Page::TurningPoints as usize].select(|&index| Some(index) == personal);
        let (page, tabs) = (pages(&summary)[0].0, Vec::new());
        Self {
            summary,
            review,
            can_play_again,
            can_play_on: true,
            page,
            entries,
            lists,
            chart,
            tabs,
            reason: None,
        }
    }

    /// For a game that cannot be played on from an earlier turn.
    pub(crate) fn read_only(self) -> Self {
        Self { can_play_on: false, ..self }
    }

    /// Asks for the reason for the selected entry, by its line of the log, unless it is known.
    /// Reasons are not in the summary because each one runs part of the game again.
    pub(crate) fn fetch_reason(&mut self, explain: impl FnOnce(usize) -> String) {
        let decision = match self.selected() {
            Some(&Entry { mind: Some(Mind::Decision(line)), detail: None, .. }) => Some(line),
            _ => None,
        };
        if self.reason.as_ref().map(|(line, _)| *line) != decision {
            self.reason = decision.map(|line| (line, explain(line)));
        }
    }

    pub(crate) fn keys(&self) -> Vec<KeyGroup> {
        self.list().keys_after(DEBRIEF_KEYS.describe_with(|command| match command {
            DebriefCommand::Again if !self.can_play_again => Offer::Absent,
            DebriefCommand::PlayOn if !self.can_play_on => Offer::Absent,
            DebriefCommand::Turn(_) if self.summary.viewer.is_none() => Offer::Absent,
            DebriefCommand::PlayOn if self.turn_to_play().is_none() => Offer::Disabled,
            DebriefCommand::Explain if self.explain().is_none() => Offer::Disabled,
            _ => Offer::Hinted,
        }))
    }

    pub(crate) fn key(&mut self, key: Key) -> Option<DebriefRequest> {
        // A chart has no text to filter.
        let is_for_list = self.page != Page::Suspicion || key != Char('/');
        if is_for_list && self.lists[self.page as usize].key(key) {
            return None;
        }
        match DEBRIEF_KEYS.action(key)? {
            DebriefCommand::Explain => self.explain(),
            DebriefCommand::PlayOn => Some(DebriefRequest::PlayOn(self.turn_to_play()?.moment)),
            DebriefCommand::Turn(by) => {
                let pages = pages(&self.summary);
                self.page = pages[(self.page as usize + by) % pages.len()].0;
                None
            }
            DebriefCommand::Inspect => Some(DebriefRequest::Inspect(None)),
            DebriefCommand::Again => Some(DebriefRequest::PlayAgain),
            DebriefCommand::Quit => Some(DebriefRequest::Quit),
        }
    }

    pub(crate) fn mouse(&mut self, mouse: Mouse) -> Option<DebriefRequest> {
        let is_click = mouse.gesture == Gesture::Click;
        if let Some(&(_, page)) =
            self.tabs.iter().find(|(area, _)| is_click && area.contains(mouse.at))
        {
            self.page = page;
        } else if let Some(row) = self.chart.row_at(mouse.at).filter(|_| is_click) {
            let list = &mut self.lists[Page::Suspicion as usize];
            if std::mem::replace(&mut self.page, Page::Suspicion) == Page::Suspicion
                && list.selected() == Some(&row)
            {
                return self.explain();
            }
            list.select(|&index| index == row);
        } else if self.lists[self.page as usize].mouse(mouse) {
            return self.explain();
        }
        None
    }

    pub(crate) fn is_typing(&self) -> bool {
        self.list().is_typing()
    }

    fn list(&self) -> &List<usize> {
        &self.lists[self.page as usize]
    }

    fn selected(&self) -> Option<&Entry> {
        self.list().selected().map(|&index| &self.entries[self.page as usize][index])
    }

    fn explain(&self) -> Option<DebriefRequest> {
        Some(match self.selected()?.mind? {
            Mind::Decision(line) => DebriefRequest::Inspect(Some(line)),
            Mind::At(seat, moment) => DebriefRequest::InspectMind(seat, moment),
        })
    }

    fn turn_to_play(&self) -> Option<OwnTurn> {
        self.review.turn_before(self.selected()?.line?).filter(|_| self.can_play_on)
    }
}
