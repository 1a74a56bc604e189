//! Where in a run each topic has records, so that a search re-executes only those steps.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::topic::{Family, Topic};
use crate::debug::target::StepRecord;
use crate::debug::time::Moment;

const FIRST_WIDTH: u64 = 256;
/// Once there are this many spans, they are made twice as wide.
const CAPACITY: usize = 500_000;

/// Some steps close together, and the serial numbers that one family has in them.
#[derive(Clone)]
struct Span {
    first: Moment,
    last: Moment,
    least: u64,
    greatest: u64,
}

#[derive(Clone)]
pub(super) struct Index {
    /// No span crosses a multiple of this many steps.
    width: u64,
    spans: FxHashMap<Family, Vec<Span>>,
    size: usize,
}

impl Default for Index {
    fn default() -> Self {
        Self { width: FIRST_WIDTH, spans: FxHashMap::default(), size: 0 }
    }
}

/// Adds a span, or joins it to the last. Says whether there is one more.
fn extend(spans: &mut Vec<Span>, next: Span, width: u64) -> bool {
    let Some(span) = spans.last_mut().filter(|it| it.first.0 / width == next.first.0 / width)
    else {
        spans.push(next);
        return true;
    };
    span.last = next.last;
    (span.least, span.greatest) = (span.least.min(next.least), span.greatest.max(next.greatest));
    false
}

impl Index {
    pub fn note(&mut self, moment: Moment, step: &StepRecord) {
        let mut note = |Topic { family, serial }| {
            let span = Span { first: moment, last: moment, least: serial, greatest: serial };
            let spans = self.spans.entry(family).or_default();
            self.size += usize::from(extend(spans, span, self.width));
        };
        step.actor.map(Topic::cycles).into_iter().for_each(&mut note);
        step.records.iter().for_each(|(agent, record)| Topic::each_of(*agent, record, &mut note));
        // A family keeps one span however wide they are.
        if self.size > CAPACITY + self.spans.len() {
            (self.width, self.size) = (2 * self.width, 0);
            for spans in self.spans.values_mut() {
                for span in std::mem::take(spans) {
                    self.size += usize::from(extend(spans, span, self.width));
                }
            }
        }
    }

    /// The stretches up to `until` that may have records on a topic, latest first.
    pub fn stretches(
        &self,
        topic: Topic,
        until: Moment,
    ) -> impl Iterator<Item = RangeInclusive<Moment>> {
        let spans = self.spans.get(&topic.family).map_or(&[][..], Vec::as_slice);
        let begun = &spans[..spans.partition_point(|span| span.first <= until)];
        let likely =
            begun.iter().rev().filter(move |it| (it.least..=it.greatest).contains(&topic.serial));
        likely.map(move |span| span.first..=span.last.min(until))
    }

    /// Forgets what came after `moment`. A last span may now claim more than happened.
    pub fn truncate(&mut self, moment: Moment) {
        for spans in self.spans.values_mut() {
            spans.truncate(spans.partition_point(|span| span.first <= moment));
        }
        self.size = self.spans.values().map(Vec::len).sum();
    }
}
