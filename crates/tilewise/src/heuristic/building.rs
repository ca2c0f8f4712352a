//! Builds any kind of table, checks it, and proves a stored one.

use super::spec::Spec;
use super::{abstraction, move_pruning, pattern_database, verify};
use crate::index::{regions, sequences};
use crate::search::Budget;
use crate::store::{Bytes, TableError};

/// A sample takes about as long as this many nodes of building, times the hundredth that checking may add.
const WORK_FOR_A_SAMPLE: u64 = 150_000;

impl Spec {
    /// The table, once it has passed a cheap check. `index` holds the table of [`Spec::index`].
    pub(super) fn build(
        &self,
        index: &[u8],
        budget: Budget<'_>,
        report: &dyn Fn(u64, u64),
    ) -> Result<Bytes, TableError> {
        let counted = |(table, ones)| (table, Some(ones));
        let plain = |numbers: Vec<u32>| Some((Bytes::from_numbers(numbers)?, None));
        let built = match *self {
            Spec::Regions { shape, tiles } => regions::build(shape, tiles).and_then(plain),
            Spec::Pattern { shape, homes, blank } => {
                pattern_database::build(shape, homes, blank, index, budget, report).map(counted)
            }
            Spec::MovePruning { shape, has_walls, depth } => {
                move_pruning::build(shape, has_walls, depth, budget).and_then(plain)
            }
            Spec::Ranks(counts) => plain(sequences::build(counts)),
            Spec::Abstraction(ref rules) => abstraction::build(rules, index, budget, report).map(counted),
        };
        let (table, ones) = built.ok_or(TableError::Stopped)?;
        let samples = (1 + self.work() / WORK_FOR_A_SAMPLE).min(1_000);
        let is_sound = ones.is_none_or(|ones| ones == table.count_ones())
            && (!self.is_worth_storing() || verify::check(self, index, &table, samples));
        if is_sound { Ok(table) } else { Err(TableError::Unsound { name: self.name() }) }
    }

    /// What is wrong with `stored`, if anything. Every entry is derived afresh from its neighbours, outwards
    /// from the goal, and many are then checked by code that the builder does not share.
    pub fn prove(
        &self,
        stored: &[u8],
        budget: Budget<'_>,
        report: &dyn Fn(u64, u64),
    ) -> Result<Option<String>, TableError> {
        let index = self.index().map(|index| index.build(&[], budget, report)).transpose()?;
        let index = index.as_deref().unwrap_or_default();
        let derived = self.build(index, budget, report)?;
        Ok(if *derived != *stored {
            let byte = derived.iter().zip(stored).take_while(|(derived, stored)| derived == stored).count();
            Some(format!("the entries in byte {byte} do not follow from their neighbours and the goal"))
        } else {
            (!verify::check(self, index, stored, 5_000))
                .then(|| "its entries contradict their neighbours".into())
        })
    }
}
