//! Puzzles from pictures.

use std::fs;
use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage, imageops};
use serde_json::{Value, json};

use crate::support::{root, run, shared_data};

const BOARD: &str = "2 12 10 8/15 13 14 7/6 4 5 3/9 0 1 11";

fn shot() -> RgbImage {
    image::open(root().join("docs/shot.png")).unwrap().into_rgb8()
}

fn saved(image: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn read(options: &[&str], picture: Vec<u8>) -> Value {
    serde_json::from_str(&run(&[&["read", "--json"], options].concat(), picture).stdout).unwrap()
}

#[test]
fn each_format_gives_the_same_board() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let record = read(&[], saved(&shot(), format));
        assert_eq!((&record["start"], &record["doubtful"]), (&json!(BOARD), &json!([])));
    }
    // A camera's note that the picture lies on its side.
    let exif = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = saved(&imageops::rotate270(&shot()), ImageFormat::Jpeg);
    assert_eq!(read(&[], [&jpeg[..2], exif, &jpeg[2..]].concat())["start"], BOARD);
}

#[test]
fn a_hidden_number_is_a_doubt_that_survives_a_pipe() {
    let mut image = shot();
    let (x, y) = (image.width() * 60 / 100, image.height() * 45 / 100);
    imageops::replace(
        &mut image,
        &RgbImage::from_pixel(64, 64, Rgb([90; 3])),
        (x - 32).into(),
        (y - 32).into(),
    );
    let picture = saved(&image, ImageFormat::Png);
    let record = read(&[], picture.clone());
    assert_eq!(record["doubtful"].as_array().unwrap().len(), 2, "{record}");
    for input in [picture, record.to_string().into_bytes()] {
        let finished = run(&["solve"], input);
        assert!(
            finished.status == 2
                && finished.stderr.contains(record["start"].as_str().unwrap())
                && finished.stderr.contains(']'),
            "{finished:?}"
        );
    }
}

#[test]
fn what_is_no_single_board_is_one_error() {
    let (one, mut two) = (shot(), RgbImage::new(2 * shot().width(), shot().height()));
    [0, one.width()].into_iter().for_each(|x| imageops::replace(&mut two, &one, x.into(), 0));
    let (png, mut huge) = (saved(&one, ImageFormat::Png), saved(&one, ImageFormat::Jpeg));
    let frame = huge.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    huge[frame + 5..][..4].fill(0x30);
    for (input, cause) in [
        (saved(&two, ImageFormat::Png), "several boards"),
        (saved(&RgbImage::new(1, 1), ImageFormat::Png), "--whole"),
        (saved(&RgbImage::new(900, 3), ImageFormat::WebP), "no numbered board"),
        (png[..png.len() / 2].to_vec(), "cannot be decoded"),
        (huge, "64 million pixels"),
    ] {
        let finished = run(&["solve"], input);
        assert!(
            finished.status == 2 && finished.stderr.contains(cause) && finished.stderr.lines().count() == 1,
            "{finished:?}"
        );
    }
    assert_eq!(run(&["read"], "RIF\nAB.").stdout, "R I F/A B .\n");
}

#[test]
fn pieces_that_look_alike_share_a_number() {
    let colour = |x: u32, y: u32| {
        if y < 80 {
            Rgb([250; 3])
        } else {
            Rgb([(x * 255 / 240) as u8, (y * 7 % 200) as u8, (x * y / 90 % 256) as u8])
        }
    };
    let (whole, mut shot) =
        (RgbImage::from_fn(240, 240, colour), RgbImage::from_pixel(400, 520, Rgb([20, 60, 30])));
    for (cell, piece) in (0..).zip([4, 0, 8, 2, 9, 6, 1, 3, 5]).filter(|&(_, piece)| piece < 9) {
        let tile = imageops::resize(
            &*imageops::crop_imm(&whole, piece % 3 * 80, piece / 3 * 80, 80, 80),
            96,
            96,
            imageops::Triangle,
        );
        imageops::replace(&mut shot, &tile, 50 + cell % 3 * 100, 130 + cell / 3 * 100);
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("whole.png");
    whole.save(&path).unwrap();
    let record = read(&["--whole", path.to_str().unwrap()], saved(&shot, ImageFormat::Png));
    assert_eq!(
        [&record["start"], &record["goal"], &record["doubtful"]],
        [&json!("5 1 9/1 . 7/1 4 6"), &json!("1 1 1/4 5 6/7 . 9"), &json!([])]
    );
}

#[test]
fn no_real_picture_is_misread_in_silence() {
    assert_eq!(
        read(&["--size", "5x5"], saved(&shot(), ImageFormat::Png))["doubtful"]
            .as_array()
            .map_or(1, Vec::len)
            .min(1),
        1
    );
    let Some(folder) = shared_data("screenshots") else { return };
    let mut exact = 0;
    for row in fs::read_to_string(folder.join("labels.tsv")).unwrap().lines().skip(1) {
        let cells = Vec::from_iter(row.split('\t'));
        let record = read(&[], fs::read(folder.join(cells[0])).unwrap());
        if record["doubtful"] == json!([]) {
            assert_eq!(record["start"], cells[1], "{}", cells[0]);
            exact += 1;
        }
    }
    assert!(exact >= 24, "{exact}");
}
