//! The tokens of AgentSpeak.

use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An atom, quoted or not, or the dotted name of an internal action.
    Name,
    Variable,
    Number,
    String,
    Comment,

    If,
    Elif,
    Else,
    For,
    While,
    Not,
    Div,
    Mod,

    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Semicolon,
    FullStop,
    Colon,
    DoubleColon,
    /// `<-`
    Arrow,
    /// `:-`
    Neck,
    /// `<:`
    GoalCondition,
    At,
    Bang,
    DoubleBang,
    Question,
    Caret,
    Tilde,
    Plus,
    Minus,
    Star,
    DoubleStar,
    Slash,
    Ampersand,
    Bar,
    /// `|&|`
    ForkAll,
    /// `|||`
    ForkAny,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    Unify,
    /// `=..`
    Univ,
    /// Counts agents in a project file.
    Hash,

    /// Text that the lexer has already complained about.
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
    /// How far the token is indented, if it is the first on its line.
    pub indent: Option<usize>,
}

/// Each sign comes before the shorter ones that it begins with.
pub(super) const SIGNS: &[(&str, Kind)] = &[
    ("(", Kind::OpenParen),
    (")", Kind::CloseParen),
    (",", Kind::Comma),
    (";", Kind::Semicolon),
    (".", Kind::FullStop),
    ("[", Kind::OpenBracket),
    ("]", Kind::CloseBracket),
    ("{", Kind::OpenBrace),
    ("}", Kind::CloseBrace),
    ("|&|", Kind::ForkAll),
    ("|||", Kind::ForkAny),
    ("|", Kind::Bar),
    ("\\==", Kind::NotEqual),
    ("=..", Kind::Univ),
    ("==", Kind::Equal),
    ("=", Kind::Unify),
    ("::", Kind::DoubleColon),
    (":-", Kind::Neck),
    (":", Kind::Colon),
    ("<-", Kind::Arrow),
    ("<:", Kind::GoalCondition),
    ("<=", Kind::LessEqual),
    ("<", Kind::Less),
    (">=", Kind::GreaterEqual),
    (">", Kind::Greater),
    ("!!", Kind::DoubleBang),
    ("!", Kind::Bang),
    ("**", Kind::DoubleStar),
    ("*", Kind::Star),
    ("@", Kind::At),
    ("?", Kind::Question),
    ("^", Kind::Caret),
    ("~", Kind::Tilde),
    ("+", Kind::Plus),
    ("-", Kind::Minus),
    ("/", Kind::Slash),
    ("&", Kind::Ampersand),
    ("#", Kind::Hash),
];

const KEYWORDS: &[(&str, Kind)] = &[
    ("if", Kind::If),
    ("elif", Kind::Elif),
    ("else", Kind::Else),
    ("for", Kind::For),
    ("while", Kind::While),
    ("not", Kind::Not),
    ("div", Kind::Div),
    ("mod", Kind::Mod),
];

impl Kind {
    pub(super) fn of_word(word: &str) -> Kind {
        if word.starts_with(|first: char| first.is_uppercase() || first == '_') {
            return Kind::Variable;
        }
        KEYWORDS.iter().find(|(keyword, _)| *keyword == word).map_or(Kind::Name, |&(_, kind)| kind)
    }

    pub(super) fn is_keyword(self) -> bool {
        KEYWORDS.iter().any(|&(_, kind)| kind == self)
    }

    /// The text of a sign or keyword.
    pub(super) fn spelling(self) -> &'static str {
        SIGNS.iter().chain(KEYWORDS).find(|&&(_, kind)| kind == self).map_or("", |(text, _)| text)
    }
}
