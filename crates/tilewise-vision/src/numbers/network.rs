//! Two small convolutional networks: a gate that drops most of what is no number, and the reader.

use ndarray::{Array1, Array2, ArrayView2};

use super::patch::{HEIGHT, Patch, WIDTH};

/// Each layer's kernel, stride and channels. A kernel of 0 covers all that is left.
pub type Design = &'static [(usize, usize, usize)];

pub const GATE: Design = &[(4, 2, 8), (4, 4, 24), (0, 1, 32), (0, 1, OUTPUTS)];
pub const READER: Design = &[(4, 2, 24), (3, 2, 48), (3, 1, 48), (3, 2, 64), (0, 1, 128), (0, 1, OUTPUTS)];

/// Three choices: whether it is a number, its tens, and its units.
pub const CHOICES: [std::ops::Range<usize>; 3] = [0..2, 2..12, 12..22];
const OUTPUTS: usize = 22;

#[derive(Clone)]
pub struct Layer {
    /// The rows, columns and channels that come in.
    pub input: [usize; 3],
    /// For each place that goes out, where each cell of its kernel lies in the input, unless it is outside.
    pub taps: Vec<Option<usize>>,
    pub weights: Array2<f32>,
    pub bias: Array1<f32>,
}

impl Layer {
    /// A row for each place of each input, with all that its kernel covers.
    pub fn unfold(&self, inputs: &[f32]) -> Array2<f32> {
        let (channels, mut unfolded) = (self.input[2], Vec::new());
        for input in inputs.chunks(self.input.iter().product()) {
            let first = unfolded.len();
            unfolded.resize(first + self.taps.len() * channels, 0.0);
            for (to, tap) in unfolded[first..].chunks_exact_mut(channels).zip(&self.taps) {
                match (to, tap) {
                    ([to], Some(tap)) => *to = input[*tap],
                    (to, Some(tap)) => to.copy_from_slice(&input[tap * channels..][..channels]),
                    _ => {}
                }
            }
        }
        Array2::from_shape_vec((unfolded.len() / self.weights.nrows(), self.weights.nrows()), unfolded)
            .expect("the rows are whole")
    }

    pub fn apply(&self, unfolded: ArrayView2<'_, f32>, is_last: bool) -> Vec<f32> {
        let mut outputs = unfolded.dot(&self.weights).into_raw_vec_and_offset().0;
        let (bias, floor) =
            (self.bias.as_slice().expect("it is dense"), if is_last { f32::MIN } else { 0.0 });
        outputs.chunks_exact_mut(bias.len()).for_each(|row| {
            row.iter_mut().zip(bias).for_each(|(output, bias)| *output = (*output + bias).max(floor))
        });
        outputs
    }
}

#[derive(Clone)]
pub struct Network {
    pub layers: Vec<Layer>,
}

impl Network {
    /// With every weight 0.
    pub fn new(design: Design) -> Self {
        let mut input = [HEIGHT, WIDTH, 1];
        let layer = |&(kernel, stride, channels): &(usize, usize, usize)| {
            // Along one axis: for each place, the lines of its kernel.
            let lines = |side: usize| match kernel {
                0 => vec![Vec::from_iter((0..side).map(Some))],
                _ => {
                    let line =
                        |at: usize| at.checked_sub((kernel - stride).div_ceil(2)).filter(|&at| at < side);
                    Vec::from_iter(
                        (0..side / stride)
                            .map(|place| (0..kernel).map(|at| line(place * stride + at)).collect()),
                    )
                }
            };
            let (rows, columns, mut taps) = (lines(input[0]), lines(input[1]), Vec::new());
            for (rows, columns) in rows.iter().flat_map(|row| columns.iter().map(move |column| (row, column)))
            {
                taps.extend(
                    rows.iter().flat_map(|row| {
                        columns.iter().map(move |column| Some((*row)? * input[1] + (*column)?))
                    }),
                );
            }
            let weights = Array2::zeros((rows[0].len() * columns[0].len() * input[2], channels));
            let input = std::mem::replace(&mut input, [rows.len(), columns.len(), channels]);
            Layer { input, taps, weights, bias: Array1::zeros(channels) }
        };
        Network { layers: design.iter().map(layer).collect() }
    }

    /// A line that names the design; then for each channel its bias, its scale and a byte for each weight.
    pub fn to_bytes(&self, design: Design) -> Vec<u8> {
        let mut bytes = header(design).into_bytes();
        for (weights, bias) in
            self.layers.iter().flat_map(|layer| layer.weights.columns().into_iter().zip(&layer.bias))
        {
            let scale = weights.fold(1e-9, |most: f32, weight| most.max(weight.abs())) / 127.0;
            bytes.extend(bias.to_le_bytes().into_iter().chain(scale.to_le_bytes()));
            bytes.extend(weights.iter().map(|weight| (weight / scale).round() as i8 as u8));
        }
        bytes
    }

    pub fn from_bytes(design: Design, bytes: &[u8]) -> Option<Self> {
        let (mut network, mut rest) = (Network::new(design), bytes.strip_prefix(header(design).as_bytes())?);
        for Layer { weights, bias, .. } in &mut network.layers {
            for (mut weights, bias) in weights.columns_mut().into_iter().zip(bias) {
                let mut number = || Some(f32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?));
                let scale;
                (*bias, scale) = (number()?, number()?);
                let bytes = rest.split_off(..weights.len())?;
                weights
                    .iter_mut()
                    .zip(bytes)
                    .for_each(|(weight, &byte)| *weight = f32::from(byte as i8) * scale);
            }
        }
        rest.is_empty().then_some(network)
    }

    pub fn guesses(&self, patches: &[&Patch]) -> Vec<Guess> {
        let of_batch = |patches: &[&Patch]| {
            let pass = |inputs: Vec<f32>, (index, layer): (usize, &Layer)| {
                layer.apply(layer.unfold(&inputs).view(), index + 1 == self.layers.len())
            };
            let outputs = self.layers.iter().enumerate().fold(inputs_of(patches), pass);
            Vec::from_iter(outputs.chunks(OUTPUTS).map(Guess::new))
        };
        patches.chunks(16).flat_map(of_batch).collect()
    }
}

fn header(design: Design) -> String {
    format!("tilewise digits 1 {WIDTH}x{HEIGHT} {design:?}\n")
}

pub fn inputs_of(patches: &[&Patch]) -> Vec<f32> {
    patches.iter().flat_map(|patch| patch.pixels).map(|pixel| f32::from(pixel) / 32.0).collect()
}

/// The chances within each of the [`CHOICES`].
#[derive(Clone)]
pub struct Guess(pub [f32; OUTPUTS]);

impl Guess {
    pub fn new(outputs: &[f32]) -> Self {
        let mut chances = [0.0; OUTPUTS];
        for choice in CHOICES {
            let most = outputs[choice.clone()].iter().copied().fold(f32::MIN, f32::max);
            choice.clone().for_each(|at| chances[at] = (outputs[at] - most).exp());
            let sum: f32 = chances[choice.clone()].iter().sum();
            chances[choice].iter_mut().for_each(|chance| *chance /= sum);
        }
        Guess(chances)
    }

    /// Of being any number.
    pub fn presence(&self) -> f32 {
        self.0[1]
    }

    pub fn chance(&self, number: usize) -> f32 {
        if number < 100 { self.presence() * self.0[2 + number / 10] * self.0[12 + number % 10] } else { 0.0 }
    }

    pub fn likeliest(&self) -> usize {
        let digit = |first: usize| {
            (0..10).max_by(|one, other| self.0[first + one].total_cmp(&self.0[first + other])).unwrap_or(0)
        };
        10 * digit(2) + digit(12)
    }
}
