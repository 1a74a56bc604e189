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

#[derive(Default)]
struct Picture {
    /// Path data, by the attributes that it is drawn with.
    shapes: BTreeMap<String, String>,
    text: String,
}

pub fn render(screen: &Screen) -> String {
    let (rows, columns) = screen.size();
    let (rows, columns) = (u16::from(rows), u16::from(columns));
    let mut picture = Picture::default();
    for row in 0..rows {
        let cells: Vec<_> = (0..columns).filter_map(|column| screen.cell(row, column)).collect();
        let (mut x, y) = (0.0, f32::from(row) * HEIGHT);
        for word in cells.chunk_by(|a, b| is_letter(a) && is_letter(b) && look(a) == look(b)) {
            picture.draw(word, x, y);
            x += word.len() as f32 * WIDTH;
        }
    }
    let width = f32::from(columns) * WIDTH + 2.0 * MARGIN;
    let height = f32::from(rows) * HEIGHT + 2.0 * MARGIN;
    let shapes: Vec<_> = picture
        .shapes
        .iter()
        .map(|(style, path)| format!("<path {style} d=\"{path}\"/>"))
        .collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" height=\"{height}\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n\
         <g transform=\"translate({MARGIN} {MARGIN})\" font-family=\"{FONTS}\" font-size=\"15\">\n\
         {}\n{}</g>\n</svg>\n",
        shapes.join("\n"),
        picture.text
    )
}

impl Picture {
    fn draw(&mut self, word: &[&Cell], x: f32, y: f32) {
        let (ink, paper, bold) = look(word[0]);
        let width = word.len() as f32 * WIDTH;
        let text: String = word.iter().map(|cell| cell.contents()).collect();
        if paper != PAPER {
            // "class" sorts first, which puts the paper beneath every other shape.
            let style = format!("class=\"paper\" fill=\"{paper}\" shape-rendering=\"crispEdges\"");
            self.shape(style, &rectangle(x, y, width, HEIGHT));
        }
        if text.trim().is_empty() {
            return;
        }
        if let Some((_, sides)) = LINES.iter().find(|(glyphs, _)| glyphs.contains(&text)) {
            let weight = if HEAVY.contains(&text) { 2.5 } else { 1.2 };
            let style = format!("fill=\"none\" stroke=\"{ink}\" stroke-width=\"{weight}\"");
            self.shape(style, &strokes(sides, ROUND.contains(&text), x, y));
        } else if let Some((opacity, parts)) = text.chars().next().and_then(block) {
            let style =
                format!("fill=\"{ink}\" opacity=\"{opacity}\" shape-rendering=\"crispEdges\"");
            for [left, top, across, down] in parts {
                let (x, y) = (x + left * WIDTH, y + top * HEIGHT);
                self.shape(style.clone(), &rectangle(x, y, across * WIDTH, down * HEIGHT));
            }
        } else {
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            let weight = if bold { " font-weight=\"bold\"" } else { "" };
            let place = match word.len() {
                1 => format!("x=\"{}\" text-anchor=\"middle\"", x + WIDTH / 2.0),
                _ => format!("x=\"{x}\" textLength=\"{width}\""),
            };
            let y = y + 14.5;
            writeln!(self.text, "<text {place} y=\"{y}\" fill=\"{ink}\"{weight}>{text}</text>")
                .unwrap();
        }
    }

    fn shape(&mut self, style: String, path: &str) {
        self.shapes.entry(style).or_default().push_str(path);
    }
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
        [from, to] if matches!(sides, "lr" | "ud") => format!("M{from}L{to}"),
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
