//! A terminal's screen as SVG. Lines and blocks are drawn as shapes, so that they join up
//! whatever fonts the reader has.

use std::collections::BTreeMap;
use std::fmt::Write;

use vt100::{Cell, Color, Screen};

const WIDTH: f32 = 9.0;
const HEIGHT: f32 = 19.0;
const MARGIN: f32 = 12.0;
const PAPER: &str = "#14161b";
const INK: &str = "#dde1ea";
const FONTS: &str = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace";

/// Each line-drawing character, with the sides of its cell that it reaches.
const LINES: &[(&str, &str)] = &[
    ("─━", "lr"),
    ("│┃", "ud"),
    ("┌╭┏", "rd"),
    ("┐╮┓", "ld"),
    ("└╰┗", "ru"),
    ("┘╯┛", "lu"),
    ("├┣", "udr"),
    ("┤┫", "udl"),
    ("┬┳", "lrd"),
    ("┴┻", "lru"),
    ("┼╋", "lrud"),
];
const HEAVY: &str = "━┃┏┓┗┛┣┫┳┻╋";
const ROUND: &str = "╭╮╰╯";

/// From the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Layer {
    Paper,
    Shape,
    Text,
}

/// The attributes that it is drawn with, and its path data or else its `text` element.
type Mark = (Layer, String, String);

pub fn render(screen: &Screen) -> String {
    animate(&[(screen.clone(), 1.0)], 0)
}

/// Frames in a loop, each for so many seconds. A viewer that does not animate shows the `poster`.
/// Each mark is drawn once, and shown in the frames that have it, which keeps the file small.
pub fn animate(frames: &[(Screen, f32)], poster: usize) -> String {
    let mut frames_of: BTreeMap<Mark, Vec<bool>> = BTreeMap::new();
    for (index, (screen, _)) in frames.iter().enumerate() {
        for mark in marks(screen) {
            frames_of.entry(mark).or_insert_with(|| vec![false; frames.len()])[index] = true;
        }
    }
    let mut groups: BTreeMap<(Layer, Vec<bool>), BTreeMap<String, String>> = BTreeMap::new();
    for ((layer, style, data), shown) in frames_of {
        groups.entry((layer, shown)).or_default().entry(style).or_default().push_str(&data);
    }
    let mut body = String::new();
    for ((layer, shown), styles) in groups {
        let drawn: String = styles
            .iter()
            .map(|(style, data)| match layer {
                Layer::Text => format!("<g {style}>{data}</g>"),
                Layer::Paper | Layer::Shape => format!("<path {style} d=\"{data}\"/>"),
            })
            .collect();
        if shown.contains(&false) {
            let (at_first, changes) = (visibility(shown[poster]), changes(frames, &shown));
            writeln!(body, "<g visibility=\"{at_first}\">{changes}{drawn}</g>").unwrap();
        } else {
            writeln!(body, "{drawn}").unwrap();
        }
    }
    let (rows, columns) = frames[0].0.size();
    let width = f32::from(u16::from(columns)) * WIDTH + 2.0 * MARGIN;
    let height = f32::from(u16::from(rows)) * HEIGHT + 2.0 * MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" height=\"{height}\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n\
         <g transform=\"translate({MARGIN} {MARGIN})\" font-family=\"{FONTS}\" font-size=\"15\">\n\
         {body}</g>\n</svg>\n"
    )
}

fn visibility(is_shown: bool) -> &'static str {
    if is_shown { "visible" } else { "hidden" }
}

fn changes(frames: &[(Screen, f32)], shown: &[bool]) -> String {
    let start = |frame: usize| frames[..frame].iter().fold(0.0, |sum, frame| sum + frame.1);
    let rounded = |number: f32| (number * 1000.0).round() / 1000.0;
    let total = start(frames.len());
    let turns = (0..shown.len()).filter(|&frame| frame == 0 || shown[frame] != shown[frame - 1]);
    let (values, times): (Vec<_>, Vec<_>) = turns
        .map(|frame| (visibility(shown[frame]), rounded(start(frame) / total).to_string()))
        .unzip();
    format!(
        "<animate attributeName=\"visibility\" values=\"{}\" keyTimes=\"{}\" dur=\"{}s\" calcMode=\"discrete\" repeatCount=\"indefinite\"/>",
        values.join(";"),
        times.join(";"),
        rounded(total)
    )
}

fn marks(screen: &Screen) -> Vec<Mark> {
    let (rows, columns) = screen.size();
    let mut marks = Vec::new();
    for row in 0..u16::from(rows) {
        let cells: Vec<_> =
            (0..columns.into()).filter_map(|column| screen.cell(row, column)).collect();
        let y = f32::from(row) * HEIGHT;
        let mut x = 0.0;
        for run in cells.chunk_by(|a, b| look(a).1 == look(b).1) {
            let (paper, width) = (look(run[0]).1, run.len() as f32 * WIDTH);
            let style = format!("fill=\"{paper}\" shape-rendering=\"crispEdges\"");
            marks.extend(
                (paper != PAPER).then(|| (Layer::Paper, style, rectangle(x, y, width, HEIGHT))),
            );
            x += width;
        }
        let mut column = 0;
        while column < cells.len() {
            let run = run_at(&cells[column..]);
            marks.extend(ink(run, column as f32 * WIDTH, y));
            column += run.len();
        }
    }
    marks
}

/// The first cells that are drawn as one: words with single spaces between them, or a level line.
fn run_at<'a>(cells: &'a [&'a Cell]) -> &'a [&'a Cell] {
    let first = cells[0];
    let is_alike =
        |at: usize| cells.get(at).is_some_and(|cell| is_letter(cell) && look(cell) == look(first));
    let goes_on = |&at: &usize| match first.contents() {
        "─" | "━" | "═" => {
            cells[at].contents() == first.contents() && look(cells[at]) == look(first)
        }
        _ => {
            is_letter(first)
                && (is_alike(at) || cells[at].contents().trim().is_empty() && is_alike(at + 1))
        }
    };
    &cells[..=(1..cells.len()).take_while(goes_on).count()]
}

fn ink(run: &[&Cell], x: f32, y: f32) -> Option<Mark> {
    let (ink, _, bold) = look(run[0]);
    let (glyph, width) = (run[0].contents().trim().chars().next()?, run.len() as f32 * WIDTH);
    if let Some((_, sides)) = LINES.iter().find(|(glyphs, _)| glyphs.contains(glyph)) {
        let weight = if HEAVY.contains(glyph) { 2.5 } else { 1.2 };
        let style = format!("fill=\"none\" stroke=\"{ink}\" stroke-width=\"{weight}\"");
        let path = match *sides {
            "lr" => format!("M{x} {}h{width}", y + HEIGHT / 2.0),
            _ => strokes(sides, ROUND.contains(glyph), x, y),
        };
        return Some((Layer::Shape, style, path));
    } else if let Some((opacity, parts)) = block(glyph) {
        let style = format!("fill=\"{ink}\" opacity=\"{opacity}\" shape-rendering=\"crispEdges\"");
        let part = |[left, top, across, down]: [f32; 4]| {
            rectangle(x + left * WIDTH, y + top * HEIGHT, across * WIDTH, down * HEIGHT)
        };
        return Some((Layer::Shape, style, parts.into_iter().map(part).collect()));
    }
    let text: String =
        run.iter().map(|cell| cell.contents().chars().next().unwrap_or(' ')).collect();
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let place = match run.len() {
        1 => format!("x=\"{}\" text-anchor=\"middle\"", x + WIDTH / 2.0),
        _ => format!("x=\"{x}\" textLength=\"{width}\""),
    };
    let style = format!("fill=\"{ink}\"{}", if bold { " font-weight=\"bold\"" } else { "" });
    Some((Layer::Text, style, format!("<text {place} y=\"{}\">{text}</text>", y + 14.5)))
}

fn rectangle(x: f32, y: f32, width: f32, height: f32) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

/// A block character's opacity, and its parts as left, top, width and height in shares of a cell.
fn block(glyph: char) -> Option<(f32, Vec<[f32; 4]>)> {
    const TOP: [f32; 4] = [0.0, 0.0, 1.0, 0.5];
    const BOTTOM: [f32; 4] = [0.0, 0.5, 1.0, 0.5];
    const LEFT: [f32; 4] = [0.0, 0.0, 0.5, 1.0];
    const RIGHT: [f32; 4] = [0.5, 0.0, 0.5, 1.0];
    let parts = match glyph {
        '░' => return Some((0.3, vec![TOP, BOTTOM])),
        '▁'..='█' => {
            let height = (glyph as u32 - '▀' as u32) as f32 / 8.0;
            vec![[0.0, 1.0 - height, 1.0, height]]
        }
        '▀' => vec![TOP],
        '▌' => vec![LEFT],
        '▐' => vec![RIGHT],
        '▟' => vec![BOTTOM, RIGHT],
        '▙' => vec![BOTTOM, LEFT],
        _ => return None,
    };
    Some((1.0, parts))
}

fn strokes(sides: &str, round: bool, x: f32, y: f32) -> String {
    let (middle_x, middle_y) = (x + WIDTH / 2.0, y + HEIGHT / 2.0);
    let edge = |side| match side {
        'l' => format!("{x} {middle_y}"),
        'r' => format!("{} {middle_y}", x + WIDTH),
        'u' => format!("{middle_x} {y}"),
        _ => format!("{middle_x} {}", y + HEIGHT),
    };
    match sides.chars().map(edge).collect::<Vec<_>>().as_slice() {
        [from, to] if round => format!("M{from}Q{middle_x} {middle_y} {to}"),
        [from, to] if sides == "ud" => format!("M{from}L{to}"),
        edges => edges.iter().map(|edge| format!("M{edge}L{middle_x} {middle_y}")).collect(),
    }
}

fn is_letter(cell: &Cell) -> bool {
    matches!(cell.contents().as_bytes(), [byte] if byte.is_ascii_graphic())
}

/// A cell's ink, its paper, and whether it is bold.
fn look(cell: &Cell) -> (String, String, bool) {
    let name = |colour, default: &str| match colour {
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        Color::Default | Color::Idx(_) => default.to_owned(),
    };
    let (ink, paper) = (name(cell.fgcolor(), INK), name(cell.bgcolor(), PAPER));
    if cell.inverse() { (paper, ink, cell.bold()) } else { (ink, paper, cell.bold()) }
}
