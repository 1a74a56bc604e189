//! A guest gets a screen and nothing else, within limits.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

use super::client::{Client, PATIENCE, Seen, block_on, log_in};
use super::rig::{Rig, WINDOW, seating};
use crate::game::Action;
use crate::host::server::{MOST_FOR_AN_INVITATION, MOST_STRANGERS_FROM_AN_ADDRESS};
use crate::launch::data_folder;
use crate::tui::table::{LONGEST_CHAT, Request, Stage};

fn lobby() -> Rig {
    Rig::new(seating("voyage", Some(5), &["tick_limit=3"]), 2, 1)
}

fn bare_client(rig: &Rig, size: (u16, u16)) -> Client {
    Client::connect(rig.address, &rig.code(0), WINDOW, size).read()
}

fn has(seen: &Seen, bytes: &str) -> bool {
    String::from_utf8_lossy(&seen.bytes).contains(bytes)
}

#[test]
fn a_wrong_code_is_refused_slowly_and_a_right_one_still_works() {
    let (rig, start) = (lobby(), Instant::now());
    assert!(log_in(rig.address, &rig.code(0)[..19], WINDOW).is_none());
    assert!(start.elapsed() >= Duration::from_secs(1));
    assert!(log_in(rig.address, &rig.code(0), WINDOW).is_some());
}

#[test]
fn commands_file_transfer_forwarding_and_a_second_channel_are_refused() {
    let mut rig = lobby();
    let (client, file) = (bare_client(&rig, (80, 24)), data_folder().unwrap().join("made"));
    block_on(async {
        client.channel.exec(true, format!("touch {}", file.display())).await?;
        client.channel.request_subsystem(true, "sftp").await?;
        client.channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0).await?;
        client.channel.agent_forward(true).await?;
        client.channel.set_env(true, "PATH", "here").await?;
        client.channel.set_env(true, "LANG", "C".repeat(1000)).await?;
        client.channel.set_env(true, "LANG", "C").await
    })
    .unwrap();
    rig.until(&client, |seen| seen.replies.len() == 7);
    assert_eq!(client.seen().replies, [false, false, false, false, false, false, true]);
    assert!(block_on(client.ssh.channel_open_session()).is_err() && !file.exists());

    // This connection has no channel, so the limit on channels is not what refuses these.
    let ssh = log_in(rig.address, &rig.code(1), WINDOW).unwrap();
    let own = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, socket) = (own.local_addr().unwrap().port().into(), file.to_str().unwrap());
    assert!(block_on(ssh.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 1)).is_err());
    assert!(block_on(ssh.channel_open_direct_streamlocal(socket)).is_err());
    assert!(block_on(ssh.tcpip_forward("127.0.0.1", 0)).is_err());
    assert!(block_on(ssh.streamlocal_forward(socket)).is_err());
    assert!(block_on(ssh.channel_open_session()).is_ok());
    own.set_nonblocking(true).unwrap();
    assert!(own.accept().is_err() && !file.exists());
}

#[test]
fn a_shell_with_no_terminal_gets_one_sentence() {
    let mut rig = lobby();
    let client = bare_client(&rig, (80, 24));
    block_on(client.channel.request_shell(false)).unwrap();
    rig.until(&client, |seen| seen.is_closed);
    let seen = client.seen();
    assert!(seen.exit_status == Some(1) && seen.text().starts_with("Motive needs a terminal"));
}

#[test]
fn connections_are_limited_and_the_latest_with_a_code_has_the_screen() {
    let mut rig = lobby();
    let (first, _second) = (rig.join(0), rig.join(0));
    rig.until(&first, |seen| seen.is_closed);
    assert!(first.seen().text().contains("from another terminal"));
    assert!(!first.seen().emulator.screen().alternate_screen());

    let guests =
        (0..=MOST_FOR_AN_INVITATION).filter_map(|_| log_in(rig.address, &rig.code(1), WINDOW));
    assert_eq!(guests.collect::<Vec<_>>().len(), MOST_FOR_AN_INVITATION);

    let rig = lobby();
    let stranger = |_| {
        let mut socket = TcpStream::connect(rig.address).unwrap();
        socket.read_exact(&mut [0; 4]).ok().map(|()| socket)
    };
    let greeted: Vec<_> = (0..MOST_STRANGERS_FROM_AN_ADDRESS + 3).filter_map(stranger).collect();
    assert_eq!(greeted.len(), MOST_STRANGERS_FROM_AN_ADDRESS);
}

#[test]
fn each_guest_has_its_own_colours_and_size_up_to_a_limit() {
    let mut rig = lobby();
    let plain = bare_client(&rig, (400, 120)).open_screen("vt100", (u32::MAX, 70_000));
    rig.shows(&plain, "help");
    rig.until(&plain, Seen::is_between_frames);
    let text = plain.seen().text();
    assert_eq!(
        (text.lines().map(str::len).max(), text.trim_end().lines().count()),
        (Some(300), 100)
    );
    assert!(plain.seen().bytes.is_ascii() && !has(&plain.seen(), "38;5"));

    let coloured = rig.join(1);
    assert!(has(&coloured.seen(), "38;5;") && has(&coloured.seen(), "╭"));
    block_on(coloured.channel.window_change(50, 10, 0, 0)).unwrap();
    rig.shows(&coloured, "this window is 50x10");
}

#[test]
fn names_and_chat_stay_text_and_are_limited() {
    let mut rig = lobby();
    let (writer, reader) = (rig.join(0), rig.join(1));
    rig.sit(2);
    writer.press("/\x1b[200~a\x1b]0;title\x07\u{9b}2J\u{202e}b\x1b[201~\r");
    rig.shows(&reader, "Guest1: a]0;title2J\\u{202e}b");
    assert!(["\x1b]", "\x07", "\u{9b}", "\u{202e}"].iter().all(|it| !has(&reader.seen(), it)));

    for name in ["a\x1b[31m", "two words", "abcdefghijklm", "guest2", "\u{200b}"] {
        rig.ask(2, Request::Rename(name.into()));
        let Stage::Lobby(lobby) = rig.view(2).stage else { unreachable!() };
        assert_eq!(lobby.members[2].name, "Spectator1", "{name:?}");
    }
    writer.press("nZoë\r");
    rig.shows(&reader, "Zoë");

    (0..50).for_each(|_| rig.ask(2, Request::Chat("x".repeat(5000))));
    let chat = rig.view(2).chat;
    assert_eq!((chat.len(), chat[5].text.len()), (6, LONGEST_CHAT));
    assert!(rig.note(2).contains("too many lines"));
}

#[test]
fn a_flood_is_cut_off_and_a_stalled_guest_holds_up_nobody() {
    let mut rig = Rig::new(seating("voyage", Some(5), &["tick_limit=20"]), 3, 1);
    let stalled = Client::connect(rig.address, &rig.code(2), 1024, (80, 24));
    let _stalled = stalled.open_screen("xterm", (80, 24));
    let (flooder, player) = (rig.join(0), rig.join(1));
    (0..20).for_each(|_| _ = flooder.press(&"j".repeat(4000)));
    rig.until(&flooder, |seen| seen.is_closed);

    rig.shows(&player, "2 of 4");
    player.press("\r");
    rig.shows(&player, "The game starts in");
    for _ in 0..10 {
        rig.step();
    }
    rig.shows(&player, "tick 11");
}

#[test]
fn random_keys_in_any_window_leave_a_guest_connected() {
    let mut rig = Rig::new(seating("inquest", Some(4), &["button_cooldown=0"]), 2, 1);
    rig.sit(1);
    let (clients, mut rng) = ([rig.join(0), rig.join(2)], Xoshiro256PlusPlus::seed_from_u64(1));
    let keys = [
        "\t",
        "\x1b",
        "\x1b[A",
        "\x1b[C",
        "\x1b[<0;9;9M",
        "/",
        "?",
        "1",
        "a",
        "g",
        "n",
        "p",
        "r",
        "y",
        "機",
    ];
    let mut try_keys = |rig: &mut Rig| {
        for (client, (columns, rows)) in
            clients.iter().cycle().zip([(60, 16), (60, 16), (1, 1), (61, 30), (100, 30), (100, 30)])
        {
            block_on(client.channel.window_change(columns, rows, 0, 0)).unwrap();
            (0..12).for_each(|_| _ = client.press(keys.choose(&mut rng).unwrap()));
            (0..4).for_each(|_| _ = client.press("\x1b"));
            client.press("?");
            if rows > 1 {
                rig.shows(client, "Help");
            }
            client.press("\x1b");
        }
    };
    try_keys(&mut rig);
    rig.all_ready([1]);
    while rig.round(1).is_none() {
        rig.advance();
    }
    try_keys(&mut rig);
    while !rig.known(1).in_meeting() {
        rig.choose(1, Action::Button);
        rig.step();
    }
    try_keys(&mut rig);
    assert!(clients.iter().all(|client| !client.seen().is_closed));
}

#[test]
fn the_debugger_opens_only_after_the_game_and_changes_nothing() {
    let mut rig = lobby();
    let (client, spectator) = (rig.join(0), rig.join(2));
    client.press("\r");
    rig.shows(&client, "tick 1");
    client.press("\riz:d?");
    rig.shows(&client, "Help");
    client.press("?");
    rig.pump();
    (0..2).for_each(|_| rig.step());
    rig.shows(&client, "The game is over");
    assert!(!has(&client.seen(), "seed") && !has(&client.seen(), "Console"));
    rig.shows(&spectator, "debrief");
    for client in [&client, &spectator] {
        client.press("\r");
        rig.shows(client, "seed 1");
    }

    let folder = data_folder().unwrap();
    let files = || [&folder, &folder.join("recordings")].map(|it| it.read_dir().unwrap().count());
    let (before, file) = (files(), folder.join("made.ron").display().to_string());
    client.press("i");
    for (keys, answer) in
        [("s", "Not saved"), ("p", "No seat can be taken"), ("R", "cannot be dealt again")]
    {
        client.press(keys);
        rig.shows(&client, answer);
    }
    client.press(":");
    let edits = ["believe a", "forget a", "goal a", "send red tell a", "force wait", "reload"];
    for command in
        edits.map(String::from).into_iter().chain([format!("save {file}"), format!("trace {file}")])
    {
        client.press(&format!("{command}\r"));
        rig.shows(&client, &format!("`{}` is refused", command.split(' ').next().unwrap()));
    }
    client.press("?.concat(a, b, X)\r");
    rig.shows(&client, "cannot call an internal action");
    client.press("goto end\r?X = 6 * 7\r");
    assert!(client.wait(PATIENCE, |seen| seen.text().contains("X = 42")));
    assert_eq!(files(), before);
}
