//! Learns the network's weights from nothing but random boards and its own searches.
//!
//! A beam solves a task. In hindsight, one board of each layer turns out to lead to the goal. The weights
//! are moved so that it ranks above the others that were kept, which is all that a beam asks of an estimate.
//! Fitting the number of moves left gives beams that get stuck.

mod games;
mod gradient;
mod learner;

use self::gradient::Gradient;
use self::learner::Learner;
use crate::eval::network::{ARCHITECTURE, Network};
use crate::model::Metric;
use crate::search::Generator;

/// A training run. The same steps make the same weights, however often it is stored and resumed.
pub struct Training {
    metric: Metric,
    learner: Learner,
    gradient: Gradient,
}

impl Training {
    /// A run from faint random weights.
    pub fn new(metric: Metric) -> Self {
        Training {
            metric,
            learner: Learner::new(metric, &mut Generator::new(0, 0)),
            gradient: Gradient::new(),
        }
    }

    /// Goes on from a [`Training::state`], if that is one of this architecture.
    pub fn resume(metric: Metric, state: &[u8]) -> Option<Self> {
        let mut training = Training::new(metric);
        training.learner.restore(state.strip_prefix(ARCHITECTURE.as_bytes())?)?;
        Some(training)
    }

    /// All that the run needs to go on.
    pub fn state(&self) -> Vec<u8> {
        [ARCHITECTURE.as_bytes(), &self.learner.state()].concat()
    }

    /// The steps made so far.
    pub fn steps(&self) -> u32 {
        self.learner.steps
    }

    /// The file of weights.
    pub fn weights(&self) -> Vec<u8> {
        self.learner.file()
    }

    /// Makes one of `all` the steps, and returns the share of its pairs that were ranked wrongly.
    pub fn step(&mut self, all: u32) -> f32 {
        let (step, gradient) = (self.learner.steps, &mut self.gradient);
        let network = Network::new(&self.learner.file()).expect("the learner writes whole files");
        let (mut random, mut layers) = (Generator::new(1, step.into()), 0);
        let (beam, most_layers) =
            if self.metric == Metric::SingleTile { ([160, 2], 3500) } else { ([24, 1], 2500) };
        // The better the weights, the more boards it takes to tell how to improve them.
        while layers < (1000 + step / 2).min(most_layers) as usize {
            let task = games::random_task(&mut random, step);
            layers += games::play(&task, self.metric, &network, beam, gradient, &mut random);
        }
        let share = gradient.mistakes as f32 / gradient.pairs as f32;
        self.learner.step(&gradient.take(), 0.001 * (1.01 - step as f32 / all as f32));
        share
    }
}
