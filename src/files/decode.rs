//! Bytes as editors save them, to clean text.

const UTF8_MARK: &[u8] = &[0xEF, 0xBB, 0xBF];

/// Windows-1252 from 0x80 to 0x9F. It agrees with Unicode everywhere else.
const WINDOWS_1252: &str = "€\u{FFFD}‚ƒ„…†‡ˆ‰Š‹Œ\u{FFFD}Ž\u{FFFD}\u{FFFD}‘’“”•–—˜™š›œ\u{FFFD}žŸ";

pub(super) struct Decoded {
    /// No byte-order mark, and `\n` for every line end.
    pub text: String,
    /// Where in `text` the first character that was not UTF-8 is.
    pub first_legacy: Option<usize>,
}

/// Gives `None` for what is not text at all.
pub(super) fn decode(bytes: &[u8]) -> Option<Decoded> {
    let (text, first_legacy) = match bytes {
        [0xFF, 0xFE, rest @ ..] => (utf16(rest, u16::from_le_bytes), None),
        [0xFE, 0xFF, rest @ ..] => (utf16(rest, u16::from_be_bytes), None),
        [1..=0x7F, 0, _, 0, ..] => (utf16(bytes, u16::from_le_bytes), None),
        [0, 1..=0x7F, 0, ..] => (utf16(bytes, u16::from_be_bytes), None),
        _ => eight_bit(bytes.strip_prefix(UTF8_MARK).unwrap_or(bytes)),
    };
    (!text.contains('\0')).then(|| Decoded {
        first_legacy: first_legacy.map(|at| at - text[..at].matches("\r\n").count()),
        text: text.replace("\r\n", "\n").replace('\r', "\n"),
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn eight_bit(bytes: &[u8]) -> (String, Option<usize>) {
    let mut text = String::with_capacity(bytes.len());
    let mut first_legacy = None;
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for &byte in chunk.invalid() {
            first_legacy.get_or_insert(text.len());
            let special = WINDOWS_1252.chars().nth(usize::from(byte.wrapping_sub(0x80)));
            text.push(special.unwrap_or(char::from(byte)));
        }
    }
    (text, first_legacy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let clean = "a.\n// café €\nb.";
        let units = || "a.\r\n// café €\r\nb.".encode_utf16();
        let saved: [Vec<u8>; 6] = [
            [UTF8_MARK, clean.as_bytes()].concat(),
            clean.replace('\n', "\r").into(),
            [0xFEFF].into_iter().chain(units()).flat_map(u16::to_le_bytes).collect(),
            [0xFEFF].into_iter().chain(units()).flat_map(u16::to_be_bytes).collect(),
            units().flat_map(u16::to_le_bytes).collect(),
            b"a.\r\n// caf\xE9 \x80\r\nb.".to_vec(),
        ];
        for bytes in &saved {
            assert_eq!(decode(bytes).unwrap().text, clean);
        }
        assert_eq!(decode(&saved[5]).unwrap().first_legacy, clean.find('é'));
    }

    #[test]
    fn a_picture_is_not_text() {
        assert!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").is_none());
    }
}
