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

/// What one file of weights is learned from.
#[derive(Clone, Copy)]
pub struct Course {
    /// The name of the file.
    #[cfg_attr(not(feature = "train"), expect(dead_code))]
    pub name: &'static str,
    /// The steps of a whole run.
    pub steps: u32,
    metric: Metric,
    has_walls: bool,
    /// The width of the beams, and the rivals drawn from each layer.
    beam: [usize; 2],
    most_layers: u32,
}

impl Course {
    /// One for each file.
    pub const ALL: [Course; 3] = {
        let single = Course {
            name: "stm",
            steps: 11_000,
            metric: Metric::SingleTile,
            has_walls: false,
            beam: [160, 2],
            most_layers: 3500,
        };
        [
            single,
            Course {
                name: "mtm",
                steps: 3000,
                metric: Metric::MultiTile,
                beam: [24, 1],
                most_layers: 2500,
                ..single
            },
            Course { name: "walls", steps: 6000, has_walls: true, beam: [64, 2], ..single },
        ]
    };
}

/// A training run. The same steps make the same weights, however often it is stored and resumed.
pub struct Training {
    course: Course,
    learner: Learner,
    gradient: Gradient,
}

impl Training {
    /// A run from faint random weights.
    pub fn new(course: Course) -> Self {
        Training {
            course,
            learner: Learner::new(course.metric, &mut Generator::new(0, 0)),
            gradient: Gradient::new(),
        }
    }

    /// Goes on from a [`Training::state`], if that is one of this architecture.
    pub fn resume(course: Course, state: &[u8]) -> Option<Self> {
        let mut training = Training::new(course);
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

    /// Makes one step, and returns the share of its pairs that were ranked wrongly.
    pub fn step(&mut self) -> f32 {
        let (step, gradient) = (self.learner.steps, &mut self.gradient);
        let network = Network::new(&self.learner.file()).expect("the learner writes whole files");
        let (mut random, mut layers) = (Generator::new(1, step.into()), 0);
        let Course { steps: all, metric, has_walls, beam, most_layers, .. } = self.course;
        // The better the weights, the more boards it takes to tell how to improve them.
        while layers < (1000 + step / 2).min(most_layers) as usize {
            let task = games::random_task(&mut random, step, has_walls);
            layers += games::play(&task, metric, &network, beam, gradient, &mut random);
        }
        let share = gradient.mistakes as f32 / gradient.pairs as f32;
        self.learner.step(&gradient.take(), 0.001 * (1.01 - step as f32 / all as f32));
        share
    }
}
