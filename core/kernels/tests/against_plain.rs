//! Each fused operation, values and gradients, against the same thing in plain tensor operations.

use burn::backend::{Autodiff, Cuda, Wgpu};
use burn::tensor::activation::{relu, softmax};
use burn::tensor::{Tensor, TensorData, Tolerance, backend::Backend};
use burn_flex::Flex;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use relator_kernels::{Kernels, Layers, NORM_EPSILON, ROTARY_BASE, Rows, Spans, rotations, walk};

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

fn assert_close<B: Backend>(found: Rows<B>, expected: &TensorData) {
    found.into_data().assert_approx_eq::<f32>(expected, Tolerance::rel_abs(1e-3, 5e-4));
}

fn plain_normalize(x: Rows<Plain>) -> Rows<Plain> {
    x.clone() / (x.square().mean_dim(1) + NORM_EPSILON).sqrt()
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

    fn expect<B: Kernels>(&self, both_ways: impl Fn(Rows<B>, Rows<B>) -> (Rows<B>, Rows<B>)) {
        let (output, input_grad) = both_ways(on(&self.input), on(&self.output_grad));
        assert_close(output, &self.output);
        assert_close(input_grad, &self.input_grad);
    }
}

fn fused_matches_plain<B: Kernels>() {
    let spans = Spans::<B>::packed(&LENGTHS, &Default::default());
    for (heads, size) in HEADS {
        let width = heads * size;
        Case::new(width, plain_normalize)
            .expect(|x: Rows<B>, grad| (B::normalize_forward(x.clone()), B::normalize_backward(x, grad)));
        Case::new(width, |x| relu(x).square())
            .expect(|x: Rows<B>, grad| (B::square_relu_forward(x.clone()), B::square_relu_backward(x, grad)));
        Case::new(3 * width, |qkv| plain_rotate(qkv, heads, size))
            .expect(|qkv, grad| (B::turn(qkv, &spans, heads, 1.0), B::turn(grad, &spans, heads, -1.0)));
        let attention = Case::new(3 * width, |qkv| plain_attend(qkv, heads, size));
        attention.expect(|qkv: Rows<B>, grad| {
            let attended = B::attend_forward(qkv.clone(), &spans, heads);
            (attended.output.clone(), B::attend_backward(qkv, &spans, attended, grad))
        });
        cache_matches_plain::<B>(&attention, heads, width);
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
    fused_matches_plain::<Flex>();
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
    Case::new(columns, plain).expect::<Flex>(|_, _| (on(&fused.output), on(&fused.input_grad)));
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
    fused_matches_plain::<Wgpu>();
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn on_cuda() {
    fused_matches_plain::<Cuda>();
}
