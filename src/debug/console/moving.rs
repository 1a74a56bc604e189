//! The commands that move through time, and those that say where to stop.

use serde_json::json;

use super::reply::Report;
use super::{Call, Outcome, Reply, first_word, term};
use crate::agentspeak::trace::Record;
use crate::debug::{Moment, Session, Stop, Stride, WatchView};
use crate::files::Diagnostics;

/// How many of the lines that a move added to the log are shown.
const SHOWN_NEWS: usize = 10;

impl Session {
    pub(super) fn stride(&mut self, call: Call<'_>, stride: Stride) -> Outcome {
        let times = call.number(call.rest)?.unwrap_or(1);
        Ok(self.repeating(times, |session| session.forward(stride)))
    }

    pub(super) fn stride_back(&mut self, call: Call<'_>) -> Outcome {
        let (stride, times) = match first_word(call.rest) {
            ("step" | "cycle", times) => (Stride::Cycle, times),
            ("turn", times) => (Stride::Turn, times),
            ("tick", times) => (Stride::Tick, times),
            _ => (Stride::Cycle, call.rest),
        };
        let times = call.number(times)?.unwrap_or(1);
        Ok(self.repeating(times, |session| session.back(stride)))
    }

    fn repeating(&mut self, times: u32, once: impl Fn(&mut Self) -> Stop) -> Reply {
        self.moving(|session| {
            (0..times)
                .map(|_| once(session))
                .find(|stop| *stop != Stop::Arrived)
                .unwrap_or(Stop::Arrived)
        })
    }

    pub(super) fn go_to(&mut self, call: Call<'_>) -> Outcome {
        let target = call.required()?;
        Ok(match target.strip_prefix('@') {
            Some(moment) => {
                let moment = Moment(call.number(moment)?.unwrap_or_default());
                self.moving(|session| session.goto_moment(moment))
            }
            None if target == "end" => self.moving(|session| session.goto_tick(u32::MAX)),
            None => {
                let tick = call.number(target)?.unwrap_or_default();
                self.moving(|session| session.goto_tick(tick))
            }
        })
    }

    /// Makes a move, and reports what happened on the way and where it ended.
    pub(super) fn moving(&mut self, travel: impl FnOnce(&mut Self) -> Stop) -> Reply {
        let from = self.now();
        let stop = travel(self);
        let mut news = self.latest_lines(SHOWN_NEWS + 1);
        news.retain(|line| line.moment > from && !matches!(stop, Stop::Breakpoint(_)));
        let mut lines: Vec<String> = Vec::new();
        if news.len() > SHOWN_NEWS {
            news.remove(0);
            lines.push("     (`log N` shows the earlier lines)".into());
        }
        lines.extend(news.iter().map(|line| format!("{:>4} {}", line.tick, line.text)));
        let when = format!("tick {}, moment {}", self.tick(), self.now().0);
        lines.push(match (&stop, self.last_doing()) {
            (Stop::Arrived, Some(doing)) => format!("Paused: {doing} ({when})"),
            _ => format!("{stop} ({when})"),
        });
        let watches = self.watches();
        lines.extend(watches.iter().map(|watch| self.watch_line(watch)));
        let hit = if let Stop::Breakpoint(hit) = &stop { Some(hit) } else { None };
        let data = json!({
            "stop": stop.key(),
            "breakpoint": hit.map(|hit| hit.breakpoint),
            "text": hit.map(|hit| &hit.text),
            "log": news,
            "watches": watches,
        });
        Reply::Report(Report::list(lines, "", data))
    }

    /// The most telling record of the latest step.
    fn last_doing(&self) -> Option<String> {
        let beat = self.history().beat(self.now());
        let step = beat.records.iter().find(|(_, record)| matches!(record, Record::Step { .. }));
        let (agent, record) = step.or(beat.records.last())?;
        let place = match record {
            Record::Step { site, .. } => {
                crate::debug::Place::of(site.at).map(|place| format!(" at {place}"))
            }
            _ => None,
        };
        Some(format!(
            "{} {}{}",
            self.name(*agent),
            self.voice().deed(record),
            place.unwrap_or_default()
        ))
    }

    pub(super) fn set_breakpoint(&mut self, call: Call<'_>) -> Result<Report, Diagnostics> {
        if call.rest.is_empty() {
            return Ok(self.list_breakpoints());
        }
        let id = self.add_breakpoint(call.rest)?;
        let unknown = self.breakpoints().last().and_then(|it| it.unknown_name(self.world()));
        let notice =
            unknown.map(|name| format!("It may never fire: no program has such a `{name}`"));
        let lines = std::iter::once(format!("Breakpoint {id} set: {}", call.rest));
        Ok(Report::list(
            lines.chain(notice.clone()),
            "",
            json!({ "breakpoint": id, "notice": notice }),
        ))
    }

    pub(super) fn list_breakpoints(&self) -> Report {
        let all = self.breakpoints().iter();
        let data: Vec<_> =
            all.clone().map(|it| json!({ "id": it.id, "text": it.to_string() })).collect();
        Report::list(
            all.map(|it| format!("{}  {it}", it.id)),
            "No breakpoints",
            json!({ "breakpoints": data }),
        )
    }

    pub(super) fn set_watch(&mut self, call: Call<'_>) -> Result<Report, Diagnostics> {
        if !call.rest.is_empty() {
            self.add_watch(term(call.rest.trim_start_matches('?'))?);
        }
        Ok(self.list_watches())
    }

    pub(super) fn list_watches(&self) -> Report {
        let watches = self.watches();
        Report::list(
            watches.iter().map(|watch| self.watch_line(watch)),
            "No watches",
            json!({ "watches": watches }),
        )
    }

    fn watch_line(&self, WatchView { id, agent, expression, value }: &WatchView) -> String {
        format!("Watch {id}, {} ?{expression}: {value}", self.name(*agent))
    }
}
