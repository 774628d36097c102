//! Each fused operation, values and gradients, against the same thing in plain tensor operations.

mod fused_layers;

use burn::backend::{Autodiff, Cuda, Flex, Wgpu};
use burn::tensor::activation::{gelu, log_softmax, relu, softmax};
use burn::tensor::{DType, Tensor, TensorData, Tolerance, backend::Backend};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use relator_kernels::{
    Activation, AdamW, Kernels, Layers, Norm, OneHot, ROTARY_BASE, Rows, Spans, rotations, walk,
};

type Plain = Autodiff<Flex>;

const LENGTHS: [usize; 5] = [1, 70, 5, 1, 300];
const ROWS: usize = 377;
/// Heads and their size: the usual one, the paper's 10, and the smallest.
const HEADS: [(usize, usize); 3] = [(2, 32), (3, 10), (1, 2)];

fn noise(seed: u64, shape: [usize; 2]) -> TensorData {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    TensorData::new((0..shape[0] * shape[1]).map(|_| random.random_range(-2.0..2.0f32)).collect(), shape)
}

fn on<B: Backend>(data: &TensorData) -> Rows<B> {
    Tensor::from_data(data.clone(), &Default::default())
}

/// The difference has at most this `share` of the length of `expected`.
fn assert_near(found: &TensorData, expected: &TensorData, share: f32) {
    assert_eq!(found.shape, expected.shape);
    let pairs = found.iter::<f32>().zip(expected.iter::<f32>());
    let (errors, squares) =
        pairs.fold((0.0, 0.0), |sums, (a, b)| (sums.0 + (a - b) * (a - b), sums.1 + b * b));
    assert!(errors <= share * share * squares, "the relative error is {}", (errors / squares).sqrt());
}

fn assert_close<B: Backend>(found: Rows<B>, expected: &TensorData) {
    match found.into_data() {
        found if found.dtype == DType::F32 => {
            found.assert_approx_eq::<f32>(expected, Tolerance::rel_abs(1e-3, 5e-4))
        }
        half => assert_near(&half, expected, 2e-2),
    }
}

fn plain_normalize(x: Rows<Plain>) -> Rows<Plain> {
    x.clone() / (x.square().mean_dim(1) + Norm::RootMeanSquare.epsilon()).sqrt()
}

fn plain_standardize(x: Rows<Plain>) -> Rows<Plain> {
    let (variance, mean) = x.clone().var_mean_bias(1);
    (x - mean) / (variance + Norm::Standard.epsilon()).sqrt()
}

fn plain_rotate(qkv: Rows<Plain>, heads: usize, size: usize) -> Rows<Plain> {
    let angle = |position: usize, pair: usize| {
        let turned = pair < heads * size;
        let speed = f64::from(ROTARY_BASE).powf(-2.0 * (pair % (size / 2)) as f64 / size as f64);
        if turned { (position as f64 * speed) as f32 } else { 0.0 }
    };
    let pairs = 3 * heads * size / 2;
    let positions = LENGTHS.iter().flat_map(|&length| 0..length);
    let angles = positions.flat_map(|position| (0..pairs).map(move |pair| angle(position, pair)));
    let angles = on::<Plain>(&TensorData::new(angles.collect(), [ROWS * pairs, 1]));
    let qkv = qkv.reshape([ROWS * pairs, 2]);
    let (a, b, sin, cos) =
        (qkv.clone().narrow(1, 0, 1), qkv.narrow(1, 1, 1), angles.clone().sin(), angles.cos());
    let turned = vec![a.clone() * cos.clone() - b.clone() * sin.clone(), a * sin + b * cos];
    Tensor::cat(turned, 1).reshape([ROWS, 2 * pairs])
}

fn plain_attend(qkv: Rows<Plain>, heads: usize, size: usize) -> Rows<Plain> {
    let sequence: Vec<usize> = (0..).zip(LENGTHS).flat_map(|(index, length)| vec![index; length]).collect();
    let hidden = |cell: usize| cell % ROWS > cell / ROWS || sequence[cell % ROWS] != sequence[cell / ROWS];
    let mask = (0..ROWS * ROWS).map(|cell| if hidden(cell) { -1e9f32 } else { 0.0 });
    let mask = on::<Plain>(&TensorData::new(mask.collect(), [ROWS, ROWS]));
    let head = |head: usize| {
        let [query, key, value] =
            [0, 1, 2].map(|part| qkv.clone().narrow(1, (part * heads + head) * size, size));
        softmax(query.matmul(key.transpose()) / (size as f32).sqrt() + mask.clone(), 1).matmul(value)
    };
    Tensor::cat((0..heads).map(head).collect(), 1)
}

/// An operation's output, and its gradient at the input for a random gradient at the output.
struct Case {
    input: TensorData,
    output: TensorData,
    output_grad: TensorData,
    input_grad: TensorData,
}

impl Case {
    fn new(width: usize, operation: impl Fn(Rows<Plain>) -> Rows<Plain>) -> Case {
        let input = noise(1, [ROWS, width]);
        let x = on::<Plain>(&input).require_grad();
        let output = operation(x.clone());
        let output_grad = noise(2, output.dims());
        let grads = (output.clone() * on(&output_grad)).sum().backward();
        Case {
            input,
            output: output.into_data(),
            output_grad,
            input_grad: x.grad(&grads).unwrap().into_data(),
        }
    }

    fn expect<B: Kernels>(
        &self,
        precision: DType,
        both_ways: impl Fn(Rows<B>, Rows<B>) -> (Rows<B>, Rows<B>),
    ) {
        // CUDA pads each row of a matrix, which a part of a wider one imitates.
        let padded = |x: Rows<B>| Tensor::cat(vec![x.clone(), x.clone()], 1).narrow(1, 0, x.dims()[1]);
        for layout in [|x| x, padded] {
            let [input, grad] = [&self.input, &self.output_grad].map(|data| layout(on(data).cast(precision)));
            let (output, input_grad) = both_ways(input, grad);
            assert_close(output, &self.output);
            assert_close(input_grad, &self.input_grad);
        }
    }
}

/// Every kernel, with the rows in `precision`.
fn fused_matches_plain<B: Kernels>(precision: DType, shapes: &[(usize, usize)]) {
    let spans = Spans::<B>::packed(&LENGTHS, &Default::default());
    for &(heads, size) in shapes {
        let width = heads * size;
        let norms =
            [(Norm::RootMeanSquare, plain_normalize as fn(_) -> _), (Norm::Standard, plain_standardize)];
        // The variance of two numbers can be as small as the rounding.
        for (norm, plain) in norms.into_iter().filter(|(norm, _)| width > 2 || *norm != Norm::Standard) {
            Case::new(width, plain).expect(precision, |x: Rows<B>, grad| {
                (B::norm_forward(x.clone(), norm), B::norm_backward(x, grad, norm))
            });
        }
        for (kind, plain) in
            [(Activation::SquareRelu, (|x| relu(x).square()) as fn(_) -> _), (Activation::Gelu, gelu)]
        {
            Case::new(width, plain).expect(precision, |x: Rows<B>, grad| {
                (B::activate_forward(x.clone(), kind), B::activate_backward(x, grad, kind))
            });
        }
        Case::new(3 * width, |qkv| plain_rotate(qkv, heads, size)).expect(precision, |qkv, grad| {
            (B::turn(qkv, &spans, heads, 1.0), B::turn(grad, &spans, heads, -1.0))
        });
        let attention = Case::new(3 * width, |qkv| plain_attend(qkv, heads, size));
        attention.expect(precision, |qkv: Rows<B>, grad| {
            let attended = B::attend_forward(qkv.clone(), &spans, heads);
            (attended.output.clone(), B::attend_backward(qkv, &spans, attended, grad))
        });
        if precision == DType::F32 {
            cache_matches_plain::<B>(&attention, heads, width);
        }
    }
    // A GPU cuts a multiple of 256 rows into chunks.
    for (rows, width, outputs) in [(1024, 40, 12), (768, 40, 12), (ROWS, 6, 7)] {
        weights_match_plain::<B>(precision, [rows, width, outputs]);
    }
    adamw_matches_plain::<B>();
    // So many rows need a grid with a second axis.
    let tall = noise(5, [600_000, 2]);
    let expected = plain_normalize(on(&tall)).into_data();
    assert_near(&B::normalize(on::<B>(&tall).cast(precision)).into_data(), &expected, 2e-2);
}

/// The operations that have parameters, and the loss, as one small network.
fn weights_match_plain<B: Kernels>(precision: DType, [rows, width, outputs]: [usize; 3]) {
    const FEATURES: usize = 19;
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let indices: Vec<i32> = (0..3 * rows).map(|_| random.random_range(0..FEATURES as i32)).collect();
    let targets: Vec<i32> = (0..rows).map(|_| random.random_range(-1..outputs as i32)).collect();
    let shapes = [[FEATURES, width], [1, width], [1, width], [width, outputs], [1, outputs]];
    let values: Vec<_> =
        (10..).zip(shapes).map(|(seed, shape)| (on::<Flex>(&noise(seed, shape)) * 0.3).into_data()).collect();
    let counts = |indices: &[i32], per_row: usize, columns: usize| {
        let count = |cell: usize| {
            indices[cell / columns * per_row..][..per_row]
                .iter()
                .filter(|&&index| index == (cell % columns) as i32)
                .count()
        };
        on::<Plain>(&TensorData::new(
            (0..rows * columns).map(|cell| count(cell) as f32).collect(),
            [rows, columns],
        ))
    };

    let plain: Vec<_> = values.iter().map(|data| on::<Plain>(data).require_grad()).collect();
    let [table, gain, bias, weight, offset] = plain.clone().try_into().unwrap();
    let logits = (counts(&indices, 3, FEATURES).matmul(table) * gain + bias).matmul(weight) + offset;
    let expected = (log_softmax(logits, 1) * counts(&targets, 1, outputs)).sum() * -0.25;
    let expected_grads = expected.backward();

    let device = Default::default();
    let fused: Vec<_> = values.iter().map(|data| on::<Autodiff<B>>(data).require_grad()).collect();
    let [table, gain, bias, weight, offset] = fused.clone().try_into().unwrap();
    let x = Layers::look_up(&OneHot::new(&indices, 3, FEATURES, &device).in_precision(precision), table);
    let x = Layers::multiply(Layers::affine(x, Some(gain.flatten(0, 1)), bias.flatten(0, 1)), weight);
    let logits = Layers::affine(x, None, offset.flatten(0, 1));
    assert_eq!(logits.dtype(), precision);
    let found =
        Layers::cross_entropy(logits, Tensor::from_data(TensorData::new(targets, [rows]), &device)) * 0.25;
    let grads = found.backward();

    let pairs = fused.iter().zip(plain).map(|(fused, plain)| {
        (fused.grad(&grads).unwrap().into_data(), plain.grad(&expected_grads).unwrap().into_data())
    });
    for (found, expected) in pairs.chain([(found.into_data(), expected.into_data())]) {
        assert_eq!(found.dtype, DType::F32);
        assert_near(&found, &expected, if precision == DType::F32 && B::ON_HOST { 1e-4 } else { 2e-2 });
    }
}

fn adamw_matches_plain<B: Kernels>() {
    let step = AdamW { betas: [0.9, 0.99], corrections: [2.0, 3.0], rate: 0.1, kept: 0.8 };
    let [value, momentum, root, gradient] = [1, 2, 3, 4].map(|seed| on::<Flex>(&noise(seed, [1, 70_001])));
    let square = root.square();
    let column = |rows: &Rows<Flex>| on::<B>(&rows.to_data()).flatten(0, 1);
    let shrink = Tensor::from_floats([4.0], &Default::default());
    let found = B::adamw([&value, &momentum, &square].map(column), column(&gradient), shrink, step);
    let momentum = momentum * 0.9 + gradient.clone() / 4.0 * 0.1;
    let square = square * 0.99 + (gradient / 4.0).square() * 0.01;
    let value = value * 0.8 - momentum.clone() * 2.0 / ((square.clone() * 3.0).sqrt() + AdamW::EPSILON) * 0.1;
    for (found, expected) in found.into_iter().zip([value, momentum, square]) {
        assert_close(found.unsqueeze(), &expected.into_data());
    }
}

/// Feeds the second sequence in pieces, and moves it to another slot half way.
fn cache_matches_plain<B: Kernels>(attention: &Case, heads: usize, width: usize) {
    let piece =
        |data, start: usize, end: usize| on::<Flex>(data).narrow(0, 1 + start, end - start).into_data();
    let mut cache = on::<B>(&noise(3, [3 * 80, 2 * width]));
    for (slot, start, end) in [(2, 0, 9), (2, 9, 10), (2, 10, 35), (1, 35, 36), (1, 36, 70)] {
        if start == 35 {
            cache = B::copy_rows(cache, &[[160, 80, 35]]);
        }
        let places: Vec<_> = (start..end).map(|position| (slot, position)).collect();
        let spans = Spans::cached(&places, 80, &Default::default());
        let output;
        (output, cache) = B::attend_cached(on(&piece(&attention.input, start, end)), cache, &spans, heads);
        assert_close(output, &piece(&attention.output, start, end));
    }
}

#[test]
fn on_the_cpu() {
    fused_matches_plain::<Flex>(DType::F32, &HEADS);
}

#[test]
fn through_automatic_differentiation() {
    let spans = Spans::packed(&LENGTHS, &Default::default());
    assert_same(
        48,
        |x| relu(plain_attend(plain_rotate(plain_normalize(x), 2, 8), 2, 8)).square(),
        |x| Plain::square_relu(Plain::attend(Plain::rotate(Plain::normalize(x), &spans, 2), &spans, 2)),
    );
}

/// `[rows, size × size × blocks]` as `[rows × blocks, size, size]`.
fn stacked(table: Rows<Plain>, size: usize) -> Tensor<Plain, 3> {
    let [rows, columns] = table.dims();
    table.reshape([rows, size * size, columns / size / size]).swap_dims(1, 2).reshape([
        -1,
        size as i32,
        size as i32,
    ])
}

fn identities(count: usize, size: usize) -> Tensor<Plain, 3> {
    Rows::<Plain>::eye(size, &Default::default()).unsqueeze::<3>().repeat_dim(0, count)
}

fn assert_same(
    columns: usize,
    plain: impl Fn(Rows<Plain>) -> Rows<Plain>,
    fused: impl Fn(Rows<Plain>) -> Rows<Plain>,
) {
    let fused = Case::new(columns, fused);
    Case::new(columns, plain).expect::<Flex>(DType::F32, |_, _| (on(&fused.output), on(&fused.input_grad)));
}

#[test]
fn a_walk_is_a_product_of_matrices() {
    let words = vec![vec![3, 376, 3, 0, 8], vec![], vec![8], vec![0, 0, 3]];
    for (blocks, size) in [(1, 2), (8, 3), (11, 4)] {
        let end = |table: &Rows<Plain>, word: &[u32]| {
            let matrices =
                word.iter().map(|&symbol| stacked(table.clone().narrow(0, symbol as usize, 1), size));
            let product = matrices.fold(identities(blocks, size), |product, matrix| matrix.matmul(product));
            product.narrow(2, size - 1, 1).swap_dims(0, 1).reshape([1, size * blocks])
        };
        assert_same(
            size * size * blocks,
            |table| Tensor::cat(words.iter().map(|word| end(&table, word)).collect(), 0),
            |table| pollster::block_on(walk(table, size, words.clone())).unwrap(),
        );
    }
}

#[test]
fn rotations_are_exponentials() {
    let (blocks, size) = (3, 4);
    let plain = |table: Rows<Plain>| {
        let logarithms = stacked(table * 0.3, size);
        let x = logarithms.clone() - logarithms.swap_dims(1, 2);
        let (x, one) = (Tensor::cat(vec![x.clone(), -x], 0), identities(2 * ROWS * blocks, size));
        let series =
            (1..20).rev().fold(one.clone(), |rest, term| one.clone() + x.clone().matmul(rest) / term);
        series.reshape([2 * ROWS, blocks, size * size]).swap_dims(1, 2).flatten(1, 2)
    };
    assert_same(size * size * blocks, plain, |table| {
        pollster::block_on(rotations(table * 0.3, size)).unwrap()
    });
}

#[test]
fn on_wgpu() {
    let adapter = pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
    if adapter.is_err() && std::env::var_os("CI").is_none() {
        return eprintln!("skipped: no wgpu adapter (Mesa's software Vulkan will do)");
    }
    fused_matches_plain::<Wgpu>(DType::F32, &HEADS);
    // WGSL has no bf16, but the kernels treat all short formats alike.
    if <Wgpu>::supports_dtype(&Default::default(), DType::F16) {
        fused_matches_plain::<Wgpu>(DType::F16, &HEADS[..1]);
    } else {
        eprintln!("skipped: this adapter has no f16");
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn on_cuda() {
    fused_matches_plain::<Cuda>(DType::F32, &HEADS);
    fused_matches_plain::<Cuda>(DType::BF16, &HEADS);
}
