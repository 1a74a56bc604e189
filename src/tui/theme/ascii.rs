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
    ('$', "§"),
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

/// Each letter, with its accented forms in lower case.
const LETTERS: &[(char, &str)] = &[
    ('a', "àáâãäåāăą"),
    ('c', "çćč"),
    ('e', "èéêëēėęě"),
    ('i', "ìíîïīı"),
    ('l', "ł"),
    ('n', "ñńň"),
    ('o', "òóôõöøōő"),
    ('s', "śşšß"),
    ('u', "ùúûüūůű"),
    ('y', "ýÿ"),
    ('z', "źżž"),
];

fn without_accent(character: char) -> Option<char> {
    let lower = character.to_lowercase().next()?;
    let &(letter, _) = LETTERS.iter().find(|(_, accented)| accented.contains(lower))?;
    Some(if character.is_uppercase() { letter.to_ascii_uppercase() } else { letter })
}

pub(super) fn stand_in(character: char) -> char {
    let listed = STAND_INS.iter().find(|(_, originals)| originals.contains(character));
    match (listed, character) {
        (Some(&(ascii, _)), _) => ascii,
        (None, '\u{2500}'..='\u{257f}') => '+',
        (None, '\u{2580}'..='\u{259f}') => '#',
        (None, '\u{2801}'..='\u{28ff}') => '*',
        (None, _) => without_accent(character).unwrap_or('?'),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn lines_letters_and_the_rest_each_have_a_stand_in() {
        assert_eq!("╭─▶Éé機".chars().map(super::stand_in).collect::<String>(), "+->Ee?");
    }
}
