//! The batches of a run. Each depends only on the seed and its step.

use rand::RngExt;
use relator_algebra::Split;
use relator_algebra::random::{self, Random, below, coin};
use relator_algebra::word::tasks::{Labels, LengthExample, Sampler, Triplet, Variant};
use relator_algebra::{Word, word::Separator};
use relator_models::word::{Batch, Examples, Kind, Laws};
use serde_json::{Value, json};

use super::Settings;
use super::settings::Mixture;
use crate::failure::Result;

/// A law is met after up to this many letters, which take a representation's vector anywhere.
const LEAD_IN: usize = 12;
/// How many examples are looked at before a run, to say how good its labels are.
const JUDGED_LABELS: usize = 512;

/// The three keys of the mixture.
#[derive(Clone, Copy)]
enum Source {
    Paper,
    Plain,
    Hard,
}

impl Mixture {
    fn source(&self, random: &mut Random) -> Source {
        match random.random::<f64>() * (self.paper + self.plain + self.hard) {
            drawn if drawn < self.paper => Source::Paper,
            drawn if drawn < self.paper + self.plain => Source::Plain,
            _ => Source::Hard,
        }
    }

    fn length(&self, random: &mut Random) -> usize {
        if !self.favour_short {
            return self.shortest + below(random, self.longest - self.shortest + 1);
        }
        let ratio = (self.longest + 1) as f64 / self.shortest as f64;
        ((self.shortest as f64 * ratio.powf(random.random())) as usize).min(self.longest)
    }
}

pub struct Data<'a> {
    settings: &'a Settings,
    pub sampler: Sampler,
    separator: Separator,
    /// The relators that laws may use.
    relators: Vec<&'a Word>,
    /// There if some labels that stand for true lengths may be too long.
    pub caveat: Option<String>,
}

impl<'a> Data<'a> {
    /// Refuses a group that has no such words.
    pub fn new(settings: &'a Settings) -> Result<Data<'a>> {
        let (group, lawful) = (&settings.group, settings.model.lawful_generators().unwrap_or(0));
        let relators = group.relators().iter().filter(|relator| relator.rank() <= lawful).collect();
        let (sampler, separator) = (Sampler::new(group)?, Separator::new(group));
        let data = Data { settings, sampler, separator, relators, caveat: None };
        Ok(Data { caveat: data.judge_labels()?, ..data })
    }

    pub fn batch(&self, step: usize) -> Result<Batch> {
        let Settings { seed, batch, model, .. } = self.settings;
        let random = &mut Split::Train.stream(*seed, step as u64);
        let examples = if model.kind == Kind::Length {
            Examples::Lengths((0..*batch).map(|_| self.length_example(random)).collect::<Result<_>>()?)
        } else {
            let triplets: Vec<Triplet> = (0..*batch).map(|_| self.triplet(random)).collect::<Result<_>>()?;
            Examples::Triplets { apart: self.apart(&triplets), triplets }
        };
        Ok(Batch { examples, laws: model.lawful_generators().map(|count| self.laws(random, count, step)) })
    }

    /// `trainer data`: the examples of a step, and then its laws.
    pub fn lines(&self, step: usize) -> Result<Vec<Value>> {
        let Batch { examples, laws } = self.batch(step)?;
        let labelled = |(LengthExample { word, label, exact }, labels): (_, Labels)| json!({ "word": word, "label": label, "exact": exact, "labels": labels });
        let mut lines: Vec<Value> = match examples {
            Examples::Triplets { triplets, .. } => triplets.iter().map(|triplet| json!(triplet)).collect(),
            Examples::Lengths(examples) => examples.into_iter().map(labelled).collect(),
        };
        for (equal, pairs) in laws.into_iter().flat_map(|laws| [(true, laws.equal), (false, laws.different)])
        {
            lines.extend(
                pairs.iter().map(|[left, right]| json!({ "left": left, "right": right, "equal": equal })),
            );
        }
        Ok(lines)
    }

    fn triplet(&self, random: &mut Random) -> Result<Triplet> {
        let (Settings { data, model, .. }, sampler) = (self.settings, &self.sampler);
        let length = data.length(random);
        Ok(match (model.kind == Kind::Attack, data.source(random)) {
            (false, Source::Paper) => sampler.training_triplet(random, length),
            (false, Source::Plain) => sampler.test_triplet(random, Variant::Paper, length),
            (false, Source::Hard) => sampler.test_triplet(random, Variant::Hard, length),
            (true, Source::Paper) => sampler.attack_triplet(random, Variant::Paper, length),
            (true, Source::Plain) => sampler.key_triplet(random, Variant::Paper, length),
            (true, Source::Hard) => sampler.key_triplet(random, Variant::Hard, length),
        }?)
    }

    /// In a small group, words from different triplets are often equal, so each pair needs its proof.
    fn apart(&self, triplets: &[Triplet]) -> Vec<bool> {
        let mut apart = Vec::with_capacity(2 * triplets.len() * triplets.len());
        for (own, Triplet { anchor, trivial, .. }) in triplets.iter().enumerate() {
            let others = triplets.iter().enumerate();
            let differs = |word: &Word| self.separator.different(anchor, word);
            apart.extend(
                others
                    .clone()
                    .map(|(at, other)| at != own && !(*trivial && other.trivial) && differs(&other.positive)),
            );
            apart.extend(others.map(|(at, other)| at == own || differs(&other.negative)));
        }
        apart
    }

    fn length_example(&self, random: &mut Random) -> Result<(LengthExample, Labels)> {
        let (data, sampler) = (&self.settings.data, &self.sampler);
        let length = data.length(random);
        // A reducer may skip a length, as it does every odd one in some groups.
        let near = length.saturating_sub(1).max(data.shortest)..=(length + 1).min(data.longest);
        Ok(match data.source(random) {
            Source::Paper => (sampler.length_example(random, Labels::Paper, near)?, Labels::Paper),
            Source::Hard => (sampler.length_example(random, Labels::True, near)?, Labels::True),
            Source::Plain if random.random::<f64>() < data.powers => {
                (sampler.labelled(powers(random, self.settings.model.generators, length)), Labels::True)
            }
            Source::Plain => (sampler.labelled(sampler.unreduced(random, length)), Labels::True),
        })
    }

    fn laws(&self, random: &mut Random, generators: usize, step: usize) -> Laws {
        let Settings { laws, steps, .. } = self.settings;
        let with_and_without = |random: &mut Random, word: &Word| {
            let length = below(random, LEAD_IN + 1);
            let lead_in = random::reduced_word(random, generators, length);
            [lead_in.times(word), lead_in]
        };
        let (mut equal, mut different, none) = (Vec::new(), Vec::new(), Word::default());
        let repels = (step as f64) < laws.repulsion_share * *steps as f64;
        for _ in 0..laws.pairs {
            let relator = self.relators.get(below(random, self.relators.len().max(1)));
            equal.push(with_and_without(random, relator.map_or(&none, |relator| relator)));
            let word = near_law(random, generators);
            if repels && self.separator.different(&word, &[]) {
                different.push(with_and_without(random, &word));
            }
        }
        Laws { equal, different, repulsion: laws.repulsion }
    }

    /// Where the words come from, for the card.
    pub fn sources(&self) -> Vec<String> {
        let Settings { data, model, .. } = self.settings;
        let names = match model.kind {
            Kind::Embedding => ["tangled triplets", "reduced and scrambled triplets", "hard triplets"],
            Kind::Attack => ["the paper's attack triplets", "ciphertexts", "hard ciphertexts"],
            Kind::Length => {
                ["the paper's labels, which are only upper bounds", "uniform words", "respelled words"]
            }
        };
        let used =
            [data.paper, data.plain, data.hard].into_iter().zip(names).filter(|(share, _)| *share > 0.0);
        let mut sources: Vec<String> = used.map(|(_, name)| name.into()).collect();
        sources
            .extend(model.lawful_generators().map(|_| "relators, and short words proved not to be 1".into()));
        let has_powers = model.kind == Kind::Length && data.plain * data.powers > 0.0;
        sources.extend(has_powers.then(|| "products of powers".into()));
        sources.extend(self.caveat.clone());
        sources
    }

    /// Says so if the first true labels of the run are not all proved.
    fn judge_labels(&self) -> Result<Option<String>> {
        let (mut labels, mut bounds) = (0, 0);
        for step in 0..JUDGED_LABELS.div_ceil(self.settings.batch) {
            let Examples::Lengths(examples) = self.batch(step)?.examples else { break };
            for (example, _) in examples.iter().filter(|(_, labels)| *labels == Labels::True) {
                (labels, bounds) = (labels + 1, bounds + usize::from(!example.exact));
            }
        }
        Ok((bounds > 0)
            .then(|| format!("{bounds} of the first {labels} labels for true length are only upper bounds")))
    }
}

/// A product of powers of generators, as people type them, with `length` letters.
fn powers(random: &mut Random, generators: usize, length: usize) -> Word {
    let (mut letters, largest) = (Vec::new(), 2 << below(random, 9));
    while letters.len() < length {
        let (letter, exponent) = (random::letter(random, generators), 1 + below(random, largest));
        letters.resize(length.min(letters.len() + exponent), letter);
    }
    letters.into()
}

/// A power or a commutator of powers: what a representation that is too simple takes for 1.
fn near_law(random: &mut Random, generators: usize) -> Word {
    let is_power = coin(random);
    let mut power = |letters: usize, exponents: usize| {
        let length = 1 + below(random, letters);
        let base = random::reduced_word(random, generators, length);
        Word::product(base.repeat(1 + below(random, exponents)))
    };
    if is_power { power(2, 7) } else { power(1, 2).commutator(&power(1, 2)) }
}
