//! A phrasing with slots, such as "It's {who}."

use crate::files::printable;

const MAX_LENGTH: usize = 200;

/// A kind of statement that a character can have phrasings for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PhraseKind {
    pub name: &'static str,
    /// The phrasing of whoever has none. Any other must have the same slots.
    plain: &'static str,
}

macro_rules! kinds {
    ($($constant:ident = $name:literal $plain:literal,)*) => {
        impl PhraseKind {
            $(pub(super) const $constant: Self = Self { name: $name, plain: $plain };)*
            pub(crate) const ALL: &[Self] = &[$(Self::$constant),*];
        }
    };
}

kinds! {
    WAS_IN = "was_in" "I was in {room} at tick {tick}.",
    SAW = "saw" "I saw {who} in {room} at tick {tick}.",
    SAW_KILL = "saw_kill" "I saw {who} kill {victim}!",
    SAW_VENT = "saw_vent" "I saw {who} use the vent in {room}!",
    VOUCH = "vouch" "I vouch for {who}.",
    PROTEST = "protest" "It was not me.",
    ACCUSE = "accuse" "I accuse {who}.",
    ASK = "ask" "{who}, where were you at tick {tick}?",
    ASK_ROUTE = "ask_route" "{who}, where have you been since tick {tick}?",
    ROUTE = "route" "My route: {route}.",
    ROUTE_UNASKED = "route_unasked" "My route: {route}.",
    ROUTE_ACCUSED = "route_accused" "My route: {route}.",
    STAY = "stay" "I was in {room} {when}.",
    WITH = "with" "I was with {who} in {room} {when}.",
    COMPANY = "company" "I was in {room} {when} with only {who}.",
    ALONE = "alone" "I was alone in {room} {when}.",
    SAW_GO = "saw_go" "I saw {who} go from {from} to {to} at tick {tick}.",
    DIED = "died" "I examined {victim}, who died {when}.",
    I_AM = "i_am" "I am the {role}.",
    TELL = "tell" "{claims}.",
    CONTRADICTION = "contradiction" "I accuse {who}. {grounds}.",
    TOO_FAR = "too_far" "I accuse {who}. {grounds}.",
    IN_THE_DARK = "in_the_dark" "I accuse {who}. {grounds}.",
    ONLY_CHANCE = "only_chance" "I accuse {who}. {grounds}.",
    DEFEND = "defend" "It was not {who}. {grounds}.",
    DEFEND_SELF = "defend_self" "It was not me. {grounds}.",
}

impl PhraseKind {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name == name)
    }

    pub(crate) fn slots(self) -> impl Iterator<Item = &'static str> {
        parts(self.plain).filter_map(|part| part.1)
    }

    /// The kind whose phrasings serve a character who has none of this one.
    pub(super) fn broader(self) -> Self {
        if [Self::ROUTE_UNASKED, Self::ROUTE_ACCUSED].contains(&self) { Self::ROUTE } else { self }
    }

    pub(super) fn plain(self) -> &'static str {
        self.plain
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TemplateError {
    #[error("it is longer than {MAX_LENGTH} characters")]
    TooLong,
    #[error("a `{{` is never closed")]
    Unclosed,
    #[error("there is no slot `{{{0}}}`")]
    UnknownSlot(String),
    #[error("it leaves out `{{{0}}}`, so listeners would not hear all that is said")]
    MissingSlot(&'static str),
}

/// One line of printable text with exactly the slots of its kind.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Template {
    pub kind: PhraseKind,
    pub(super) text: String,
}

impl Template {
    pub(crate) fn new(kind: PhraseKind, text: &str) -> Result<Self, TemplateError> {
        let used = || parts(text).filter_map(|part| part.1);
        if text.chars().count() > MAX_LENGTH {
            Err(TemplateError::TooLong)
        } else if parts(text).any(|part| part.0.contains('{')) {
            Err(TemplateError::Unclosed)
        } else if let Some(slot) = used().find(|&slot| kind.slots().all(|it| it != slot)) {
            Err(TemplateError::UnknownSlot(printable(slot).into()))
        } else if let Some(slot) = kind.slots().find(|&slot| used().all(|it| it != slot)) {
            Err(TemplateError::MissingSlot(slot))
        } else {
            Ok(Self { kind, text: printable(text).into() })
        }
    }
}

/// Each stretch of text, and the name of the slot after it.
fn parts(template: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    template.split_inclusive('}').map(|part| {
        let slot = part.strip_suffix('}').and_then(|part| part.split_once('{'));
        slot.map_or((part, None), |(text, name)| (text, Some(name)))
    })
}

/// A value that opens a sentence gets a capital. Values are never searched for slots.
pub(super) fn fill(template: &str, values: &[(&str, String)]) -> String {
    let mut words = String::with_capacity(2 * template.len());
    for (text, slot) in parts(template) {
        words.push_str(text);
        let Some((_, value)) = values.iter().find(|value| Some(value.0) == slot) else { continue };
        let before = words.trim_end();
        let opens =
            before.is_empty() || before.ends_with(['.', '!', '?']) && !before.ends_with("..");
        let start = words.len();
        words.push_str(value);
        if let Some(initial) = words.get_mut(start..=start).filter(|_| opens) {
            initial.make_ascii_uppercase();
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_has_exactly_the_slots_of_its_kind() {
        let error = |text: &str| Template::new(PhraseKind::ASK, text).err();
        assert_eq!(error("{who}! Tick {tick}, {who}?"), None);
        assert_eq!(error("Well, {who}?"), Some(TemplateError::MissingSlot("tick")));
        assert_eq!(error("{who} {Tick}"), Some(TemplateError::UnknownSlot("Tick".into())));
        assert_eq!(error("{who} {tick} {oh"), Some(TemplateError::Unclosed));
        assert_eq!(error(&"{who}{tick}".repeat(20)), Some(TemplateError::TooLong));
    }

    #[test]
    fn text_stays_text() {
        let template = Template::new(PhraseKind::STAY, "\u{1b}[2J{room}.\n{when}").unwrap();
        assert!(!template.text.contains(char::is_control));
        let values = [("room", "{when}".to_owned()), ("when", "at tick 3".to_owned())];
        assert_eq!(
            fill("In {room}. {when}... {when}", &values),
            "In {when}. At tick 3... at tick 3"
        );
    }
}
