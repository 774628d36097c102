//! The runs behind Table 2: the baselines, and a network for each use of the multi-label.

use std::path::Path;

use relator_algebra::wu::{Baseline, Leaves, Rank, TreeSampler};
use relator_models::Model;
use relator_models::wu::{Decoding, Strategy, shipped_name};
use serde::Serialize;

use super::{PREFIX_LENGTH, Reproduction, figures, spent};
use crate::failure::{Failure, Result};
use crate::wu::scoring::{Protocol, Row};
use crate::wu::{model::load, task};
use crate::{eval::test_rows, files, training, training::Launch};

/// The networks that are compared, and the settings that make each.
pub const NETWORKS: [(&str, &[&str]); 6] = [
    ("ignore", &["model.method=ignore"]),
    ("mask", &["model.method=mask"]),
    ("prompt", &[]),
    ("ensemble", &["model.method=ensemble"]),
    ("negative", &["model.method=ignore", "pretraining.paper=0", "pretraining.boundaries=1"]),
    // At a weight of 1 the network no longer samples any cycle.
    ("distilled", &["distillation.weight=0.1"]),
];

/// One method at one n.
#[derive(Clone, Serialize)]
pub struct Entry {
    pub n: Rank,
    pub name: String,
    /// By sampling, or the baseline's own way.
    pub row: Row,
    pub beam: Option<Row>,
    /// The tokens and the seconds that training really took.
    pub budget: Option<(u64, f64)>,
}

impl Reproduction<'_> {
    /// The rows for `n`, of which random search is the first.
    pub fn table_2(&self, n: Rank) -> Result<Vec<Entry>> {
        let baselines = [Baseline::Random, Baseline::Evolutionary, Baseline::Greedy].into_iter();
        let baselines =
            baselines.map(|baseline| self.baseline(n, baseline.name(), baseline, Leaves::Bracket));
        let networks = NETWORKS.into_iter().map(|(name, changes)| self.network(n, name, changes));
        baselines.chain(networks).chain([shipped_entry(n)]).collect()
    }

    /// Random search under each sampler, given its row for the `bracket` sampler.
    pub fn random_search(&self, bracket: &Entry) -> Result<[Entry; 3]> {
        let with = |name, leaves| self.baseline(bracket.n, name, Baseline::Random, leaves);
        let bracket = Entry { name: "bracket".into(), ..bracket.clone() };
        Ok([with("naive", Leaves::Naive)?, bracket, with("innermost", Leaves::Innermost)?])
    }

    fn baseline(&self, n: Rank, name: &str, baseline: Baseline, leaves: Leaves) -> Result<Entry> {
        let (prefixes, seed) = (self.scale.baseline_prefixes(), self.args.seed);
        let protocol = Protocol { n, prefixes, samples: 5, seed, seen: None };
        let row =
            protocol.baseline(baseline, &TreeSampler { leaves, ..TreeSampler::default() }, PREFIX_LENGTH)?;
        Ok(Entry { n, name: name.into(), row, beam: None, budget: None })
    }

    /// Refuses a `--set` that one of the networks for `n` cannot take.
    pub fn check_networks(&self, n: Rank) -> Result<()> {
        // `distilled` is the `prompt` network again, with a teacher.
        let own = NETWORKS.iter().filter(|(name, _)| *name != "distilled");
        own.map(|(_, changes)| Vec::from_iter(changes.iter().map(|&change| change.into())))
            .try_for_each(|changes| self.settings(n, &changes).map(drop))
    }

    fn network(&self, n: Rank, name: &str, changes: &[&str]) -> Result<Entry> {
        note!("n = {n}: {name}");
        let mut changes: Vec<String> = changes.iter().map(|&change| change.into()).collect();
        let mut init = None;
        if name == "distilled" {
            // The prompt network is fine-tuned, for a quarter of its training, away from the negative one.
            let full = self.settings(n, &[])?;
            let teacher = self.run_dir(n, "negative").to_string_lossy().into_owned();
            // The teacher moves with the folder, and is the same network under any spelling of `--out`.
            training::amend_setting(&self.run_dir(n, name), "/distillation/teacher", teacher.clone().into())?;
            changes.extend([
                format!("distillation.teacher={}", toml::Value::from(teacher)),
                format!("pretraining.tokens={}", full.pretraining.tokens.div_ceil(4)),
                format!("optimizer.rate={:e}", full.optimizer.rate * full.self_training.rate_share),
            ]);
            init = Some(files::open_model(&self.run_dir(n, "prompt"))?);
        }
        let (settings, dir, preset) = (self.settings(n, &changes)?, self.run_dir(n, name), self.preset(n));
        let launch = Launch { init, ..Launch::whole(&preset, &dir, &self.device) };
        task::train(&settings, launch, &figures::further_cases(n, name))?;

        let model = files::open_model(&dir)?;
        let decoding = Decoding { strategy: Strategy::BEAM, ..self.device.decoding(0) };
        let generator = load(&model, &dir, &self.device)?;
        let beam = Protocol::of(&settings).test(generator.as_ref(), decoding, &[PREFIX_LENGTH])?.pop();
        Ok(Entry { beam, ..entry_from_card(n, name, &model, &dir)? })
    }
}

fn entry_from_card(n: Rank, name: &str, model: &Model, path: &Path) -> Result<Entry> {
    let row = test_rows::<Row>(&model.card.scores).into_iter().find(|row| row.prefix_length == PREFIX_LENGTH);
    let row =
        row.ok_or_else(|| Failure::Input(format!("{} has no test scores on its card", path.display())))?;
    Ok(Entry { n, name: name.into(), row, beam: None, budget: Some(spent(model)) })
}

fn shipped_entry(n: Rank) -> Result<Entry> {
    let name = shipped_name(n, false);
    let model = files::shipped_model(&name).expect("a model is shipped for each n of the paper");
    entry_from_card(n, "shipped", &model, name.as_ref())
}
