//! Files that are none of Motive's, named so that a refusal can say what was given.

use super::kind::has_extension;

const BY_EXTENSION: &[(&[&str], &str)] = &[
    (&["py", "ipynb"], "a Python program"),
    (&["java", "class", "jar"], "Java code"),
    (&["pl", "pro"], "a Prolog program"),
    (&["rs", "js", "ts", "c", "cpp", "kt"], "a program in another language"),
    (&["sh", "bat", "ps1"], "a shell script"),
    (&["gradle"], "a Gradle build file"),
    (&["xml"], "an XML file"),
    (&["html", "htm"], "a web page"),
    (&["json", "jsonl"], "a JSON file"),
    (&["yaml", "yml"], "a YAML file"),
    (&["toml"], "a TOML file"),
    (&["csv", "tsv", "xls", "xlsx", "ods"], "a spreadsheet"),
    (&["md"], "a Markdown document"),
    (&["pdf"], "a PDF document"),
    (&["doc", "docx", "odt", "rtf"], "a word processor's document"),
    (&["ppt", "pptx", "odp"], "a presentation"),
    (&["png", "jpg", "jpeg", "gif", "svg"], "a picture"),
    (&["zip", "gz", "tgz", "tar", "7z", "rar"], "an archive"),
];

/// What a file can be although it has the right name, as after a download or a save in TextEdit.
const BY_OPENING: &[(&str, &str)] = &[
    ("{\\rtf", "a word processor's document"),
    ("<!doctype html", "a web page"),
    ("<html", "a web page"),
    ("<?xml", "an XML file"),
    ("%pdf-", "a PDF document"),
    ("pk\u{3}\u{4}", "an archive"),
    ("#!/", "a script in another language"),
    ("version https://git-lfs", "a Git LFS pointer"),
];

/// With its article: "a Python program".
pub(super) fn by_name(name: &str) -> Option<&'static str> {
    let fits = |extensions: &[&str]| extensions.iter().any(|it| has_extension(name, it));
    BY_EXTENSION.iter().find(|(extensions, _)| fits(extensions)).map(|&(_, what)| what)
}

pub(super) fn by_text(text: &str) -> Option<&'static str> {
    let text = text.trim_start();
    let opens = |with: &str| text.get(..with.len()).is_some_and(|it| it.eq_ignore_ascii_case(with));
    BY_OPENING.iter().find(|(opening, _)| opens(opening)).map(|&(_, what)| what)
}
