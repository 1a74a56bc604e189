//! The ASCII stand-in for each character that the interface draws.

/// Each stand-in, with the characters that it replaces.
const STAND_INS: &[(char, &str)] = &[
    ('-', "─╌┄┈╴╶−–—▬"),
    ('=', "━═▰≈▤"),
    ('|', "│┃║╎┆┊╵╷‖▌▐▏▕"),
    ('>', "▶▷▸▹►›»→⇒❯↳≥"),
    ('<', "◀◁◂◃◄‹«←⇐≤"),
    ('^', "▲△▴↑"),
    ('v', "▼▽▾↓"),
    ('#', "█▉▊▓■▇▆▣"),
    (':', "▒▅▄▀⋮"),
    ('.', "░·▱▁▂▃∙˙"),
    ('*', "●•◆★✦✧✱◉"),
    ('%', "⚙"),
    ('o', "○◇◦□◌◎☆°"),
    ('+', "✓✔±"),
    ('x', "✗✘✕×✝†☠⊘"),
    ('!', "⚠⚑‼"),
    ('~', "…↻↺"),
    ('"', "“”"),
    ('\'', "‘’′"),
    ('/', "╱"),
    ('\\', "╲"),
    ('a', "α"),
    ('g', "γ"),
    ('e', "ε"),
    ('l', "λ"),
    (' ', "\u{a0}\u{2800}"),
];

pub(super) fn stand_in(character: char) -> char {
    let listed = STAND_INS.iter().find(|(_, originals)| originals.contains(character));
    match (listed, character) {
        (Some(&(ascii, _)), _) => ascii,
        (None, '\u{2500}'..='\u{257f}') => '+',
        (None, '\u{2580}'..='\u{259f}') => '#',
        (None, '\u{2801}'..='\u{28ff}') => '*',
        (None, _) => '?',
    }
}
