//! The memory that a solver's tables and searches hold, so that one cap holds for them all together.

use std::sync::Mutex;

use super::pool::lock;

#[derive(Default)]
pub(crate) struct Ledger(Mutex<Accounts>);

#[derive(Default)]
struct Accounts {
    /// The greatest cap of any loan since there were none.
    cap: u64,
    loans: usize,
    lent: u64,
    tables: u64,
}

impl Ledger {
    pub fn note_tables(&self, bytes: u64) {
        lock(&self.0).tables = bytes;
    }

    /// What the searches leave for tables, under a `cap`.
    pub fn room_for_tables(&self, cap: u64) -> u64 {
        let accounts = lock(&self.0);
        accounts.cap.max(cap).saturating_sub(accounts.lent).min(cap)
    }
}

/// Memory that is one search's until this is dropped.
pub(crate) struct Loan<'a> {
    ledger: Option<&'a Ledger>,
    cap: u64,
    bytes: u64,
}

impl<'a> Loan<'a> {
    /// An empty loan, which may grow to `cap`.
    pub fn new(ledger: Option<&'a Ledger>, cap: u64) -> Self {
        if let Some(mut accounts) = ledger.map(|ledger| lock(&ledger.0)) {
            accounts.cap = accounts.cap.max(cap);
            accounts.loans += 1;
        }
        Loan { ledger, cap, bytes: 0 }
    }

    /// Grows towards `bytes` as far as tables and other loans allow, and returns how much of that it has.
    pub fn grow(&mut self, bytes: u64) -> u64 {
        self.take(bytes.min(self.cap), |free, _| free);
        self.bytes.min(bytes)
    }

    /// Grows to `bytes` whatever others hold.
    pub fn insist(&mut self, bytes: u64) {
        self.take(bytes, |_, _| u64::MAX);
    }

    /// Grows or shrinks to `bytes`, whatever others hold.
    pub fn settle(&mut self, bytes: u64) {
        if let Some(mut accounts) = self.ledger.map(|ledger| lock(&ledger.0)) {
            accounts.lent = accounts.lent - self.bytes + bytes;
        }
        self.bytes = bytes;
    }

    /// Grows to `bytes`, unless that must wait for other loans to end.
    pub fn secure(&mut self, bytes: u64) -> bool {
        let held = self.bytes;
        self.take(bytes, |free, lent| if lent == held || held + free >= bytes { u64::MAX } else { 0 });
        self.bytes >= bytes
    }

    /// `most` tells how much more may be taken, from the bytes that are free and those that are lent.
    fn take(&mut self, bytes: u64, most: impl Fn(u64, u64) -> u64) {
        let mut more = bytes.saturating_sub(self.bytes);
        if let Some(mut accounts) = self.ledger.filter(|_| more > 0).map(|ledger| lock(&ledger.0)) {
            more =
                more.min(most(accounts.cap.saturating_sub(accounts.lent + accounts.tables), accounts.lent));
            accounts.lent += more;
        }
        self.bytes += more;
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        if let Some(mut accounts) = self.ledger.map(|ledger| lock(&ledger.0)) {
            accounts.lent -= self.bytes;
            accounts.loans -= 1;
            accounts.cap *= u64::from(accounts.loans > 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loans_and_tables_share_the_greatest_cap() {
        let ledger = Ledger::default();
        ledger.note_tables(30);
        let [mut first, mut second] = [100, 50].map(|cap| Loan::new(Some(&ledger), cap));
        assert_eq!((second.grow(60), first.grow(60), ledger.room_for_tables(100)), (50, 20, 30));
        assert!(!first.secure(60));
        drop(second);
        assert!(first.secure(60));
        drop(first);
        assert_eq!(Loan::new(Some(&ledger), 40).grow(40), 10);
    }
}
