//! Who a bot is to the people who play with it.

use serde::Serialize;

use super::template::Template;

/// It is the same in either role, and so gives no role away.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Character {
    /// What a line-up calls it: "mara".
    pub agent: String,
    pub name: String,
    pub blurb: String,
    /// The habit that shifts when it is an impostor. A player is meant to find it out.
    #[serde(skip)]
    pub tell: String,
    #[serde(skip)]
    pub phrasings: Vec<Template>,
}

impl Character {
    /// The word of its name that its agent is named after, or else the first: "Moss" for Old Moss.
    pub(crate) fn short_name(&self) -> &str {
        let mut words = self.name.split_whitespace();
        words
            .clone()
            .find(|word| word.eq_ignore_ascii_case(&self.agent))
            .or(words.next())
            .unwrap_or("")
    }
}
