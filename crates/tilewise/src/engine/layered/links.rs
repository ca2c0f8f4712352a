//! Makes the moves on a small tray, each by an exclusive or.

use super::places::{Field, MOST_PIECES, Places};
use super::space::{Expander, ones};
use super::word::Word;
use crate::model::{PieceMetric, Tray};
use crate::search::cpu::with_best_instructions;

const BATCH: usize = 128;

/// `K` holds a key, and `C` a set of cells.
pub(super) struct Links<K, C> {
    pub all: Vec<Link<K, C>>,
    set_mask: K,
    /// The pieces that are bits of a key.
    pub set_pieces: usize,
    fields: Vec<Field>,
}

/// A place, as the making of moves needs it.
#[repr(C, align(32))]
pub(super) struct Link<K, C> {
    /// For each way: the cells that a step enters, and the anchor's cell and the place after it.
    entered: [C; 4],
    ahead: [C; 4],
    next: [u16; 4],
    /// The anchor's cell, and those ahead.
    near: C,
    cells: C,
    pub code: K,
    pub mirror: K,
}

impl<K: Word, C: Word> Links<K, C> {
    /// `images` are those of the places in a mirror.
    pub fn new(tray: &Tray, places: &Places, images: Option<&[usize]>) -> Self {
        let all = &places.all;
        let links = all.iter().enumerate().map(|(number, place)| Link {
            entered: place.next.map(|next| next.map_or(C::TOP, |next| C::of(all[next].cells & !place.cells))),
            ahead: place.next.map(|next| next.map_or(C::NONE, |next| C::of(all[next].cells).lowest())),
            next: place.next.map(|next| next.unwrap_or(number) as u16),
            near: (place.next.iter().flatten().chain([&number]))
                .fold(C::NONE, |near, &other| near | C::of(all[other].cells).lowest()),
            cells: C::of(place.cells),
            code: K::of(place.code),
            mirror: K::of(all[images.map_or(number, |images| images[number])].code),
        });
        Links {
            all: links.collect(),
            set_mask: K::of(!(!0 << places.set_bits)),
            set_pieces: tray.pieces.len() - places.fields.len(),
            fields: places.fields.clone(),
        }
    }

    pub fn mover(&self, metric: PieceMetric) -> impl Expander<K> {
        Mover {
            links: self,
            metric,
            owners: std::array::from_fn(|piece| (piece / (self.set_pieces + self.fields.len()).max(1)) as u8),
            reached: Vec::new(),
            stops: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn each_set_place(&self, key: K, mut visit: impl FnMut(usize)) {
        let mut bits = key & self.set_mask;
        for _ in 0..self.set_pieces {
            visit(bits.zeros_below());
            bits = bits ^ bits.lowest();
        }
    }

    #[inline(always)]
    pub fn each_place(&self, key: K, mut visit: impl FnMut(usize)) {
        self.each_set_place(key, &mut visit);
        for field in &self.fields {
            visit(field.first_place + ((key >> field.shift).low() & !(!0 << field.bits)));
        }
    }
}

/// Makes the moves of a batch in stages. No processor can foretell which pieces can move, so each stage only gathers
/// that as bits, and the next one visits those that are set.
struct Mover<'a, K, C> {
    links: &'a Links<K, C>,
    metric: PieceMetric,
    owners: [u8; MOST_PIECES],
    /// For each piece of the batch, the anchors that it has reached or found blocked.
    reached: Vec<C>,
    /// Where they get to.
    stops: Vec<Stop<K, C>>,
}

#[derive(Clone, Copy)]
struct Stop<K, C> {
    /// The parent without the piece.
    rest: Rest<K, C>,
    piece: u16,
    place: u16,
    way: u16,
}

#[derive(Clone, Copy)]
struct Rest<K, C> {
    key: K,
    mirror: K,
    taken: C,
}

impl<K: Word, C: Word> Rest<K, C> {
    /// With a piece added, or taken away.
    #[inline(always)]
    fn toggled(self, link: &Link<K, C>) -> Self {
        Rest { key: self.key ^ link.code, mirror: self.mirror ^ link.mirror, taken: self.taken ^ link.cells }
    }
}

/// For each way, shifts in a bit for each item that nothing blocks. The first item gets the lowest.
#[inline(always)]
fn add_open_ways<T, C: Word>(open: &mut [u64; 4], items: &[T], mut blocks: impl FnMut(&T) -> [C; 4]) {
    for item in items.iter().rev() {
        let blocks = blocks(item);
        for way in 0..4 {
            open[way] = 2 * open[way] + u64::from(blocks[way] == C::NONE);
        }
    }
}

impl<K: Word, C: Word> Mover<'_, K, C> {
    #[inline(always)]
    fn take_first_steps(&mut self, keys: &[K]) {
        let (layout, count) = (self.links, self.links.set_pieces + self.links.fields.len());
        let (links, empty) = (&layout.all[..], Rest { key: K::TOP, mirror: K::TOP, taken: C::TOP });
        // For every piece of as many parents as a word has bits for: its parent, and its place.
        let (owners, mut parents, mut places) = (&self.owners, [empty; MOST_PIECES], [0; MOST_PIECES]);
        self.stops.clear();
        self.reached.resize(MOST_PIECES * keys.len(), C::NONE);
        for (chunk, keys) in keys.chunks(MOST_PIECES / count.max(1)).enumerate() {
            let mut piece = 0;
            for (parent, &key) in parents.iter_mut().zip(keys) {
                let mut all = empty;
                layout.each_place(
                    key,
                    #[inline(always)]
                    |place| {
                        (all, places[piece % MOST_PIECES]) = (all.toggled(&links[place]), place);
                        piece += 1;
                    },
                );
                *parent = Rest { key, ..all };
            }
            let mut open = [0; 4];
            for (number, parent) in parents[..keys.len()].iter().enumerate().rev() {
                add_open_ways(&mut open, &places[number * count..][..count], |&place| {
                    [0, 1, 2, 3].map(|way| links[place].entered[way] & parent.taken)
                });
            }
            for (way, open) in open.into_iter().enumerate() {
                for at in ones(open) {
                    let (link, piece) = (&links[places[at]], MOST_PIECES * chunk + at);
                    let rest = parents[usize::from(owners[at]) % MOST_PIECES].toggled(link);
                    self.reached[piece] = link.near;
                    self.stops.push(Stop {
                        rest,
                        piece: piece as u16,
                        place: link.next[way],
                        way: way as u16,
                    });
                }
            }
        }
    }

    /// Goes on from each stop by the steps that `blocks` leaves open.
    #[inline(always)]
    fn go_on(&mut self, blocks: impl Fn(&Stop<K, C>, &Link<K, C>, &mut [C]) -> [C; 4]) {
        let (links, reached, mut next) = (&self.links.all[..], &mut self.reached[..], 0);
        while next < self.stops.len() {
            let end = self.stops.len().min(next + 64);
            let mut open = [0; 4];
            add_open_ways(&mut open, &self.stops[next..end], |stop| {
                blocks(stop, &links[usize::from(stop.place)], reached)
            });
            for (way, open) in open.into_iter().enumerate() {
                for at in ones(open) {
                    let stop = self.stops[next + at];
                    self.stops.push(Stop {
                        place: links[usize::from(stop.place)].next[way],
                        way: way as u16,
                        ..stop
                    });
                }
            }
            next = end;
        }
    }
}

impl<K: Word, C: Word> Expander<K> for Mover<'_, K, C> {
    fn batch(&self) -> usize {
        BATCH
    }

    fn expand(&mut self, keys: &[K], children: &mut Vec<K>, _room: usize) -> bool {
        with_best_instructions(
            #[inline(always)]
            || {
                self.take_first_steps(keys);
                match self.metric {
                    PieceMetric::Step => {}
                    PieceMetric::Slide => self.go_on(|stop, link, _| {
                        let turn = |way: usize| if way == usize::from(stop.way) { C::NONE } else { C::TOP };
                        [0, 1, 2, 3].map(|way| link.entered[way] & stop.rest.taken | turn(way))
                    }),
                    PieceMetric::Piece => self.go_on(|stop, link, reached| {
                        // A place that is blocked from here is so from every side.
                        let before = reached[usize::from(stop.piece)];
                        reached[usize::from(stop.piece)] = before | link.near;
                        [0, 1, 2, 3].map(|way| link.entered[way] & stop.rest.taken | link.ahead[way] & before)
                    }),
                }
                let (links, first) = (&self.links.all[..], children.len());
                children.resize(first + self.stops.len(), K::NONE);
                for (key, stop) in children[first..].iter_mut().zip(&self.stops) {
                    let child = stop.rest.toggled(&links[usize::from(stop.place)]);
                    *key = child.key.min(child.mirror);
                }
            },
        );
        true
    }
}
