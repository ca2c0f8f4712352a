//! Gradient descent with Adam, on two threads.

use ndarray::{Array1, Array2, Axis, Zip};
use tilewise_vision::training::{CHOICES, Design, Guess, Layer, Network, inputs_of};

use crate::dice::Dice;
use crate::examples::Example;

const BATCH: usize = 128;
const RATE: f32 = 2.5e-3;
/// A little of each label is spread over the others, so that no chance is taken for certain.
const SMOOTHING: f32 = 0.002;

type Gradient = Vec<(Array2<f32>, Array1<f32>)>;

/// The gradient of the loss, and how many of the `examples` are misread.
fn gradient(network: &Network, examples: &[&Example]) -> (Gradient, usize) {
    let mut values = inputs_of(&Vec::from_iter(examples.iter().map(|example| &example.patch)));
    let mut passes = Vec::new();
    for (index, layer) in network.layers.iter().enumerate() {
        let unfolded = layer.unfold(&values);
        let outputs = layer.apply(unfolded.view(), index + 1 == network.layers.len());
        passes.push((unfolded, std::mem::replace(&mut values, outputs)));
    }
    let mut misread = 0;
    for (outputs, Example { number, .. }) in values.chunks_mut(CHOICES[2].end).zip(examples) {
        let guess = Guess::new(outputs);
        misread += usize::from((guess.presence() > 0.5).then(|| guess.likeliest()) != *number);
        let wanted = [
            Some(usize::from(number.is_some())),
            number.map(|number| number / 10),
            number.map(|number| number % 10),
        ];
        for (choice, wanted) in CHOICES.into_iter().zip(wanted) {
            let share = |at: usize, wanted| {
                SMOOTHING / choice.len() as f32
                    + if at == choice.start + wanted { 1.0 - SMOOTHING } else { 0.0 }
            };
            choice
                .clone()
                .for_each(|at| outputs[at] = wanted.map_or(0.0, |wanted| guess.0[at] - share(at, wanted)));
        }
    }
    let mut gradient = Vec::new();
    for (index, (layer, (unfolded, inputs))) in network.layers.iter().zip(passes).enumerate().rev() {
        let errors =
            Array2::from_shape_vec((unfolded.nrows(), layer.bias.len()), std::mem::take(&mut values))
                .expect("one for each output");
        gradient.push((unfolded.t().dot(&errors), errors.sum_axis(Axis(0))));
        if index > 0 {
            values = folded(layer, &errors.dot(&layer.weights.t()), &inputs);
        }
    }
    gradient.reverse();
    (gradient, misread)
}

/// The errors of a layer's `inputs`, from those of its unfolded rows.
fn folded(layer: &Layer, unfolded: &Array2<f32>, inputs: &[f32]) -> Vec<f32> {
    let (channels, mut errors, unfolded) =
        (layer.input[2], vec![0.0; inputs.len()], unfolded.as_standard_layout());
    let rows = unfolded.as_slice().expect("it is dense").chunks(layer.taps.len() * channels);
    for (errors, rows) in errors.chunks_mut(layer.input.iter().product()).zip(rows) {
        for (from, tap) in
            rows.chunks(channels).zip(&layer.taps).filter_map(|(from, tap)| Some((from, (*tap)?)))
        {
            errors[tap * channels..].iter_mut().zip(from).for_each(|(error, part)| *error += part);
        }
    }
    errors.iter_mut().zip(inputs).for_each(|(error, &input)| *error = if input > 0.0 { *error } else { 0.0 });
    errors
}

pub fn train(design: Design, examples: &[Example], epochs: usize) -> Network {
    let (mut network, dice) = (Network::new(design), &mut Dice::new(1));
    for Layer { weights, .. } in &mut network.layers {
        let limit = (6.0 / weights.nrows() as f32).sqrt();
        weights.map_inplace(|weight| *weight = dice.between(-limit, limit));
    }
    let [mut means, mut squares] = [(); 2].map(|()| Network::new(design));
    let (mut order, steps, mut step) =
        (Vec::from_iter(examples), (epochs * examples.len().div_ceil(BATCH)) as f32, 0.0);
    for epoch in 1..=epochs {
        dice.shuffle(&mut order);
        let mut misread = 0;
        for batch in order.chunks(BATCH) {
            let (first, second) = batch.split_at(batch.len() / 2);
            let halves = std::thread::scope(|scope| {
                let other = scope.spawn(|| gradient(&network, first));
                [gradient(&network, second), other.join().expect("it does not panic")]
            });
            (step, misread) = (step + 1.0, misread + halves[0].1 + halves[1].1);
            let rate = RATE * (step / 500.0f32).min(1.0) * (1.0 - step / steps);
            let update = |value: &mut f32, mean: &mut f32, square: &mut f32, one: &f32, other: &f32| {
                // The small terms keep an unused weight's numbers from becoming subnormal, and slow.
                *mean += 0.1 * (one + other + 1e-12 - *mean);
                *square += 0.005 * ((one + other).powi(2) + 1e-8 - *square);
                *value -= rate * (*mean / square.sqrt() + 0.03 * *value);
            };
            for (index, layer) in network.layers.iter_mut().enumerate() {
                let ([one, other], mean, square) = (
                    [0, 1].map(|half| &halves[half].0[index]),
                    &mut means.layers[index],
                    &mut squares.layers[index],
                );
                Zip::from(&mut layer.weights)
                    .and(&mut mean.weights)
                    .and(&mut square.weights)
                    .and(&one.0)
                    .and(&other.0)
                    .for_each(update);
                Zip::from(&mut layer.bias)
                    .and(&mut mean.bias)
                    .and(&mut square.bias)
                    .and(&one.1)
                    .and(&other.1)
                    .for_each(update);
            }
        }
        println!("epoch {epoch}: {:.2}% misread", 100.0 * misread as f32 / examples.len() as f32);
    }
    network
}
