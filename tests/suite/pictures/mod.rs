//! The README's pictures, taken of the real program. `assets/pictures/regenerate` runs this.

mod svg;

use std::path::Path;

use crate::pty::Terminal;

struct Shot {
    name: &'static str,
    command: &'static str,
    /// Console commands that run before the first frame.
    prelude: &'static [&'static str],
    size: (u16, u16),
    /// Keys to press, each time with some text to wait for.
    script: &'static [(&'static str, &'static str)],
}

const CLASSIC: &str = "watch classic --seed 5 --paused --impostors methodical:2,rl_impostor:2";

const SHOTS: &[Shot] = &[
    Shot {
        name: "watch",
        command: CLASSIC,
        prelude: &["goto 2", "break @act", "continue", "back step"],
        size: (120, 40),
        script: &[("", "Q row")],
    },
    Shot {
        name: "why",
        command: CLASSIC,
        prelude: &["goto 2"],
        size: (132, 32),
        script: &[
            ("", "paused"),
            ("4/Out with\r", "esc clears"),
            ("\x1b", "Nobody"),
            ("w\r", "rewound"),
        ],
    },
    Shot {
        name: "voyage",
        command: "watch voyage --seed 3",
        prelude: &["break event vote", "continue"],
        size: (150, 44),
        script: &[("", "Beliefs")],
    },
    Shot {
        name: "learning",
        command: "train rl_impostor --teacher shield --games 200 --epsilon 0.9..0.05 --watch",
        prelude: &[],
        size: (100, 38),
        script: &[("", "Q-table"), ("++++", "complete"), ("jjll", "Q(found1, kill)")],
    },
];

fn take(shot: &Shot) -> String {
    let prelude = shot.prelude.iter().flat_map(|&command| ["-x", command]);
    let arguments: Vec<_> = shot.command.split_whitespace().chain(prelude).collect();
    let mut terminal = Terminal::open(&arguments, shot.size.0, shot.size.1);
    for (keys, text) in shot.script {
        terminal.press(keys).wait_for(text);
    }
    svg::render(terminal.screen())
}

/// The show as it runs, from its first tick to its first verdict. Each frame's time is set here, so
/// that the file does not depend on how busy the machine was.
fn film() -> String {
    let mut terminal = Terminal::open(&["watch", "inquest", "--seed", "10"], 108, 34);
    terminal.wait_for("All aboard");
    let mut frames = Vec::new();
    while !terminal.text().contains("AIRLOCK") {
        let text = terminal.next_frame().text();
        let seconds = [("AIRLOCK", 3.0), ("A lie", 2.6), ("╭ Quiet", 0.3), ("├  Vote", 0.5)];
        let seconds = seconds.iter().find(|(words, _)| text.contains(words)).map_or(1.5, |it| it.1);
        frames.push((terminal.screen().clone(), seconds));
    }
    let poster = frames.iter().position(|(screen, _)| screen.contents().contains("╭  Kill"));
    svg::animate(&frames, poster.unwrap())
}

#[test]
#[ignore = "rewrites assets/pictures"]
fn regenerate() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/pictures");
    std::fs::write(folder.join("show.svg"), film()).unwrap();
    for shot in SHOTS {
        std::fs::write(folder.join(shot.name).with_extension("svg"), take(shot)).unwrap();
    }
}

#[test]
fn what_is_on_screen_stays_text() {
    let size = |length| std::num::NonZeroU16::new(length).unwrap();
    let mut terminal = vt100::Parser::new(size(1), size(20), 0);
    terminal.process("\x1b[38;2;255;0;16m<b>&\x1b[m ─".as_bytes());
    let picture = svg::render(terminal.screen());
    assert!(
        picture.contains(">&lt;b&gt;&amp;</text>") && picture.contains("fill=\"#ff0010\""),
        "{picture}"
    );
    assert!(picture.contains("M45 9.5h9"), "{picture}");
}

#[test]
fn an_animation_draws_what_stays_only_once() {
    let size = |length| std::num::NonZeroU16::new(length).unwrap();
    let mut terminal = vt100::Parser::new(size(2), size(20), 0);
    let frames = [("stays\r\nfirst", 1.0), ("\rlater", 3.0)].map(|(text, seconds)| {
        terminal.process(text.as_bytes());
        (terminal.screen().clone(), seconds)
    });
    let picture = svg::animate(&frames, 0);
    assert_eq!(picture.matches("stays").count(), 1);
    let later = picture.split("<g visibility=").find(|group| group.contains("later")).unwrap();
    assert!(
        later.starts_with("\"hidden\"")
            && later.contains(r#"values="hidden;visible" keyTimes="0;0.25" dur="4s""#),
        "{later}"
    );
}
