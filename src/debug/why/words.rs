//! Reasons in English. An author's sentence is set in whole, and never starts a sentence.

use super::reason::{
    Delay, Fate, Held, Mail, Occasion, Reason, Silence, Standing, Unmet, Valued, Verdict,
};
use crate::agentspeak::agent::{IntentionView, Status};
use crate::agentspeak::code::Plan;
use crate::agentspeak::term::Term;
use crate::agentspeak::trace::{AgentId, Trigger};
use crate::debug::history::Entry;
use crate::debug::mind;
use crate::debug::phrases::{
    bare, bindings, capitalised, clauses, earlier_tries, event, falsity_in, listed, message_text,
    number, plan_name, set_of, trigger_of, whole_event, written,
};
use crate::debug::target::WhyNotScope;
use crate::debug::wording::Wording;
use crate::files::counted;

/// Puts into words what is said of one agent.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    pub wording: Wording<'a>,
    pub agent: AgentId,
}

impl Words<'_> {
    pub fn clause(self, reason: &Reason) -> String {
        match reason {
            Reason::Held(held) => self.held(held),
            Reason::Unmet(unmet) => self.unmet(unmet),
            Reason::Plan(plan, fate) => self.fate(plan, fate),
            Reason::Event(trigger, silence) => self.silence(trigger, silence),
            Reason::Desire(goal, standing) => self.standing(goal, standing),
            Reason::Mail(mail) => self.mail(mail),
            Reason::Learner(state, verdict) => self.verdict(state, verdict),
            Reason::Remark(remark) => self.remark(remark),
            Reason::All(reasons) => self.all(reasons),
        }
    }

    /// A reason as a sentence of its own, with a space before it.
    pub fn sentence(self, reason: &Reason) -> String {
        match reason {
            Reason::Held(Held::Outranked { .. }) => format!(" {}.", self.clause(reason)),
            Reason::Held(_) | Reason::All(_) => self.sentence(&reason.clone().because()),
            _ => format!(" {}.", capitalised(&self.clause(reason))),
        }
    }

    fn all(self, reasons: &[Reason]) -> String {
        let plain = |reason: &Reason| match reason {
            Reason::Held(Held::Believed(belief)) => Some(bare(belief)),
            _ => None,
        };
        let runs = reasons.chunk_by(|one, next| plain(one).is_some() && plain(next).is_some());
        let told = runs.map(|run| match run {
            [only] => self.clause(only),
            beliefs => format!("it believed {}", listed(beliefs.iter().filter_map(plain))),
        });
        clauses(told.collect::<indexmap::IndexSet<_>>())
    }

    fn held(self, held: &Held) -> String {
        match held {
            Held::Said(sentence) => sentence.to_string(),
            Held::Believed(belief) => format!("it believed {}", bare(belief)),
            Held::Told { teller, belief, sentence } => {
                let claim = sentence.as_ref().map_or(bare(belief), |it| format!("that {it}"));
                format!("it believed, on {}'s word, {claim}", self.wording.word(*teller))
            }
            Held::Test(test) => bare(test),
            Held::Members { formula, count: 0, .. } => {
                format!("nothing matched {}", written(formula))
            }
            Held::Members { formula, template, count, first } => {
                let is_told = first.iter().all(|it| !it.sentences().is_empty());
                let matched = match template {
                    Some(template) => format!("it found {}", set_of(*count, template, formula)),
                    None => format!("{} had {}", written(formula), counted(*count, "answer")),
                };
                match count.saturating_sub(first.len()) {
                    _ if first.is_empty() => matched,
                    0 if is_told => self.all(first),
                    more if is_told => format!("{}, with {more} more", self.all(first)),
                    0 => format!("{matched} ({})", self.all(first)),
                    _ => format!("{matched} ({}, among others)", self.all(first)),
                }
            }
            Held::Outranked { winner, loser } => self.outranked(winner, loser),
            Held::Unconditional => "it has no conditions".into(),
        }
    }

    /// A pair of a score and a name is told by its name.
    fn outranked(self, winner: &Term, loser: &Term) -> String {
        let scored = |term: &Term| match term.args() {
            [Term::Number(score), name] if !term.is_list() && name.as_number().is_none() => {
                Some((name.as_atom().map_or(bare(name), |it| self.wording.word(it)), *score))
            }
            _ => None,
        };
        match scored(winner).zip(scored(loser)).filter(|(one, other)| one.0 != other.0) {
            Some(((winner, high), (loser, low))) if high.get() == low.get() => format!(
                "{winner} tied with {loser} at {}, and the order of their names decided",
                number(high.get())
            ),
            Some(((winner, low), (loser, high))) if low.get() < high.get() => format!(
                "{winner} scored lowest, {} to {loser}'s {}",
                number(low.get()),
                number(high.get())
            ),
            Some(((winner, high), (loser, low))) => {
                format!(
                    "{winner} outranked {loser}, {} to {}",
                    number(high.get()),
                    number(low.get())
                )
            }
            None => format!("{} outranked {}", bare(winner), bare(loser)),
        }
    }

    fn unmet(self, unmet: &Unmet) -> String {
        match unmet {
            Unmet::Conjunct { formula, conjunct } => falsity_in(formula, conjunct),
            Unmet::Negation(test, cause) => {
                format!("it needed `{}`, but {}", written(test), self.clause(cause))
            }
            Unmet::NotCompared(member) => {
                format!("nothing like {} was among those compared", written(member))
            }
            Unmet::Chance(test) => format!("{} depended on a random draw", written(test)),
            Unmet::Unrepeatable(test) => format!(
                "{} depends on more than beliefs, and holds when tried again",
                written(test)
            ),
            Unmet::Error(test, error) => {
                let detail = error.as_ref().map_or(String::new(), |error| format!(": {error}"));
                format!("trying {} ends in an error{detail}", written(test))
            }
            Unmet::Removed(entry, None) => self.did(entry),
            Unmet::Removed(entry, Some(when)) => format!("{}, when {when}", self.did(entry)),
            Unmet::RuledOut(test) => format!("{} never holds for it in this game", written(test)),
            Unmet::NeverPerceived(belief) => format!("it had never perceived {}", written(belief)),
            Unmet::NeverGiven(belief) => {
                format!("no percept, message or plan had ever given it {}", written(belief))
            }
            Unmet::NotBelieved(belief) => format!("it had not lately believed {}", written(belief)),
        }
    }

    pub(super) fn did(self, entry: &Entry) -> String {
        format!("it {} at tick {}", self.wording.describe(entry.record()), entry.tick())
    }

    fn fate(self, plan: &Plan, fate: &Fate) -> String {
        let name = plan_name(plan);
        let at =
            |Occasion { trigger, tick }: &Occasion| format!("{} at tick {tick}", event(trigger));
        match fate {
            Fate::Inapplicable { occasion, was_tried, cause } => {
                let verb = if *was_tried { "did not apply" } else { "would not have applied" };
                format!("{name} {verb} to {}: {}", at(occasion), self.clause(cause))
            }
            Fate::PassedOver(occasion, cause) => {
                format!("{name} was passed over for {}: {}", at(occasion), self.clause(cause))
            }
            Fate::Mismatched(trigger) => {
                let own = trigger_of(plan);
                let shown = if own.literal.is_annotated() { whole_event } else { event };
                format!("{name} is for {}, and the event was {}", shown(&own), shown(trigger))
            }
            Fate::IsFor(trigger) => {
                format!("it is for {}{}", trigger.kind.prefix(), written(&trigger.literal))
            }
            Fate::RuledOut(condition) => format!(
                "{name} needs {}, which never holds for it in this game",
                written(condition)
            ),
            Fate::ComesEarlier => format!("{name} comes earlier"),
            Fate::Preferred => format!("it applied, but {name} was preferred"),
            Fate::Spent => "it had been tried in vain for this commitment".into(),
            Fate::Failed(tick, cause) => {
                format!("{name} failed at tick {tick}: {}", self.clause(cause))
            }
            Fate::PastStep(entry) => format!("{name} is past that step: {}", self.did(entry)),
            Fate::AtStep(entry) => {
                format!("{name} has not gone on since {}", self.did(entry))
            }
            Fate::DidOther(entry) => {
                let done = self.wording.describe(entry.record());
                format!("{name} {done} instead, at tick {}", entry.tick())
            }
            Fate::OtherValues(occasion, values) => {
                format!("{name} was chosen for {} with {}", at(occasion), bindings(values))
            }
            Fate::Dropped(tick) => format!("{name} was dropped at tick {tick}, before that step"),
            Fate::EndedOutside => format!("{name} was ended from outside, before that step"),
            Fate::Branched(None) => format!("{name} took another branch"),
            Fate::Branched(Some(cause)) => {
                format!("{name} took another branch: {}", self.clause(cause))
            }
            Fate::EmptyLoop(formula) => {
                format!("{name} skipped its loop: {} had no answers", written(formula))
            }
            Fate::Unfinished(None) => format!("{name} had not got that far"),
            Fate::Unfinished(Some(delay)) => {
                format!("{name} has not got that far: it {}", self.delay(delay))
            }
            Fate::Suspended(cause) => format!("{name} is suspended: {}", self.clause(cause)),
        }
    }

    /// To follow the name of an intention or an event.
    pub fn delay(self, delay: &Delay) -> String {
        match delay {
            Delay::Own(own) if own.is_suspended => mind::status(own),
            Delay::Own(own) => match own.status {
                Status::Ready { .. } => "is at an earlier step, so this is still to come".into(),
                Status::Suspended => mind::status(own),
                _ => format!("still {}", mind::status(own)),
            },
            Delay::Atomic(blocker) => {
                let atomic = blocker.frames.iter().find(|frame| frame.plan.is_atomic);
                let name = atomic.map_or("a plan".into(), |frame| plan_name(&frame.plan));
                format!("is blocked by {name}, which is atomic and {}", mind::status(blocker))
            }
            Delay::Outranked { rival, own_priority } => format!(
                "loses its turn to {}, whose priority is {} against {}",
                aim(rival),
                number(rival.priority),
                number(*own_priority)
            ),
        }
    }

    fn silence(self, trigger: &Trigger, silence: &Silence) -> String {
        let (name, belief) = (event(trigger), bare(&trigger.literal));
        match silence {
            Silence::Queued(None) => format!("its event {name} is still waiting in the queue"),
            Silence::Queued(Some(delay)) => format!("its event {name} {}", self.delay(delay)),
            Silence::Scheduled(due) => {
                format!("`.at` is to raise {name} when the clock reads {} ms", due.as_millis())
            }
            Silence::Never => format!("the event {name} never arose"),
            Silence::NotYet => format!("the event {name} had not been handled by then"),
            Silence::NotLately => format!("the event {name} has not arisen lately"),
            Silence::NotSince(tick) => format!("the event {name} has not arisen since tick {tick}"),
            Silence::Prevented(cause)
                if matches!(
                    **cause,
                    Reason::Desire(..) | Reason::Event(_, Silence::Scheduled(_))
                ) =>
            {
                self.clause(cause)
            }
            // In a game it may well have arisen for an earlier choice.
            Silence::Prevented(cause)
                if self.wording.0.why_not_scope() == WhyNotScope::LatestChoice =>
            {
                format!("{name} did not arise for that choice: {}", self.clause(cause))
            }
            Silence::Prevented(cause) => format!("{name} did not arise: {}", self.clause(cause)),
            Silence::NoPlan { namesake: None } => format!("it has no plan for {name}"),
            Silence::NoPlan { namesake: Some(other) } => {
                format!("it has no plan for {name}, only one for {}", event(other))
            }
            Silence::NoneApplied(count) => format!("none of the {count} plans for {name} applied"),
            Silence::AlreadyBelieved => format!("it already believed {belief}, so no event arose"),
            Silence::NothingRemoved => format!("it did not believe {belief}, so no event arose"),
            Silence::OtherSource => {
                format!("it had {belief} from another source, so the belief stayed")
            }
        }
    }

    fn standing(self, goal: &Term, standing: &Standing) -> String {
        let goal = bare(goal);
        match standing {
            Standing::Conflicts { rival, theirs: Some(theirs), own, ahead } if theirs != own => {
                let others = listed(ahead.iter().map(|it| format!("!{}", bare(it))));
                format!(
                    "!{goal} conflicts with !{}, whose priority is {} against {}{}",
                    bare(rival),
                    number(*theirs),
                    number(*own),
                    if ahead.is_empty() {
                        others
                    } else {
                        format!(", and is also less urgent than {others}")
                    }
                )
            }
            Standing::Conflicts { rival, .. } => {
                format!(
                    "!{goal} conflicts with !{}, which is as urgent and came first",
                    bare(rival)
                )
            }
            Standing::Blocked => format!("no plan for !{goal} applies, or is left to try"),
            Standing::Achieved => format!("it believes that {goal} already holds"),
            Standing::Impossible => format!("it believes !{goal} impossible"),
            Standing::Undesired(cause) => {
                format!("it does not desire !{goal}, as {}", self.clause(cause))
            }
            Standing::Ended(entry, cause) => {
                let done = self.wording.describe(entry.record());
                format!("at tick {} it {done}, since {}", entry.tick(), self.clause(cause))
            }
            Standing::Unconditional => "it simply desires that".into(),
            Standing::Gone => "the desire for it was gone".into(),
            Standing::Dropped => "one of its plans dropped the goal".into(),
        }
    }

    fn mail(self, mail: &Mail) -> String {
        let word = |name| self.wording.word(name);
        match mail {
            Mail::WrongPerformative(it, needed) => {
                format!("{} sent it {}, where it needed {needed}", word(it.from), message_text(it))
            }
            Mail::Unread(it) => {
                format!("{} from {} is still in its mailbox", message_text(it), word(it.from))
            }
            Mail::NotAccepted(it) => {
                format!("it does not accept {} from {}", message_text(it), word(it.from))
            }
            Mail::WrongContent(it, wanted) => {
                let wanted = written(wanted);
                format!("{} sent it {}, which is not {wanted}", word(it.from), message_text(it))
            }
            Mail::WrongReceiver(it) => {
                format!("{} sent {} to {} instead", word(it.from), message_text(it), word(it.to))
            }
            Mail::NotSent(sender, cause)
                if let Reason::Plan(_, Fate::PastStep(sent)) = &**cause =>
            {
                let sent = Self { agent: *sender, ..self }.did(sent);
                format!(
                    "{}'s plan is past the step that sends it: {sent}",
                    self.wording.name(*sender)
                )
            }
            Mail::NotSent(sender, cause) => {
                let cause = Self { agent: *sender, ..self }.clause(cause);
                format!("{} did not send it: {cause}", self.wording.name(*sender))
            }
            Mail::Ineffective(it, cause) => {
                format!(
                    "{} sent it {}, but {}",
                    word(it.from),
                    message_text(it),
                    self.clause(cause)
                )
            }
            Mail::Queued => {
                "it has yet to handle that, since earlier events or an atomic plan come first"
                    .into()
            }
            Mail::NoneWaiting => {
                "a message raises that goal, and no such message has come in".into()
            }
            Mail::Late => "it had stopped waiting for that answer".into(),
        }
    }

    /// A learner's state, in its author's words if there are any.
    pub fn state(self, state: &Term) -> String {
        match self.wording.state(self.agent, state) {
            Some(sentence) => format!("when {sentence}"),
            None => format!("in {}", written(state)),
        }
    }

    fn verdict(self, row: &Term, verdict: &Verdict) -> String {
        let state = self.state(row);
        let worth = |Valued { cell, .. }: &Valued| match cell.is_taught() {
            true => format!("{}, as taught", number(cell.value)),
            false => format!("{}, {}", number(cell.value), earlier_tries(cell.tries)),
        };
        let name = |valued: &Valued| written(&valued.action);
        match verdict {
            Verdict::Chosen { chosen, rival, explored, tick } => {
                let when = tick.map_or(String::new(), |tick| format!(" at tick {tick}"));
                let how = match rival {
                    _ if *explored => format!("it was exploring{when}, and drew"),
                    Some(rival) if rival.cell.value == chosen.cell.value => {
                        format!("it broke a tie at random{when}, and drew")
                    }
                    Some(_) => format!("the highest value{when} was that of"),
                    None => "the only action open to it was".into(),
                };
                let against = rival.as_ref().map_or(String::new(), |rival| {
                    format!("; the best of the rest was {} ({})", name(rival), worth(rival))
                });
                format!("{state}, {how} {} ({}){against}", name(chosen), worth(chosen))
            }
            Verdict::Untried(action) => format!(
                "it had never tried any action {state}, so {} was a blind choice",
                written(action)
            ),
            Verdict::Lost { wanted, chosen } => {
                let is_tie = wanted.cell.value == chosen.cell.value;
                let how =
                    if is_tie { "tied with and lost the draw to" } else { "was worth less than" };
                let (own, theirs) = (worth(wanted), worth(chosen));
                format!("{state}, {} ({own}) {how} {} ({theirs})", name(wanted), name(chosen))
            }
            Verdict::Explored { drawn } => {
                format!("{state}, it was exploring and drew {}", written(drawn))
            }
            Verdict::Forbidden(action) => format!("its shield forbids {} {state}", written(action)),
            Verdict::NoCell(action, other) => {
                let other = other.as_ref().map_or(String::new(), |it| {
                    format!(", but only for others, such as {}", written(it))
                });
                format!(
                    "its Q-table has no {} for the state that it was in, {}{other}",
                    written(action),
                    written(row)
                )
            }
        }
    }
}

/// The goal that an intention is for.
pub(super) fn aim(intention: &IntentionView) -> String {
    let goal = intention.frames.first().map_or(String::new(), |frame| event(&frame.trigger));
    if intention.parent.is_some() { format!("a branch of {goal}") } else { goal }
}
