//! How many more moves may lead away from the goal, by each sum of a catalogue.

/// A byte for each sum, eight to a word. None holds more than [`Slack::MOST`].
#[derive(Clone, Copy)]
pub(super) struct Slack<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Slack<WORDS> {
    pub const NONE: Self = Slack([0; _]);
    pub const MOST: usize = 127;

    /// What paths of `length` have to spare over `bounds`, which are repeated to fill the words.
    pub fn of(length: usize, bounds: &[usize]) -> Option<Self> {
        let mut words = [0; WORDS];
        for (byte, &bound) in (0..8 * WORDS).zip(bounds.iter().cycle()) {
            let spare = length.checked_sub(bound).filter(|spare| spare % 2 == 0)?;
            words[byte / 8] |= (spare as u64 / 2) << (byte % 8 * 8);
        }
        Some(Slack(words))
    }

    /// Takes a byte of `losses` from each sum, and says whether all had it to give.
    #[inline(always)]
    pub fn spend(&mut self, losses: &[u64]) -> bool {
        let mut all = 0;
        for (word, losses) in self.0.iter_mut().zip(losses) {
            *word = word.wrapping_sub(*losses);
            all |= *word;
        }
        all & 0x8080_8080_8080_8080 == 0
    }

    #[inline(always)]
    pub fn mean_times(&self, factor: usize) -> usize {
        let bytes: &[u8] = bytemuck::cast_slice(&self.0);
        bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>() as usize * factor / bytes.len()
    }
}
