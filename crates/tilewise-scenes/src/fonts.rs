//! Text as outlines.

use std::path::Path;
use std::{fs, io};

use tiny_skia::{PathBuilder, Transform};
use ttf_parser::{Face, OutlineBuilder};

/// Families that have pictures where the digits should be.
const DINGBATS: [&str; 6] = ["D050000", "DSEGWea", "DSEG7SE", "marlett", "webding", "wingdin"];

pub struct Font {
    pub name: String,
    face: Face<'static>,
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }
    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }
    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }
    fn close(&mut self) {
        self.0.close();
    }
}

impl Font {
    /// None unless it has letters and digits.
    fn new(name: &str, bytes: &'static [u8]) -> Option<Font> {
        let face = Face::parse(bytes, 0).ok()?;
        let is_whole = "0123456789Aa"
            .chars()
            .all(|c| face.glyph_index(c).and_then(|glyph| face.glyph_bounding_box(glyph)).is_some());
        (is_whole && !DINGBATS.iter().any(|family| name.starts_with(family)))
            .then(|| Font { name: name.into(), face })
    }

    pub fn built_in() -> Vec<Vec<Font>> {
        let files = [
            dejavu::sans::regular(),
            dejavu::sans::bold(),
            dejavu::serif::regular(),
            dejavu::sans_mono::regular(),
        ];
        vec![files.into_iter().filter_map(|bytes| Font::new("DejaVu", bytes)).collect()]
    }

    /// The fonts under `folder`, by family. One family in eight `is_aside`, by its name, and is never trained on.
    pub fn families(folder: &Path, is_aside: bool) -> io::Result<Vec<Vec<Font>>> {
        let (mut folders, mut families) =
            (vec![folder.to_owned()], std::collections::BTreeMap::<_, Vec<_>>::new());
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder)?
                .map(|entry| entry.map(|entry| entry.path()))
                .collect::<io::Result<std::collections::BTreeSet<_>>>()?
            {
                let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
                let family = String::from_iter(name.chars().take_while(char::is_ascii_alphabetic).take(7))
                    .to_lowercase();
                let is_font = path.extension().is_some_and(|ending| ending == "ttf" || ending == "otf");
                if is_font && is_aside == (family.bytes().map(usize::from).sum::<usize>() % 8 == 0) {
                    families.entry(family).or_default().extend(Font::new(&name, fs::read(&path)?.leak()));
                }
                folders.extend(path.is_dir().then_some(path));
            }
        }
        Ok(families.into_values().filter(|fonts| !fonts.is_empty()).collect())
    }

    /// `text` from the origin, with digits of `height`, stretched by `stretch` and set `spacing` heights further apart.
    /// It also gives the width that the text takes on its line.
    pub fn outline(
        &self,
        text: &str,
        height: f32,
        stretch: f32,
        spacing: f32,
    ) -> Option<(tiny_skia::Path, f32)> {
        let scale = height / f32::from(self.face.glyph_bounding_box(self.face.glyph_index('8')?)?.height());
        let (mut line, mut x) = (PathBuilder::new(), 0.0);
        for glyph in text.chars().filter_map(|c| self.face.glyph_index(c)) {
            let mut pen = Pen(PathBuilder::new());
            self.face.outline_glyph(glyph, &mut pen);
            let placed = pen.0.finish().and_then(|path| {
                path.transform(Transform::from_row(scale * stretch, 0.0, 0.0, -scale, x, 0.0))
            });
            placed.iter().for_each(|path| line.push_path(path));
            x += f32::from(self.face.glyph_hor_advance(glyph)?) * scale * stretch + spacing * height;
        }
        Some((line.finish()?, x))
    }
}
