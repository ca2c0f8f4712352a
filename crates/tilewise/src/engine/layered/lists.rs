//! The space of any tray, whose keys list the anchors.
//!
//! Where single cells that the goal does not name fill most of the board, a key lists the blanks in their place.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::guide::{Guide, STEP};
use super::space::{Expander, Key, Space};
use crate::heuristic::piece_distances::PieceDistances;
use crate::model::{Anchor, Floor, Form, Move, PieceMetric, Tray};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct List {
    hash: u64,
    anchors: Option<Arc<[Anchor]>>,
}

impl List {
    fn new(anchors: &[Anchor]) -> Self {
        List { hash: FxBuildHasher.hash_one(anchors).mixed(), anchors: Some(anchors.into()) }
    }

    fn anchors(&self) -> &[Anchor] {
        self.anchors.as_deref().unwrap_or_default()
    }
}

impl Key for List {
    fn mixed(&self) -> u64 {
        self.hash
    }
}

pub(super) struct Lists<'a> {
    tray: &'a Tray,
    metric: PieceMetric,
    alone: PieceDistances<'a>,
    filler: Option<&'a Form>,
    /// The pieces that a key lists, and its whole length.
    listed: usize,
    length: usize,
}

impl<'a> Lists<'a> {
    pub fn new(tray: &'a Tray, metric: PieceMetric) -> Self {
        let filler = tray.kinds.last().filter(|kind| {
            kind.form.area() == 1
                && kind.spots.is_empty()
                && kind.pieces.len() > tray.blanks()
                && tray.blanks_in_goal() == 0
        });
        let listed = filler.map_or(tray.pieces.len(), |kind| kind.pieces.start);
        let length = listed + filler.map_or(0, |_| tray.blanks());
        let (alone, filler) = (PieceDistances::new(tray, metric), filler.map(|kind| &kind.form));
        Lists { tray, metric, alone, filler, listed, length }
    }

    /// The listed pieces, and the cells that neither they nor the `others` take: the blanks from the filler, or the
    /// filler from the blanks.
    fn turned(&self, anchors: &[Anchor]) -> Vec<Anchor> {
        let (listed, others) = anchors.split_at(self.listed);
        let Some(filler) = self.filler else { return listed.into() };
        let mut floor = Floor::new(self.tray);
        floor.mark_all(self.tray, listed, false);
        others.iter().for_each(|&cell| floor.mark(filler, cell, false));
        let rest = (0..floor.is_free.len()).filter(|&cell| floor.is_free[cell]).map(|cell| cell as Anchor);
        listed.iter().copied().chain(rest).collect()
    }
}

impl Space<List> for Lists<'_> {
    fn key(&self, position: &[Anchor]) -> List {
        let mut position = position.to_vec();
        self.tray.normalize(&mut position);
        List::new(&self.turned(&position))
    }

    fn decode(&self, key: &List, position: &mut Vec<Anchor>) {
        *position = self.turned(key.anchors());
    }

    fn mirrored(&self, _key: &List) -> Option<List> {
        None
    }

    fn heap_bytes(&self) -> usize {
        2 * self.length + 40
    }

    fn expander(&self) -> Box<dyn Expander<List> + '_> {
        let mut floor = Floor::new(self.tray);
        floor.is_free.iter_mut().for_each(|is_free| *is_free &= self.filler.is_none());
        Box::new(Mover { space: self, floor, is_listed: vec![false; self.tray.size.cells()] })
    }

    fn find_goal<'k>(&self, keys: &'k [List]) -> Option<&'k List> {
        keys.iter().find(|key| self.tray.is_goal(&key.anchors()[..self.listed]))
    }

    fn bound(&self, key: &List) -> u32 {
        self.alone.sum(&key.anchors()[..self.listed])
    }

    fn rank(&self, key: &List, guide: &Guide<'_>, _scratch: &mut Vec<Anchor>) -> u32 {
        let (listed, blanks) = key.anchors().split_at(self.listed);
        // Nothing moves until the blanks are near.
        let from = |piece: Anchor| {
            blanks.iter().map(|&blank| self.tray.size.distance(blank.into(), piece.into())).sum()
        };
        let away: usize = blanks.first().and_then(|_| guide.straggler(listed)).map_or(0, from);
        guide.rank(listed).saturating_add((away / blanks.len().max(1)) as u32 * STEP / 8)
    }
}

struct Mover<'a> {
    space: &'a Lists<'a>,
    floor: Floor,
    /// With a filler: the cells of the listed pieces.
    is_listed: Vec<bool>,
}

impl Mover<'_> {
    /// Sets out the position of `anchors`, or clears it away.
    fn set_out(&mut self, anchors: &[Anchor], is_there: bool) {
        let (tray, (listed, blanks)) = (self.space.tray, anchors.split_at(self.space.listed));
        let Some(filler) = self.space.filler else { return self.floor.mark_all(tray, listed, !is_there) };
        blanks.iter().for_each(|&blank| self.floor.mark(filler, blank, is_there));
        for (piece, &anchor) in listed.iter().enumerate() {
            tray.kind(piece).form.cells(anchor).for_each(|cell| self.is_listed[cell] = is_there);
        }
    }

    /// The cells of the filler that touch a blank.
    fn free_filler(&self, blanks: &[Anchor]) -> Vec<Anchor> {
        let (tray, Some(filler)) = (self.space.tray, self.space.filler) else { return Vec::new() };
        let near =
            blanks.iter().flat_map(|&blank| Move::ALL.map(|way| filler.stepped(tray.size, blank, way)));
        let is_filled =
            |cell: usize| !self.floor.is_free[cell] && !self.is_listed[cell] && !tray.is_wall(cell);
        let mut cells = Vec::from_iter(near.flatten().filter(|&cell| is_filled(cell.into())));
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}

impl Expander<List> for Mover<'_> {
    fn batch(&self) -> usize {
        1
    }

    fn expand(&mut self, keys: &[List], children: &mut Vec<List>, room: usize) -> bool {
        let (Lists { tray, metric, filler, listed, .. }, anchors) = (self.space, keys[0].anchors());
        self.set_out(anchors, true);
        let pieces = (0..*listed).map(|piece| (&tray.kind(piece).form, anchors[piece], Some(piece)));
        let fillers =
            self.free_filler(&anchors[*listed..]).into_iter().flat_map(|cell| Some(((*filler)?, cell, None)));
        let mut child = Vec::new();
        let is_whole = pieces.chain(fillers).all(|(form, from, piece)| {
            self.floor.reach(form, from, *metric).iter().all(|to| {
                anchors.clone_into(&mut child);
                if let Some(piece) = piece {
                    child[piece] = to.anchor;
                    child[tray.kind(piece).pieces.clone()].sort_unstable();
                }
                if filler.is_some() {
                    let blanks = anchors[*listed..].iter().map(|&blank| blank.into()).chain(form.cells(from));
                    child.truncate(*listed);
                    child.extend(
                        blanks
                            .filter(|&cell| form.cells(to.anchor).all(|own| own != cell))
                            .map(|cell| cell as Anchor),
                    );
                    child[*listed..].sort_unstable();
                }
                children.push(List::new(&child));
                children.len() <= room
            })
        });
        self.set_out(anchors, false);
        is_whole
    }
}
