//! How pieces move: the plain rules, which every fast search is held to.

use super::{Anchor, Form, Move, PieceMetric, Size, Slide, Tray};

/// The cells that are free, and where a piece can go among them.
pub(crate) struct Floor {
    size: Size,
    pub is_free: Vec<bool>,
    is_reached: Vec<bool>,
    trail: Vec<Reached>,
}

#[derive(Clone, Copy)]
pub(crate) struct Reached {
    pub anchor: Anchor,
    /// The index of the place before it, and the step from there.
    parent: usize,
    way: Move,
}

impl Floor {
    /// With only the walls of `tray`.
    pub fn new(tray: &Tray) -> Self {
        let is_free = Vec::from_iter((0..tray.size.cells()).map(|cell| !tray.is_wall(cell)));
        Floor { size: tray.size, is_reached: vec![false; is_free.len()], is_free, trail: Vec::new() }
    }

    pub fn mark(&mut self, form: &Form, anchor: Anchor, is_free: bool) {
        form.cells(anchor).for_each(|cell| self.is_free[cell] = is_free);
    }

    /// Marks the cells of every piece of `position`.
    pub fn mark_all(&mut self, tray: &Tray, position: &[Anchor], is_free: bool) {
        (0..).zip(position).for_each(|(piece, &anchor)| self.mark(&tray.kind(piece).form, anchor, is_free));
    }

    pub fn has_room(&self, form: &Form, anchor: Anchor) -> bool {
        form.is_within(self.size, anchor) && form.cells(anchor).all(|cell| self.is_free[cell])
    }

    /// The anchor after a step of a piece that is not marked.
    pub fn stepped(&self, form: &Form, anchor: Anchor, way: Move) -> Option<Anchor> {
        form.stepped(self.size, anchor, way).filter(|&next| form.cells(next).all(|cell| self.is_free[cell]))
    }

    /// Where one move takes the piece that is marked at `anchor`, nearest first.
    pub fn reach(&mut self, form: &Form, anchor: Anchor, metric: PieceMetric) -> &[Reached] {
        self.trail.drain(..).for_each(|old| self.is_reached[usize::from(old.anchor)] = false);
        self.trail.push(Reached { anchor, parent: 0, way: Move::Up });
        self.is_reached[usize::from(anchor)] = true;
        self.mark(form, anchor, true);
        let mut parent = 0;
        while let Some(&from) = self.trail.get(parent).filter(|_| parent == 0 || metric != PieceMetric::Step)
        {
            let may_turn = parent == 0 || metric == PieceMetric::Piece;
            for way in Move::ALL.into_iter().filter(|&way| may_turn || way == from.way) {
                if let Some(anchor) = self.stepped(form, from.anchor, way)
                    && !std::mem::replace(&mut self.is_reached[usize::from(anchor)], true)
                {
                    self.trail.push(Reached { anchor, parent, way });
                }
            }
            parent += 1;
        }
        self.mark(form, anchor, false);
        &self.trail[1..]
    }
}

/// A position in which each piece keeps its identity.
pub(crate) struct Game<'a> {
    tray: &'a Tray,
    pub position: Vec<Anchor>,
    /// For each cell, the piece that is anchored there.
    anchored: Vec<Option<u16>>,
    floor: Floor,
}

impl<'a> Game<'a> {
    pub fn new(tray: &'a Tray, position: &[Anchor]) -> Self {
        let (mut floor, mut anchored) = (Floor::new(tray), vec![None; tray.size.cells()]);
        floor.mark_all(tray, position, false);
        position.iter().enumerate().for_each(|(piece, &at)| anchored[usize::from(at)] = Some(piece as u16));
        Game { tray, position: position.to_vec(), anchored, floor }
    }

    pub fn piece_at(&self, anchor: usize) -> Option<usize> {
        self.anchored.get(anchor).copied().flatten().map(usize::from)
    }

    /// The piece that covers `cell`.
    pub fn piece_over(&self, cell: usize) -> Option<usize> {
        let covers =
            |&piece: &usize| self.tray.kind(piece).form.cells(self.position[piece]).any(|own| own == cell);
        self.piece_at(cell).or_else(|| (0..self.position.len()).find(covers))
    }

    /// Takes a piece to a place where there is room for it.
    pub fn put(&mut self, piece: usize, to: Anchor) {
        let (form, from) = (&self.tray.kind(piece).form, std::mem::replace(&mut self.position[piece], to));
        self.floor.mark(form, from, true);
        self.floor.mark(form, to, false);
        self.anchored.swap(from.into(), to.into());
    }

    /// How many steps of `path` a piece can make, and where they take it.
    pub fn try_path(&mut self, piece: usize, path: &[Move]) -> (usize, Anchor) {
        let (form, from) = (&self.tray.kind(piece).form, self.position[piece]);
        self.floor.mark(form, from, true);
        let mut end = from;
        let made =
            path.iter().map_while(|&way| self.floor.stepped(form, end, way).map(|next| end = next)).count();
        self.floor.mark(form, from, false);
        (made, end)
    }

    /// Makes as much of `slide` as is possible, and says whether that is all of it.
    pub fn play(&mut self, slide: &Slide) -> bool {
        let is_named = |&piece: &usize| self.tray.pieces[piece].label == slide.piece;
        let Some(piece) = self.piece_at(slide.cell).filter(is_named) else { return false };
        let (made, end) = self.try_path(piece, &slide.path);
        self.put(piece, end);
        made == slide.path.len()
    }

    pub fn reach(&mut self, piece: usize, metric: PieceMetric) -> &[Reached] {
        self.floor.reach(&self.tray.kind(piece).form, self.position[piece], metric)
    }

    /// Makes the move of `metric` that takes the piece at `from` to `to`, if there is one.
    pub fn shift(&mut self, from: Anchor, to: Anchor, metric: PieceMetric) -> Option<Slide> {
        let piece = self.piece_at(from.into())?;
        let mut at = 1 + self.reach(piece, metric).iter().position(|reached| reached.anchor == to)?;
        let mut path = Vec::new();
        while at > 0 {
            path.push(self.floor.trail[at].way);
            at = self.floor.trail[at].parent;
        }
        path.reverse();
        self.put(piece, to);
        Some(Slide::new(self.tray.pieces[piece].label.clone(), from.into(), path))
    }
}

impl Tray {
    /// The position after `slides`, unless one is impossible.
    pub fn after(&self, slides: &[Slide]) -> Option<Vec<Anchor>> {
        let mut game = Game::new(self, &self.start);
        slides.iter().all(|slide| game.play(slide)).then_some(game.position)
    }
}
