//! Draws screenshots and photographs of puzzles, to train `tilewise-vision` on and to measure it by.

mod camera;
mod canvas;
mod clutter;
mod dice;
mod examples;
mod fonts;
mod measure;
mod numbered;
mod scene;
mod trainer;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::{Parser, Subcommand};
use tilewise_vision::training::{GATE, READER};

use crate::dice::Dice;
use crate::fonts::Font;
use crate::scene::{Kind, Scene};

#[derive(Parser)]
struct Arguments {
    /// A folder of TrueType and OpenType fonts [default: four built-in ones]
    #[arg(long, global = true)]
    fonts: Option<PathBuf>,
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    /// Write the weights of tilewise-vision
    Train {
        #[arg(long, default_value_t = 50_000)]
        scenes: u64,
        #[arg(long, default_value_t = 3)]
        epochs: usize,
    },
    /// Read scenes in the fonts and the styles that are kept aside
    Measure {
        kind: Kind,
        #[arg(long, default_value_t = 500)]
        scenes: u64,
        /// Save those that are not read rightly in this folder
        #[arg(long)]
        faults: Option<PathBuf>,
    },
    /// Write one scene, and print its numbers
    Draw { kind: Kind, seed: u64, file: PathBuf },
}

fn main() -> Result<()> {
    let Arguments { fonts, job } = Arguments::parse();
    let is_aside = !matches!(job, Job::Train { .. } | Job::Draw { kind: Kind::Training, .. });
    let fonts = &fonts.map_or_else(|| Ok(Font::built_in()), |folder| Font::families(&folder, is_aside))?;
    ensure!(!fonts.is_empty(), "the folder has too few fonts");
    match job {
        Job::Train { scenes, epochs } => train(fonts, scenes, epochs)?,
        Job::Measure { kind, scenes, faults } => {
            let measure::Tally { right, flagged, silent, time } =
                measure::measure(kind, fonts, scenes, faults.as_deref())?;
            println!(
                "{right} right, {flagged} flagged, {silent} silently wrong; {:.0?} each",
                time / scenes.max(1) as u32
            );
        }
        Job::Draw { kind, seed, file } => {
            let scene = Scene::new(kind, fonts, seed);
            scene.image.save(&file)?;
            scene.whole.iter().try_for_each(|whole| whole.save(file.with_extension("whole.png")))?;
            println!("{:?}", Vec::from_iter(scene.numbers.chunks(scene.width)));
        }
    }
    Ok(())
}

fn train(fonts: &[Vec<Font>], scenes: u64, epochs: usize) -> Result<()> {
    let half = |first: u64| {
        let of_seed =
            |seed: u64| examples::of(Scene::new(Kind::Training, fonts, seed), &mut Dice::new(!seed));
        Vec::from_iter((first..scenes).step_by(2).flat_map(of_seed))
    };
    let examples = std::thread::scope(|scope| {
        let (other, mut examples) = (scope.spawn(|| half(1)), half(0));
        examples.append(&mut other.join().expect("it does not panic"));
        examples
    });
    println!("{} examples from {} families of fonts", examples.len(), fonts.len());
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tilewise-vision/src/numbers/weights");
    for (name, design) in [("gate.bin", GATE), ("reader.bin", READER)] {
        std::fs::write(folder.join(name), trainer::train(design, &examples, epochs).to_bytes(design))?;
    }
    Ok(())
}
