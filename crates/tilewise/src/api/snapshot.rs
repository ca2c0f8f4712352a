use std::time::Duration;

use crate::search::Progress;

/// All that the [`Progress`] of a search has told so far, for a front end to show when it likes.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub length: Option<usize>,
    pub lower_bound: Option<usize>,
    pub nodes: u64,
    /// About how much of a long iteration is done, and how long the rest will take.
    pub iteration: Option<(f64, Duration)>,
    /// The table being built, and its entries done and in all.
    pub table: Option<(String, u64, u64)>,
    /// Each once, for the front end to show.
    pub notices: Vec<String>,
}

impl Snapshot {
    pub fn observe(&mut self, progress: Progress<'_>) {
        match progress {
            Progress::Solution { length, .. } => self.length = Some(length),
            Progress::LowerBound { bound, nodes } => {
                (self.lower_bound, self.nodes, self.table, self.iteration) = (Some(bound), nodes, None, None)
            }
            Progress::Iteration { nodes, share, time_left, .. } => {
                (self.nodes, self.iteration) = (nodes, Some((share, time_left)))
            }
            Progress::Table { name, done, total } => {
                self.table = (done < total).then(|| (name.into(), done, total))
            }
            Progress::Notice(notice) if self.notices.iter().any(|known| known == notice) => {}
            Progress::Notice(notice) => self.notices.push(notice.into()),
        }
    }
}
