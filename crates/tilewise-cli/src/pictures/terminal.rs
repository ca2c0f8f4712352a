//! A solution's boards on a terminal: all of them in turn, or one that moves.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use console::{Alignment, measure_text_width, pad_str};
use tilewise::{Cancel, Cell, Metric, Move, Notation, Picture, Puzzle, Rules, Slide, printable};

use super::outlines;

const MOVED: Style = AnsiColor::Yellow.on_default().bold();
const CAPTION: Style = Style::new().dimmed();
const GAP: usize = 3;

/// A solution, and how its moves are named.
pub struct Steps<'a> {
    pub puzzle: &'a Puzzle,
    pub picture: &'a Picture<'a>,
    pub moves: &'a [Move],
    pub slides: &'a [Slide],
    pub metric: Metric,
    pub notation: Notation,
}

impl Steps<'_> {
    /// The name of each move, and its number of steps.
    fn captions(&self) -> impl Iterator<Item = (String, usize)> {
        let of_tiles = self.metric.split(self.moves).scan(self.puzzle.start().clone(), |board, slide| {
            let caption = self.notation.write_compact(slide, board);
            slide.iter().for_each(|&step| _ = board.slide(step));
            Some((caption, slide.len()))
        });
        of_tiles
            .chain(self.slides.chunks(1).map(|slide| (self.puzzle.write_slides(slide), slide[0].path.len())))
    }

    /// The start and the board after each move, as lines under a caption.
    fn panels(&self) -> impl Iterator<Item = Vec<String>> {
        let (start, mut figures, mut steps) =
            (self.puzzle.start(), self.picture.figures(), self.picture.steps());
        let texts =
            Vec::from_iter(figures.iter().map(|figure| printable(&figure.label.to_string()).into_owned()));
        let widest = texts.iter().map(|text| measure_text_width(text)).max().unwrap_or(1);
        let captions = (1..)
            .zip(self.captions())
            .map(|(number, (caption, steps))| (format!("{number}: {caption}"), steps));
        [("start".into(), 0)].into_iter().chain(captions).map(move |(caption, count): (String, usize)| {
            let mut moved = Vec::new();
            for (from, to) in steps.by_ref().take(count) {
                let piece = figures
                    .iter()
                    .position(|figure| figure.cells[0] == from)
                    .expect("the moves were replayed");
                figures[piece].cells.iter_mut().for_each(|cell| *cell = *cell + to - from);
                moved.push(piece);
            }
            let marked = |text: &str, is_moved: bool| {
                let text = pad_str(text, widest, Alignment::Right, None);
                if is_moved { format!("{MOVED}[{text}]{MOVED:#}") } else { format!(" {text} ") }
            };
            let shown = figures
                .iter()
                .enumerate()
                .map(|(piece, figure)| (figure.cells.clone(), marked(&texts[piece], moved.contains(&piece))));
            let rows = match start.rules().is_some_and(|rules| rules != Rules::Tiles) {
                true => outlines::draw(start, &Vec::from_iter(shown), widest + 2),
                false => {
                    let ground = |cell: &Cell| marked(if *cell == Cell::Wall { "=" } else { "." }, false);
                    let mut cells = Vec::from_iter(start.cells().iter().map(ground));
                    shown.for_each(|(own, text)| cells[own[0]] = text);
                    cells.chunks(start.size().width()).map(<[String]>::concat).collect()
                }
            };
            [format!("{CAPTION}{caption}{CAPTION:#}")].into_iter().chain(rows).collect()
        })
    }

    /// Prints every board, as many side by side as fit in `columns`.
    pub fn show(&self, out: &mut dyn Write, columns: usize, cancel: &Cancel) -> io::Result<()> {
        let mut panels = self.panels().peekable();
        while let Some(height) = panels.peek().map(Vec::len).filter(|_| !cancel.is_cancelled()) {
            let (mut lines, mut used) = (vec![String::new(); height], 0);
            while let Some(panel) = panels.next_if(|panel| used == 0 || used + width(panel) <= columns) {
                for (line, part) in lines.iter_mut().zip(&panel) {
                    *line += &pad_str(part, width(&panel) + GAP, Alignment::Left, None);
                }
                used += width(&panel) + GAP;
            }
            writeln!(out)?;
            lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))?;
        }
        Ok(())
    }

    /// Whether a terminal of this size can redraw the board in place.
    pub fn fits(&self, rows: usize, columns: usize) -> bool {
        self.panels().next().is_some_and(|panel| panel.len() < rows && width(&panel) < columns)
    }

    /// Draws each board over the last. A long solution plays faster, to end within about a minute.
    pub fn animate(&self, out: &mut dyn Write, cancel: &Cancel) -> io::Result<()> {
        let moves = u32::try_from(self.metric.length(self.moves) + self.slides.len()).unwrap_or(u32::MAX);
        let pause = (Duration::from_secs(60) / moves.max(1)).min(Duration::from_millis(250));
        let terminal = console::Term::stdout();
        for (index, panel) in self.panels().enumerate().take_while(|_| !cancel.is_cancelled()) {
            if index > 0 {
                std::thread::sleep(pause);
                terminal.move_cursor_up(panel.len())?;
            }
            terminal.clear_line()?;
            writeln!(out, "{}", panel.join("\n"))?;
            out.flush()?;
        }
        Ok(())
    }
}

fn width(panel: &[String]) -> usize {
    panel.iter().map(|line| measure_text_width(line)).max().unwrap_or(0)
}
