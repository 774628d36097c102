//! Laws of the networks for the word problem that hold for any weights.

use burn::backend::Autodiff;
use burn::tensor::{Tensor, backend::AutodiffBackend};
use burn_flex::{Flex, FlexDevice};
use pollster::block_on;
use relator_algebra::word::tasks::{Labels, LengthExample, Triplet};
use relator_algebra::{Word, random};
use relator_models::parameters::{self, Select};
use relator_models::word::{
    Architecture, Batch, Config, Contrast, EstimateError, Estimator, Examples, GraphConfig, Kind, Laws,
    Letters, MAX_LETTERS, Network, ProductConfig, Recurrence, TripletLoss,
};

const GENERATORS: usize = 3;
const CONTRAST: Contrast =
    Contrast { loss: TripletLoss::InfoNce, temperature: 0.5, margin: 0.5, gravity: 0.0 };

/// Our architecture with all its parts.
fn product(kind: Kind) -> Config {
    Config {
        kind,
        generators: GENERATORS,
        architecture: Architecture::Product,
        freely_reduced: false,
        product: ProductConfig {
            rotations: 3,
            rotation_size: 4,
            rotated_generators: 2,
            planes: 6,
            window_layers: 3,
            window_width: 8,
            reach: 3,
            level_layers: 3,
            level_width: 8,
        },
        graph: GraphConfig {
            letters: Letters::Sinusoidal,
            recurrence: Recurrence::Chunk,
            chunk: 5,
            width: 16,
            layers: 2,
            jumping_knowledge: false,
            global_token: false,
            outputs: 6,
            max_length: 30,
            dropout: 0.0,
        },
    }
}

/// Ours with and without levels, and the paper's for its Artin group and for BS(1,2).
fn configs(kind: Kind) -> [Config; 4] {
    let mut without_levels = product(kind);
    without_levels.product.level_layers = 0;
    let sinusoidal = Config { architecture: Architecture::Graph, ..product(kind) };
    let (letters, recurrence) = (Letters::Learned, Recurrence::Nodes);
    let graph =
        GraphConfig { letters, recurrence, jumping_knowledge: true, global_token: true, ..sinusoidal.graph };
    [product(kind), without_levels, Config { graph, ..sinusoidal.clone() }, sinusoidal]
}

/// Fixed, irregular weights.
fn network<B: burn::tensor::backend::Backend>(config: &Config) -> Network<B> {
    let mut random = random::seeded(1, 0);
    parameters::replace(Network::new(config, &Default::default()), |_, shape| {
        let draw = |_| random::below(&mut random, 1001) as f32 / 1000.0 - 0.5;
        Some(Tensor::from_floats(
            (0..shape.num_elements()).map(draw).collect::<Vec<_>>().as_slice(),
            &Default::default(),
        ))
    })
}

fn estimator(config: Config) -> Estimator<Flex> {
    Estimator { network: network(&config), config }
}

fn words(generators: usize, lengths: &[usize]) -> Vec<Word> {
    let mut random = random::seeded(2, 0);
    lengths.iter().map(|&length| random::reduced_word(&mut random, generators, length)).collect()
}

fn mixed_words() -> Vec<Word> {
    [words(GENERATORS, &[7, 0, 40, 1, 2, 13]), words(2, &[9, 3, 5])].concat()
}

#[test]
fn a_word_gets_the_same_answer_alone_and_among_others() {
    let words = mixed_words();
    for estimator in configs(Kind::Embedding).map(estimator) {
        let together = block_on(estimator.embed(&words)).unwrap();
        assert_ne!(together[0], together[2]);
        for (word, vector) in words.chunks(1).zip(together) {
            let alone = block_on(estimator.embed(word)).unwrap().concat();
            assert!(alone.iter().zip(&vector).all(|(a, b)| (a - b).abs() < 1e-4), "{word:?}");
            assert!((vector.iter().map(|x| x * x).sum::<f32>() - 1.0).abs() < 1e-3);
        }
    }
    for estimator in configs(Kind::Length).map(estimator) {
        for labels in [Labels::Paper, Labels::True] {
            let lengths = |words| block_on(estimator.lengths(words, labels)).unwrap();
            assert_eq!(lengths(&words), words.chunks(1).flat_map(lengths).collect::<Vec<_>>());
        }
    }
}

#[test]
fn representations_cancel_inverses_whatever_their_weights() {
    let mut config = product(Kind::Embedding);
    (config.product.window_layers, config.product.rotated_generators) = (0, GENERATORS);
    let (estimator, words) = (estimator(config), words(GENERATORS, &[20, 10_000, 20]));
    let padded = words[1].letters().chain(words[1].inverse_letters()).chain(words[0].letters()).collect();
    assert!(block_on(estimator.similarity(&words[0], &padded)).unwrap() > 0.999);
    assert!(block_on(estimator.similarity(&words[0], &words[2])).unwrap() < 0.9);
}

#[test]
fn free_reduction_is_an_input_only_if_the_card_says_so() {
    let [.., config] = configs(Kind::Embedding);
    let spellings = [Word::from(vec![1, 2]), Word::from(vec![1, 3, -3, -1, 1, 2])];
    for freely_reduced in [false, true] {
        let estimator = estimator(Config { freely_reduced, ..config.clone() });
        let embed = |word| block_on(estimator.embed(std::slice::from_ref(word))).unwrap();
        assert_eq!(embed(&spellings[0]) == embed(&spellings[1]), freely_reduced);
        assert_eq!(estimator.config.exact_inputs().len(), usize::from(freely_reduced));
    }
}

struct Gradient(<Autodiff<Flex> as AutodiffBackend>::Gradients);

impl Select<Autodiff<Flex>, Flex> for Gradient {
    fn select<const D: usize>(&self, parameter: Tensor<Autodiff<Flex>, D>) -> Tensor<Flex, D> {
        parameter.grad(&self.0).unwrap_or_else(|| parameter.inner().zeros_like())
    }
}

#[test]
fn every_parameter_gets_a_gradient() {
    let (words, short) = (mixed_words(), words(2, &[3, 4, 5, 6]));
    let triplet = |words: &[Word]| {
        let [anchor, positive, negative] = [0, 1, 2].map(|at| words[at].clone());
        Triplet { anchor, positive, negative, trivial: false }
    };
    let triplets =
        Examples::Triplets { triplets: words.chunks(3).map(triplet).collect(), apart: vec![true; 18] };
    let labelled =
        |(word, labels): (&Word, _)| (LengthExample { word: word.clone(), label: 3, exact: false }, labels);
    let lengths = words.iter().zip([Labels::Paper, Labels::True].into_iter().cycle()).map(labelled);
    let pairs: &[[Word; 2]] = short.as_chunks().0;
    let laws = Laws { equal: pairs.into(), different: pairs[..1].into(), repulsion: 1.0 };

    for (kind, examples) in [(Kind::Attack, triplets), (Kind::Length, Examples::Lengths(lengths.collect()))] {
        let batch = Batch { examples, laws: Some(laws.clone()) };
        for config in configs(kind) {
            let network = network::<Autodiff<Flex>>(&config);
            let loss = block_on(network.loss(&config, &CONTRAST, &batch)).unwrap();
            for gradient in parameters::list(&network, &Gradient(loss.backward())) {
                let size = gradient.values.abs().sum().into_scalar();
                assert!(size.is_finite() && size > 1e-7, "{}: {size}", gradient.name);
            }
        }
    }
}

#[test]
fn the_losses_are_the_papers() {
    // Two anchors, their positives and their negatives, all on the axes of a plane.
    let rows = [[1.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0]];
    let assert_loss = |contrast: Contrast, trivial, apart: [u8; 8], expected: f32| {
        let embeddings = Tensor::<Flex, 2>::from_floats(rows, &FlexDevice);
        let found = contrast.loss(embeddings, &[trivial; 2], &apart.map(|flag| flag == 1)).into_scalar();
        assert!((found - expected).abs() < 2e-3, "{found}, not {expected}");
    };
    let (big, all, own) = (2f32.exp(), [0, 1, 1, 1, 1, 0, 1, 1], [0, 0, 1, 0, 0, 0, 0, 1]);
    assert_loss(CONTRAST, false, all, (((2.0 * big + 1.0 / big + 1.0) / big).ln() + (3.0 + big).ln()) / 2.0);
    let masked = (((big + 1.0 / big) / big).ln() + (1.0 + big).ln()) / 2.0;
    assert_loss(CONTRAST, false, own, masked);
    // The four identity words have their centroid at (3/4, 1/4).
    assert_loss(Contrast { gravity: 2.0, ..CONTRAST }, true, own, masked + 2.0 * 0.375);
    assert_loss(Contrast { loss: TripletLoss::Margin, ..CONTRAST }, false, all, (2f32.sqrt() + 0.5) / 2.0);
}

#[test]
fn what_a_network_cannot_read_is_refused() {
    let estimator = estimator(product(Kind::Embedding));
    let embed = |letters: Vec<i32>| block_on(estimator.embed(&[letters.into()]));
    assert!(matches!(embed(vec![1, -4]), Err(EstimateError::Letter { found: 4, .. })));
    assert!(matches!(embed(vec![1; MAX_LETTERS + 1]), Err(EstimateError::Length(_))));
    assert!(matches!(block_on(estimator.lengths(&[], Labels::True)), Err(EstimateError::Kind(_))));
    assert!(block_on(estimator.embed(&[])).unwrap().is_empty());
}
