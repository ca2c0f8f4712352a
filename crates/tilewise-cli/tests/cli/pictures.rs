//! `solve --show`, `--animate` and `--picture`.

use std::fs;

use crate::support::{root, run, tilewise};

fn picture(name: &str, arguments: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    tilewise().arg("solve").args(arguments).arg("--picture").arg(&path).assert().success();
    fs::read(path).unwrap()
}

/// The number of frames, and what is on the screen after the first and after the last.
fn play(file: &[u8]) -> (usize, Vec<u8>, Vec<u8>) {
    let mut decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    let width = usize::from(decoder.width());
    let (mut frames, mut first) = (0, None);
    let mut screen = vec![0; width * usize::from(decoder.height())];
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let lines = screen.chunks_mut(width).skip(frame.top.into());
        for (line, pixels) in lines.zip(frame.buffer.chunks(frame.width.into())) {
            line[frame.left.into()..][..pixels.len()].copy_from_slice(pixels);
        }
        first.get_or_insert_with(|| screen.clone());
        frames += 1;
    }
    (frames, first.unwrap(), screen)
}

#[test]
fn a_gif_ends_on_the_picture_of_the_goal() {
    let goal = "1 2 3/4 5 6/7 8 0";
    let (frames, _, solved) = play(&picture("still.gif", &[goal]));
    assert_eq!(frames, 1);
    let (frames, first, last) = play(&picture("short.GIF", &["123046758"]));
    assert!(frames > 3 && first != solved && last == solved);
}

#[test]
#[ignore = "long"]
fn a_gif_of_thousands_of_moves_ends_on_the_goal_too() {
    let long = ["0,7,2,1,4,3,6,5", "--size", "4x2", "--algorithm", "dfs"];
    let (_, _, wide) = play(&picture("still.gif", &["1,2,3,4,5,6,7,0", "--size", "4x2"]));
    assert!(play(&picture("long.gif", &long)).2 == wide);
}

#[test]
fn walls_are_drawn_and_stay() {
    let (start, goal) = ("1 2 3/4 = 5/. 6 7", "1 2 3/4 = 5/6 7 .");
    let solved = play(&picture("still.gif", &[goal])).2;
    assert!(play(&picture("walls.gif", &[start])).2 == solved);
    assert_eq!(run(&["solve", start, "--show"], "").stdout.matches(" 4  =  5").count(), 3);
    let rectangles =
        |board| String::from_utf8(picture("walls.svg", &[board])).unwrap().matches("<rect").count();
    assert_eq!(rectangles(goal), rectangles("1 2 3/4 5 6/7 8 ."));
}

#[test]
fn labels_stay_text() {
    let board = r#""<b>&" "\u001b[2J"/. 字"#;
    let goal = r#""<b>&" "\u001b[2J"/字 ."#;
    let svg = String::from_utf8(picture("labels.svg", &[board, goal])).unwrap();
    assert!(svg.contains(">&lt;b&gt;&amp;<") && svg.contains(">字<") && !svg.contains('\x1b'), "{svg}");
    let shown = run(&["solve", board, goal, "--show"], "").stdout;
    assert!(shown.contains(r"\u001b[2J") && !shown.contains('\x1b'), "{shown}");
}

#[test]
fn colour_follows_the_environment() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let mut command = tilewise();
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").envs(variables.iter().copied());
        command.args(["solve", "123456708", "--show"]).output().unwrap().stdout.contains(&0x1b)
    };
    assert!(is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[]) && !is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn an_animation_in_a_pipe_is_the_boards_in_turn() {
    assert_eq!(run(&["solve", "123046758", "--animate"], ""), run(&["solve", "123046758", "--show"], ""));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    assert_eq!(run(&["solve", "123046758", "--picture", "out.png"], "").status, 2);
    assert_eq!(run(&["solve", "123046758", "--picture", "no/such/folder.svg"], "").status, 2);
    assert_eq!(run(&["solve", "--show"], "123046758\n123456708\n").status, 2);
}

/// The command is in docs/pictures.md.
#[test]
fn the_picture_in_the_manual_is_current() {
    let drawn =
        picture("solve.svg", &["0 1 4 8/3 7 10 12/2 9 15 11/13 5 6 14", "--heuristic", "linear-conflict"]);
    let kept = fs::read_to_string(root().join("docs/solve.svg")).unwrap().replace('\r', "");
    assert!(drawn == kept.as_bytes(), "docs/solve.svg is out of date");
}
