//! A textbook algorithm's search tree, as SVG or for Graphviz.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tilewise::api::TreeNode;
use tilewise::{Board, Outcome, Puzzle, printable};
use unicode_width::UnicodeWidthStr;

use crate::exit::Failure;
use crate::progress::say;

/// A character's width and a line's height, in pixels.
const CHARACTER: usize = 8;
const LINE: usize = 15;
const LEGEND: &str =
    "#n: the nth board expanded. Green: the solution. Grey: a board that was generated before.";

struct Node {
    parent: Option<usize>,
    depth: usize,
    lines: Vec<String>,
    fill: &'static str,
}

pub fn parse_path(text: &str) -> Result<PathBuf, String> {
    super::parse_path(text, ["svg", "dot"])
}

pub fn save(path: &Path, puzzle: &Puzzle, outcome: &Outcome) -> Result<(), Failure> {
    let Some(tree) = outcome.tree() else {
        say("note: there was no search, and so there is no tree");
        return Ok(());
    };
    if tree.len() == TreeNode::<Board>::MOST {
        say(&format!("note: the tree shows only the first {} boards", tree.len()));
    }
    let nodes = nodes(tree, puzzle, outcome.length);
    let text = if super::has_ending(path, "svg") { svg(&nodes) } else { dot(&nodes) };
    std::fs::write(path, text)
        .map_err(|error| Failure::new(printable(&format!("{}: {error}", path.display()))))
}

fn nodes(tree: &[TreeNode<Board>], puzzle: &Puzzle, length: Option<usize>) -> Vec<Node> {
    let end = tree.iter().rposition(|node| Some(node.made) == length && puzzle.goal().is_met_by(&node.board));
    let solution = Vec::from_iter(std::iter::successors(end, |&node| tree[node].parent));
    let mut seen = HashSet::new();
    let node = |(index, node): (usize, &TreeNode<Board>)| {
        if node.parent.is_none() {
            seen.clear();
        }
        let is_new = seen.insert(node.board.clone());
        let mut lines = vec![node.expansion.map(|turn| format!("#{turn}")).unwrap_or_default()];
        lines.extend(format!("{:#}", node.board).lines().map(String::from));
        lines.extend([
            format!("g={} h={}", node.made, node.estimate),
            format!("f={}", node.made + node.estimate),
        ]);
        let fill = match (solution.contains(&index), node.expansion, is_new) {
            (true, ..) => "#b7ecc9",
            (_, Some(_), _) => "#dce7fb",
            (_, _, true) => "#ffffff",
            _ => "#e2e2e2",
        };
        Node { parent: node.parent, depth: node.made, lines, fill }
    };
    tree.iter().enumerate().map(node).collect()
}

fn dot(nodes: &[Node]) -> String {
    let mut text = format!(
        "digraph search {{\n  label=\"{LEGEND}\";\n  ordering=out;\n  node [shape=box, style=filled, fontname=monospace];\n"
    );
    for (index, Node { parent, lines, fill, .. }) in nodes.iter().enumerate() {
        let lines = Vec::from_iter(
            lines.iter().map(|line| line.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")),
        );
        text += &format!("  n{index} [label=\"{}\", fillcolor=\"{fill}\"];\n", lines.join("\\n"));
        text.extend(parent.map(|parent| format!("  n{parent} -> n{index};\n")));
    }
    text + "}\n"
}

/// Each node's first column and how many it has. A leaf has one, and a parent those of its children, which come after it.
fn columns(nodes: &[Node]) -> Vec<(usize, usize)> {
    let mut spans = vec![(0, 0); nodes.len()];
    for (index, node) in nodes.iter().enumerate().rev() {
        spans[index].1 = spans[index].1.max(1);
        node.parent.into_iter().for_each(|parent| spans[parent].1 += spans[index].1);
    }
    let (mut free, mut free_at_top) = (vec![0; nodes.len()], 0);
    for (index, node) in nodes.iter().enumerate() {
        let next = node.parent.map_or(&mut free_at_top, |parent| &mut free[parent]);
        spans[index].0 = std::mem::replace(next, *next + spans[index].1);
        free[index] = spans[index].0;
    }
    spans
}

fn svg(nodes: &[Node]) -> String {
    let most = |figure: fn(&Node) -> usize| nodes.iter().map(figure).max().unwrap_or(0);
    let (width, height) = (
        most(|node| node.lines.iter().map(|line| line.width()).max().unwrap_or(0)) * CHARACTER + 12,
        most(|node| node.lines.len()) * LINE + 8,
    );
    let (across, down, spans) = (width + 8, height + 32, columns(nodes));
    // The middle of a node's top edge.
    let top = |index: usize| {
        (8 + (2 * spans[index].0 + spans[index].1) * across / 2, 32 + nodes[index].depth * down)
    };
    let right = spans
        .iter()
        .map(|(first, count)| 16 + (first + count) * across)
        .fold(LEGEND.len() * CHARACTER, usize::max);
    let mut text = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{right}\" height=\"{}\" font-family=\"monospace\" font-size=\"13\" \
         text-anchor=\"middle\" xml:space=\"preserve\">\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n\
         <text x=\"8\" y=\"18\" text-anchor=\"start\">{LEGEND}</text>\n",
        8 + (most(|node| node.depth) + 1) * down
    );
    for (index, Node { parent, lines, fill, .. }) in nodes.iter().enumerate() {
        let (x, y) = top(index);
        text.extend(
            parent
                .map(top)
                .map(|from| format!("<path d=\"M{} {}L{x} {y}\" stroke=\"#667\"/>", from.0, from.1 + height)),
        );
        text += &format!(
            "<rect x=\"{}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"5\" fill=\"{fill}\" stroke=\"#667\"/>",
            x - width / 2
        );
        for (row, line) in (1..).zip(lines) {
            let line = line
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
            text += &format!("<text x=\"{x}\" y=\"{}\">{line}</text>", y + row * LINE);
        }
        text.push('\n');
    }
    text + "</svg>\n"
}
