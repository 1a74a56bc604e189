//! Results as JUnit XML.

use std::io;

use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::{ElementWriter, Writer};

use super::report::{FileReport, TestReport, Totals};
use crate::files::{printable, printable_lines};

type Xml = Writer<Vec<u8>>;

/// XML cannot hold most control characters, even escaped, so all text is made printable.
fn element<'x>(
    xml: &'x mut Xml,
    name: &'static str,
    attributes: &[(&str, &str)],
) -> ElementWriter<'x, Vec<u8>> {
    attributes.iter().fold(xml.create_element(name), |element, &(key, value)| {
        element.with_attribute((key, &*printable(value)))
    })
}

fn with_text(element: ElementWriter<'_, Vec<u8>>, text: &str) -> io::Result<()> {
    element.write_text_content(BytesText::new(&printable_lines(text))).map(drop)
}

fn group(
    xml: &mut Xml,
    (tag, name): (&'static str, &str),
    files: &[FileReport],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let totals = Totals::of(files);
    let [tests, failures, errors] =
        [totals.tests() + totals.errors, totals.failed, totals.errors].map(|it| it.to_string());
    let seconds = files.iter().flat_map(|it| &it.tests).fold(0.0, |sum, it| sum + it.seconds);
    let time = format!("{seconds:.3}");
    let attributes = [
        ("name", name),
        ("tests", &tests),
        ("failures", &failures),
        ("errors", &errors),
        ("time", &time),
    ];
    element(xml, tag, &attributes).write_inner_content(content).map(drop)
}

fn case(xml: &mut Xml, class: &str, test: &TestReport) -> io::Result<()> {
    let (line, assertions) = (test.line.to_string(), test.assertions.to_string());
    let time = format!("{:.3}", test.seconds);
    let attributes = [
        ("name", test.name.as_str()),
        ("classname", class),
        ("file", &test.file),
        ("line", &line),
        ("assertions", &assertions),
        ("time", &time),
    ];
    let case = element(xml, "testcase", &attributes);
    if test.failure.is_none() && test.output.is_empty() {
        return case.write_empty().map(drop);
    }
    case.write_inner_content(|xml| {
        if let Some(failure) = &test.failure {
            let attributes = [("type", failure.kind), ("message", &failure.message)];
            let text = format!("{}\n{}", failure.diagnostic, failure.command);
            with_text(element(xml, "failure", &attributes), &text)?;
        }
        if !test.output.is_empty() {
            with_text(element(xml, "system-out", &[]), &test.output.join("\n"))?;
        }
        Ok(())
    })
    .map(drop)
}

/// A file is a suite. One that does not load has a single case, with an error.
fn suite(xml: &mut Xml, file: &FileReport) -> io::Result<()> {
    let title = file.title();
    group(xml, ("testsuite", &title), std::slice::from_ref(file), |xml| {
        if let Some(error) = file.errors.iter().find(|it| it.is_error()) {
            let case = element(xml, "testcase", &[("name", "loading"), ("classname", &title)]);
            case.write_inner_content(|xml| {
                let attributes = [("type", "load"), ("message", &error.title)];
                with_text(element(xml, "error", &attributes), &file.errors.to_string())
            })?;
        }
        file.tests.iter().try_for_each(|test| case(xml, &title, test))
    })
}

pub(crate) fn junit(files: &[FileReport]) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, ("testsuites", "motive test"), files, |xml| {
        files.iter().try_for_each(|file| suite(xml, file))
    })?;
    Ok([xml.into_inner(), b"\n".to_vec()].concat())
}
