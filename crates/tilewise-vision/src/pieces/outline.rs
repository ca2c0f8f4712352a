//! Guesses where the board is, from what shuffling leaves as it was: the picture's colours. And from straight edges.

use super::sums::{Area, Colour, Sums, difference};

const LEVELS: usize = 6;
const BINS: usize = LEVELS.pow(3);
/// The lines that are tried along each axis, and the boxes that are kept.
const LINES: usize = 30;
const KEPT: usize = 36;

fn bin(colour: &Colour) -> usize {
    colour.iter().fold(0, |bin, &value| bin * LEVELS + (value as usize * LEVELS / 256).min(LEVELS - 1))
}

/// Boxes between long edges whose colours are most like those of `whole`.
pub fn likely_areas(shot: &Sums, whole: &Sums) -> Vec<Area> {
    let mut wanted = [0.0f32; BINS];
    whole.pixels.iter().for_each(|pixel| wanted[bin(pixel)] += 1.0 / whole.pixels.len() as f32);
    let [columns, rows] = [0, 1].map(|axis| lines(shot, axis, &wanted));
    // For each crossing of lines, the colours above and left of it.
    let mut counts = vec![[0.0f32; BINS]; columns.len() * rows.len()];
    let after = |lines: &[usize], side: usize| {
        Vec::from_iter((0..side).map(|at| lines.partition_point(|&line| line <= at)))
    };
    let (across, down) = (after(&columns, shot.width), after(&rows, shot.height));
    for (at, pixel) in shot.pixels.iter().enumerate() {
        counts[down[at / shot.width] * columns.len() + across[at % shot.width]][bin(pixel)] += 1.0;
    }
    for at in (0..counts.len()).filter(|at| at / columns.len() > 0 && at % columns.len() > 0) {
        let above = at - columns.len();
        counts[at] = std::array::from_fn(|bin| {
            counts[at][bin] + counts[at - 1][bin] + counts[above][bin] - counts[above - 1][bin]
        });
    }
    let used = Vec::from_iter((0..BINS).filter(|&bin| wanted[bin] > 0.0005));
    let spans = |lines: &[usize]| {
        Vec::from_iter((0..lines.len()).flat_map(|last| (0..last).map(move |first| (first, last))))
    };
    let mut scored = Vec::new();
    for ((left, right), (top, bottom)) in
        spans(&columns).into_iter().flat_map(|span| spans(&rows).into_iter().map(move |other| (span, other)))
    {
        let (width, height) = ((columns[right] - columns[left]) as f32, (rows[bottom] - rows[top]) as f32);
        if width.min(height) < 40.0 || width.max(height) > 3.0 * width.min(height) {
            continue;
        }
        let [a, b, c, d] = [(bottom, right), (bottom, left), (top, right), (top, left)]
            .map(|(row, column)| &counts[row * columns.len() + column]);
        let shared: f32 = used
            .iter()
            .map(|&bin| ((a[bin] - b[bin] - c[bin] + d[bin]) * wanted[bin] / (width * height)).sqrt())
            .sum();
        let is_usual = [1.0, whole.width as f32 / whole.height as f32]
            .iter()
            .any(|shape| (width / height / shape - 1.0).abs() < 0.03);
        // A part of the board may have the same colours as all of it.
        scored.push((
            shared + 0.06 * (width * height).ln() + if is_usual { 0.04 } else { 0.0 },
            [columns[left], rows[top], columns[right], rows[bottom]].map(|line| line as f32),
        ));
    }
    scored.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut areas = vec![shot.all()];
    for (_, area) in scored {
        let is_near = |known: &Area| {
            (0..4)
                .all(|side| (known[side] - area[side]).abs() < 0.035 * (area[2 + side % 2] - area[side % 2]))
        };
        if areas.len() < KEPT && !areas.iter().any(is_near) {
            areas.push(area);
        }
    }
    areas
}

/// The borders, and the lines across `axis` that have the most edge beside the `wanted` colours; in order.
fn lines(shot: &Sums, axis: usize, wanted: &[f32; BINS]) -> Vec<usize> {
    let ([length, breadth], [step, stride]) = if axis == 0 {
        ([shot.width, shot.height], [1, shot.width])
    } else {
        ([shot.height, shot.width], [shot.width, 1])
    };
    let strength = |line: usize| {
        let edge = |at: usize| {
            let [far, before, after, beyond] = [line.max(3) - 3, line - 1, line, (line + 2).min(length - 1)]
                .map(|line| &shot.pixels[line * step + at * stride]);
            let is_wanted = [far, beyond].iter().any(|colour| wanted[bin(colour)] > 0.0005);
            difference(before, after).min(24.0) * if is_wanted { 1.0 } else { 0.2 }
        };
        (0..breadth).map(edge).sum::<f32>()
    };
    let mut strengths = Vec::from_iter((1..length).map(|line| (strength(line), line)));
    strengths.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut lines = vec![0, length];
    for (_, line) in strengths {
        if lines.len() < LINES && lines.iter().all(|known| known.abs_diff(line) > length / 70) {
            lines.push(line);
        }
    }
    lines.sort_unstable();
    lines
}
