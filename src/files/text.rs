//! Users' text: decoding it, and showing it back to them safely.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

/// The text of a file with `\n` for every line end, and the encoding that it was read as.
pub(crate) fn decode(bytes: &[u8]) -> (String, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), encoding)
}

/// Whether a character can move the cursor, start an escape sequence or reorder a line, or is
/// not allowed in XML.
pub(super) fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Text that is safe on one line of a terminal: control characters become escapes such as `\n`.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    escape(text, is_unprintable)
}

/// Like [`printable`], but line ends and tabs stay as they are.
pub(crate) fn printable_lines(text: &str) -> Cow<'_, str> {
    escape(text, |c| is_unprintable(c) && !matches!(c, '\n' | '\t'))
}

fn escape(text: &str, needs_escape: fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(needs_escape) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if needs_escape(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    Cow::Owned(safe)
}

/// One spelling for a name: macOS and PDF files store `é` as `e` and an accent.
pub(crate) fn composed(name: &str) -> String {
    if name.is_ascii() { name.to_owned() } else { name.nfc().collect() }
}

/// `1 file`, `2 files`
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Text for a cell of a CSV file, which a spreadsheet will not take for a formula.
pub(crate) fn csv_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

/// A word as a POSIX shell must be given it.
pub(crate) fn shell_word(word: &str) -> Cow<'_, str> {
    let quote = |word: &str| {
        shlex::try_quote(&printable(word)).expect("printable text has no NUL").into_owned()
    };
    // shlex quotes `=` and `,`, though no argument needs it, and the commands in the lab's CSV
    // files have always read `--set skill=0.5`.
    let rest = word.replace(['=', ','], "_");
    if quote(&rest) == rest { word.into() } else { quote(word).into() }
}

/// A path as a shell must be given it, and so that it is not taken for a flag.
pub(crate) fn shell_path(path: impl AsRef<std::path::Path>) -> String {
    let path = path.as_ref().to_string_lossy();
    let folder = if path.starts_with('-') { "./" } else { "" };
    shell_word(&format!("{folder}{path}")).into_owned()
}

/// The candidate that `name` is most likely a misspelling of, if any is close. Case is ignored.
pub(crate) fn suggest<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> Option<S> {
    let name = name.to_lowercase();
    let length = name.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    let distance_to = |candidate: &S| {
        let candidate = candidate.as_ref().to_lowercase();
        // Lengths are compared first so that a huge name costs nothing.
        let near = candidate.chars().count().abs_diff(length) <= allowed && length <= 200;
        let distance = near.then(|| strsim::osa_distance(&name, &candidate))?;
        (distance <= allowed && distance < length).then_some(distance)
    };
    let close = candidates.into_iter().filter_map(|c| Some((distance_to(&c)?, c)));
    close.min_by_key(|(distance, _)| *distance).map(|(_, candidate)| candidate)
}

/// A hint for an unknown name: the closest candidate, or else what there is to choose from.
pub(crate) fn did_you_mean<S: AsRef<str>>(
    name: &str,
    candidates: impl IntoIterator<Item = S>,
) -> String {
    const LISTED: usize = 16;
    let candidates: Vec<S> = candidates.into_iter().collect();
    if let Some(closest) = suggest(name, &candidates) {
        return format!("did you mean `{}`?", closest.as_ref());
    }
    let listed: Vec<_> =
        candidates.iter().take(LISTED).map(|c| format!("`{}`", c.as_ref())).collect();
    match candidates.len() {
        0 => "there is nothing to choose from".into(),
        1..=LISTED => format!("choose from {}", listed.join(", ")),
        all => format!("choose from {} and {} more", listed.join(", "), all - LISTED),
    }
}

/// `20,000`
pub(crate) fn grouped(count: u64) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_shown_not_obeyed() {
        assert_eq!(printable("é\x1b[2J\n\u{202E}"), r"é\u{1b}[2J\n\u{202e}");
        assert_eq!(printable_lines("a\n\tb\r"), "a\n\tb\\r");
    }

    #[test]
    fn a_shell_reads_a_quoted_word_back() {
        for word in ["", "my bot.asl", "it's", "$(reboot)", "!goal", "a=b;c", "{a,b}", r"C:\bots"] {
            assert_ne!(shell_word(word), word);
            assert_eq!(shlex::split(&shell_word(word)), Some(vec![word.to_owned()]));
        }
        for word in ["skill=0.5", "killer:2,rl@mine.ron"] {
            assert_eq!(shell_word(word), word);
        }
    }

    #[test]
    fn only_near_names_are_suggested() {
        let bots = ["killer", "methodical"];
        assert_eq!(suggest("Methodicla", bots), Some("methodical"));
        assert_eq!(did_you_mean("zed", bots), "choose from `killer`, `methodical`");
    }
}
