//! A solution's boards on a terminal: all of them in turn, or one that moves.

use std::io::{self, Write};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use console::{Alignment, measure_text_width, pad_str};
use tilewise::{Board, Cancel, Cell, Metric, Move, Notation, printable};

const MOVED: Style = AnsiColor::Yellow.on_default().bold();
const CAPTION: Style = Style::new().dimmed();
const GAP: usize = 3;

/// A solution, and how its moves are named.
pub struct Steps<'a> {
    pub start: &'a Board,
    pub moves: &'a [Move],
    pub metric: Metric,
    pub notation: Notation,
}

impl Steps<'_> {
    /// The start and the board after each move, as lines under a caption.
    fn panels(&self) -> impl Iterator<Item = Vec<String>> {
        let text = |cell: &Cell| cell.label().map(|label| printable(&label.to_string()).into_owned());
        let widest = self.start.cells().iter().filter_map(text).map(|text| measure_text_width(&text)).max();
        let draw = move |caption: String, board: &Board, moved: &[usize]| {
            let cell = |index: usize| {
                let text = text(&board.cells()[index])
                    .unwrap_or_else(|| if board.cells()[index] == Cell::Wall { "=" } else { "." }.into());
                let text = pad_str(&text, widest.unwrap_or(1), Alignment::Right, None);
                if moved.contains(&index) { format!("{MOVED}[{text}]{MOVED:#}") } else { format!(" {text} ") }
            };
            let width = board.size().width();
            let rows =
                (0..board.size().height()).map(|row| (row * width..(row + 1) * width).map(cell).collect());
            [format!("{CAPTION}{caption}{CAPTION:#}")].into_iter().chain(rows).collect()
        };
        let mut board = self.start.clone();
        let first = draw("start".into(), &board, &[]);
        [first].into_iter().chain((1..).zip(self.metric.split(self.moves)).map(move |(number, slide)| {
            let caption = format!("{number}: {}", self.notation.write_compact(slide, &board));
            let mut moved = vec![];
            for &step in slide {
                moved.push(board.blank());
                board.slide(step);
            }
            draw(caption, &board, &moved)
        }))
    }

    /// Prints every board, as many side by side as fit in `columns`.
    pub fn show(&self, out: &mut dyn Write, columns: usize, cancel: &Cancel) -> io::Result<()> {
        let mut panels = self.panels().peekable();
        while panels.peek().is_some() && !cancel.is_cancelled() {
            let (mut lines, mut used) = (vec![String::new(); 1 + self.start.size().height()], 0);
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
        let moves = u32::try_from(self.metric.length(self.moves)).unwrap_or(u32::MAX);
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
