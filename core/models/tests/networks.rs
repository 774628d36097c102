//! Laws of the generator that hold for any weights.

use burn::backend::Autodiff;
use burn::tensor::Tensor;
use burn_flex::{Flex, FlexDevice};
use pollster::block_on;
use relator_algebra::{Word, wu::Rank};
use relator_models::wu::{
    Batch, Config, Decoding, Example, Generator, Method, Network, Nucleus, Prompt, Strategy,
};
use relator_models::{Architecture, DecodeError, parameters};

const METHODS: [Method; 4] = [Method::Ignore, Method::Mask, Method::Prompt, Method::Ensemble];

fn config(method: Method, architecture: Architecture) -> Config {
    let (n, class_token) = (Rank::new(2).unwrap(), method == Method::Prompt);
    Config {
        n,
        method,
        architecture,
        layers: 2,
        width: 24,
        heads: 3,
        max_length: 24,
        residual_inputs: true,
        class_token,
    }
}

/// Fixed, irregular weights, large enough that predictions differ clearly.
fn generator(config: Config) -> Generator<Flex> {
    let mut phase = 0.0f32;
    let network = parameters::replace(Network::new(&config, &FlexDevice), |_, shape| {
        let values: Vec<f32> = (0..shape.num_elements())
            .map(|index| 0.3 * (phase + (index * index % 977) as f32).sin())
            .collect();
        phase += 1.0;
        Some(Tensor::from_floats(values.as_slice(), &FlexDevice))
    });
    Generator { config, network, device: FlexDevice }
}

fn prompt(letters: &[i32]) -> Prompt {
    Prompt { prefix: letters.into(), nontrivial: false }
}

fn batch(config: &Config, words: &[&[i32]], given: usize) -> Batch {
    let examples = words.iter().map(|&word| Example { given, ..Example::whole(word.into()) });
    Batch::pack(config, &mut examples.peekable(), 100)
}

fn loss(generator: &Generator<Flex>, words: &[&[i32]], given: usize) -> f32 {
    generator
        .network
        .loss(&generator.config, &batch(&generator.config, words, given), &FlexDevice)
        .into_scalar()
}

/// The logarithm of the probability of each token of `word` from `given` on, one prediction at a time.
fn token_scores(generator: &Generator<Flex>, word: &[i32], given: usize, banning: bool) -> Vec<f32> {
    let score = |position: usize| {
        let next = block_on(generator.predict(&prompt(&word[..position]))).unwrap().next;
        let taken = next.iter().find(|next| next.letter == word.get(position).copied()).unwrap();
        let total: f32 = next.iter().map(|next| next.logit.exp()).sum();
        if banning { taken.probability.ln() } else { taken.logit - total.ln() }
    };
    (given..=word.len()).map(score).collect()
}

#[test]
fn training_scores_a_cycle_as_decoding_does() {
    let cycles: [&[i32]; 2] = [&[-1, -2, 1, 2], &[2, 2, 1, -2, -2, -1]];
    for method in METHODS {
        let lstm = (cfg!(feature = "appendix") && method != Method::Mask).then_some(Architecture::Lstm);
        for architecture in [Architecture::Rotary, Architecture::Gpt2].into_iter().chain(lstm) {
            let generator = generator(config(method, architecture));
            for given in [0, 2] {
                let scores: Vec<f32> =
                    cycles.iter().flat_map(|word| token_scores(&generator, word, given, false)).collect();
                let decoded = -scores.iter().sum::<f32>() / scores.len() as f32;
                let packed = loss(&generator, &cycles, given);
                assert!(
                    (packed - decoded).abs() < 1e-4,
                    "{method:?} {architecture:?}: {packed} against {decoded}"
                );
            }
        }
    }
}

#[test]
fn only_ignore_is_blind_to_the_label() {
    let outside_two = [1, 1, 2, -1, -2];
    for method in METHODS {
        let generator = generator(config(method, Architecture::Rotary));
        let as_a_cycle = -token_scores(&generator, &outside_two, 0, false).iter().sum::<f32>() / 6.0;
        assert_eq!(
            (loss(&generator, &[&outside_two], 0) - as_a_cycle).abs() < 1e-4,
            method == Method::Ignore
        );
    }
}

#[test]
fn the_class_token_changes_the_prediction() {
    let generator = generator(config(Method::Prompt, Architecture::Rotary));
    let logit = |nontrivial| {
        block_on(generator.predict(&Prompt { nontrivial, ..prompt(&[1]) })).unwrap().next[0].logit
    };
    assert_ne!(logit(true), logit(false));
}

#[test]
fn samples_do_not_depend_on_how_they_are_batched() {
    let generator = generator(config(Method::Prompt, Architecture::Rotary));
    let prompts = [prompt(&[]), prompt(&[1, 2, 2]), prompt(&[2, 1, -1]), prompt(&[1; 24])];
    let write = |streams| {
        block_on(generator.complete(&prompts, 20, &Decoding { streams, ..Decoding::default() })).unwrap()
    };
    let words = write(1);
    assert_eq!(words, write(7));
    assert_eq!(words, write(80));
    for (index, word) in words.iter().enumerate() {
        assert!(
            word.starts_with(&prompts[index / 20].prefix.reduced())
                && word.len() <= 24
                && *word == word.reduced()
        );
    }
    assert!(words[..20].iter().any(|word| *word != words[0]));
}

#[test]
fn the_cache_gives_the_logits_of_a_fresh_reading() {
    let generator = generator(config(Method::Prompt, Architecture::Rotary));
    let likeliest = Decoding {
        strategy: Strategy::Nucleus(Nucleus { top_p: 1e-6, temperature: 1.0 }),
        ..Decoding::default()
    };
    let prompts = [[1, 2], [2, 2], [-1, 2], [-2, -1]].map(|letters| prompt(&letters));
    let words = block_on(generator.complete(&prompts, 1, &likeliest)).unwrap();
    assert!(words.iter().any(|word| word.len() > 10));
    for word in &words {
        for position in 2..word.len() {
            let next = block_on(generator.predict(&prompt(&word[..position]))).unwrap().next;
            let best = next.iter().max_by(|a, b| a.probability.total_cmp(&b.probability)).unwrap();
            assert_eq!(best.letter, Some(word[position]));
        }
    }
}

/// Beams share and copy slots of the cache, so a wrong copy would show as a wrong order.
#[test]
fn beams_are_distinct_and_come_best_first() {
    let generator = generator(Config { max_length: 60, ..config(Method::Prompt, Architecture::Rotary) });
    let search = |repetition_penalty, streams| {
        let decoding =
            Decoding { strategy: Strategy::Beam { repetition_penalty }, streams, ..Decoding::default() };
        block_on(generator.complete(&[prompt(&[1, 2]), prompt(&[-2, 1])], 6, &decoding)).unwrap()
    };
    for penalty in [1.0, 1.2] {
        let words = search(penalty, 64);
        assert_eq!(words, search(penalty, 1));
        let score = |word: &Word| {
            let mut scores = token_scores(&generator, word, 2, true);
            (2..word.len())
                .filter(|&at| word[..at].contains(&word[at]))
                .for_each(|at| scores[at - 2] *= penalty);
            let ending = if word.len() == 60 { scores[scores.len() - 1] } else { 0.0 };
            (scores.iter().sum::<f32>() - ending) / scores.len() as f32
        };
        for pair in words.chunks(6).flat_map(|beams| beams.windows(2)) {
            assert!(pair[0] != pair[1] && score(&pair[0]) >= score(&pair[1]) - 1e-4, "{pair:?}");
        }
    }
}

#[test]
fn a_prefix_that_cannot_be_read_is_refused() {
    let generator = generator(config(Method::Prompt, Architecture::Gpt2));
    assert!(matches!(
        block_on(generator.predict(&prompt(&[3]))),
        Err(DecodeError::Letter { found: 3, n: 2 })
    ));
    assert!(matches!(
        block_on(generator.predict(&prompt(&[1; 25]))),
        Err(DecodeError::Length { found: 25, .. })
    ));
}

#[test]
fn distillation_adds_the_unlikelihood_of_the_teachers_predictions() {
    // The two prompts differ in length, so the rows must be matched up.
    let student = generator(config(Method::Prompt, Architecture::Rotary));
    let teacher = generator(config(Method::Ignore, Architecture::Gpt2));
    let word = [-1, -2, 1, 2];
    let softmax = |generator: &Generator<Flex>, position: usize| {
        let next = block_on(generator.predict(&prompt(&word[..position]))).unwrap().next;
        let total: f32 = next.iter().map(|next| next.logit.exp()).sum();
        next.into_iter().map(move |next| next.logit.exp() / total)
    };
    let terms = (0..5).flat_map(|at| softmax(&student, at).zip(softmax(&teacher, at)));
    let unlikelihood = terms.map(|(p, q)| -q * (1.0 - p).ln()).sum::<f32>() / 5.0;

    let weights = block_on(parameters::save(&student.network)).unwrap();
    let network = Network::<Autodiff<Flex>>::new(&student.config, &FlexDevice);
    let network = parameters::load(network, &weights, &FlexDevice).unwrap();
    let found = network.loss_against(&student.config, &batch(&student.config, &[&word], 0), &teacher, 0.5);
    assert!((found.into_scalar() - loss(&student, &[&word], 0) - 0.5 * unlikelihood).abs() < 2e-3);
}

#[test]
fn the_parts_of_a_batch_have_its_loss() {
    let words: [&[i32]; 5] =
        [&[-1, -2, 1, 2], &[2, 2, 1, -2, -2, -1], &[1, 2], &[2, 1, -2], &[1, 1, 2, 2, 1, 2, 1, 1]];
    for method in METHODS {
        let Generator { config, network, .. } = generator(config(method, Architecture::Gpt2));
        let sum =
            |batch: &Batch| network.loss(&config, batch, &FlexDevice).into_scalar() * batch.tokens() as f32;
        let whole = batch(&config, &words, 1);
        for (rows, count) in [(100, 1), (40, 3), (1, 5)] {
            let parts = whole.split(&config, rows);
            assert_eq!(parts.len(), count);
            assert!((parts.iter().map(sum).sum::<f32>() / sum(&whole) - 1.0).abs() < 1e-5);
        }
    }
}
