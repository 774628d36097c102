//! Muon for the matrices inside blocks, and AdamW for the rest, with one clipping of all gradients.
//!
//! Burn's optimisers take a tensor at a time, and Muon alone then costs a thousand GPU launches a
//! step. Here the matrices of one shape are stacked, and everything for AdamW is one vector.

use std::collections::{BTreeMap, HashMap};

use burn::backend::Autodiff;
use burn::module::Module;
use burn::tensor::{Tensor, TensorData};
use rayon::prelude::*;
use relator_kernels::{AdamW, Kernels};
use relator_models::parameters::{self, Parameter};
use relator_models::{FileError, archive::Arrays};

use super::{Kind, OptimizerSettings, gradients::Detached};

const MOMENTUM: f64 = 0.95;
const ADAM_BETAS: [f64; 2] = [0.9, 0.999];
/// The quintic of Jordan and others (2024) that drives every singular value towards 1.
const NEWTON_SCHULZ: (f64, f64, f64) = (3.4445, -4.7750, 2.0315);

/// Parameters that are updated together, as one `[matrices, rows, columns]` tensor.
struct Group<B: Kernels> {
    name: String,
    /// Indices into the module's list of parameters.
    members: Vec<usize>,
    values: Tensor<B, 3>,
    momentum: Tensor<B, 3>,
    /// AdamW's mean square. Muon has none.
    square: Option<Tensor<B, 3>>,
}

pub struct Optimizer<B: Kernels> {
    settings: OptimizerSettings,
    groups: Vec<Group<B>>,
}

fn gather<B: Kernels>(parameters: &[Parameter<B>], members: &[usize]) -> Tensor<B, 1> {
    Tensor::cat(members.iter().map(|&index| parameters[index].values.clone()).collect(), 0)
}

/// `[matrices, 1, 1]`, in two stages so that a GPU shares the work.
fn square_norms<B: Kernels>(stack: &Tensor<B, 3>) -> Tensor<B, 3> {
    (stack.clone() * stack.clone()).sum_dim(1).sum_dim(2)
}

/// `scale` times nearly the orthogonal factor of each matrix.
fn orthogonalise<B: Kernels>(stack: Tensor<B, 3>, scale: f64) -> Tensor<B, 3> {
    let [_, rows, columns] = stack.dims();
    // In this unit X ← (a + bG + cG²) X is X ← ((G + β)² + a − β²) X, which takes fewer operations.
    let (a, b, c) = NEWTON_SCHULZ;
    let (unit, beta) = (c.powf(-0.25), b / c.sqrt() / 2.0);
    let side = rows.min(columns);
    let [first, second] = [beta, a - beta * beta].map(|multiple| {
        let diagonal = (0..side * side).map(|at| if at % (side + 1) == 0 { multiple as f32 } else { 0.0 });
        Tensor::<B, 3>::from_data(TensorData::new(diagonal.collect(), [1, side, side]), &stack.device())
    });
    let norms = square_norms(&stack).sqrt() * unit + 1e-12;
    let mut x = stack / norms;
    for _ in 0..5 {
        // The Gram matrix of the shorter side is the cheaper one.
        let (plain, turned) = (x.clone(), x.clone().transpose());
        let shifted =
            if rows <= columns { plain.matmul(turned) } else { turned.matmul(plain) } + first.clone();
        let factor = shifted.clone().matmul(shifted) + second.clone();
        x = if rows <= columns { factor.matmul(x) } else { x.matmul(factor) };
    }
    x * (unit * scale)
}

impl<B: Kernels> Group<B> {
    /// Takes the `steps`-th step, against `gradient` divided by `shrink`. Decay leaves the share `kept`.
    fn step(self, gradient: Tensor<B, 3>, shrink: Tensor<B, 3>, steps: f64, [rate, kept]: [f64; 2]) -> Self {
        let Group { values, momentum, square, .. } = self;
        let shape @ [_, rows, columns] = values.dims();
        let Some(square) = square else {
            let gradient = gradient / shrink;
            let momentum = momentum * MOMENTUM + gradient.clone();
            // This scale gives the update the size of AdamW's, so that one rate serves both.
            let scale = 0.2 * (rows.max(columns) as f64).sqrt();
            let values = orthogonalise(momentum.clone() * MOMENTUM + gradient, -scale * rate) + values * kept;
            return Group { values, momentum, square: None, ..self };
        };
        let step = AdamW {
            betas: ADAM_BETAS.map(|beta| beta as f32),
            corrections: ADAM_BETAS.map(|beta| (1.0 - beta.powf(steps)).recip() as f32),
            rate: rate as f32,
            kept: kept as f32,
        };
        let flat = |tensor: Tensor<B, 3>| tensor.flatten(0, 2);
        let state = B::adamw([values, momentum, square].map(flat), flat(gradient), flat(shrink), step);
        let [values, momentum, square] = state.map(|tensor| tensor.reshape(shape));
        Group { values, momentum, square: Some(square), ..self }
    }

    fn state(&mut self) -> impl Iterator<Item = (String, &mut Tensor<B, 3>)> {
        let square = self.square.as_mut().map(|square| (format!("{}.square", self.name), square));
        [(format!("{}.momentum", self.name), &mut self.momentum)].into_iter().chain(square)
    }
}

impl<B: Kernels> Optimizer<B> {
    pub fn new(settings: &OptimizerSettings, network: &impl Module<Autodiff<B>>) -> Self {
        let parameters = parameters::list(network, &Detached);
        let mut by_matrix: BTreeMap<Option<[usize; 2]>, Vec<usize>> = BTreeMap::new();
        for (index, Parameter { name, shape, .. }) in parameters.iter().enumerate() {
            let muon = settings.kind == Kind::Muon && shape.num_dims() == 2 && name.contains("blocks.");
            by_matrix.entry(muon.then(|| shape.dims())).or_default().push(index);
        }
        let groups = by_matrix.into_iter().map(|(matrix, members)| {
            let values = gather(&parameters, &members);
            let [length] = values.dims();
            let side = 1 << length.trailing_zeros().min(10);
            let (name, shape) = match matrix {
                Some([rows, columns]) => (format!("muon.{rows}x{columns}"), [members.len(), rows, columns]),
                None => ("adamw".into(), [1, side, length / side]),
            };
            let values = values.reshape(shape);
            let square = matrix.is_none().then(|| values.zeros_like());
            Group { name, members, momentum: values.zeros_like(), square, values }
        });
        Optimizer { settings: settings.clone(), groups: groups.collect() }
    }

    /// The network after the step numbered `step`, counted from 0, given the gradient at its `parameters`.
    pub fn step<M: Module<Autodiff<B>>>(
        &mut self,
        network: M,
        parameters: &[Parameter<B>],
        step: u64,
        rate: f64,
    ) -> M {
        let stacked = |group: &Group<B>| gather(parameters, &group.members).reshape(group.values.dims());
        let gradients: Vec<_> = self.groups.iter().map(stacked).collect();
        let squares = gradients.iter().map(|gradient| square_norms(gradient).sum_dim(0));
        let norm = squares.reduce(Tensor::add).expect("a network has parameters").sqrt();
        let shrink = (norm / self.settings.clip).clamp_min(1.0);

        let (groups, rates) =
            (std::mem::take(&mut self.groups), [rate, 1.0 - rate * self.settings.weight_decay]);
        let stepped =
            |(group, gradient): (Group<B>, _)| group.step(gradient, shrink.clone(), (step + 1) as f64, rates);
        // Muon's matrices are too small for one of them to keep a CPU's threads busy.
        self.groups = if B::ON_HOST && groups.len() > 1 {
            groups.into_par_iter().zip(gradients).map(stepped).collect()
        } else {
            groups.into_iter().zip(gradients).map(stepped).collect()
        };

        let mut updated = HashMap::new();
        for group in &self.groups {
            let (flat, mut start) = (group.values.clone().flatten::<1>(0, 2), 0);
            for Parameter { name, shape, .. } in group.members.iter().map(|&index| &parameters[index]) {
                updated.insert(name.as_str(), flat.clone().narrow(0, start, shape.num_elements()));
                start += shape.num_elements();
            }
        }
        parameters::replace(network, |name, _| updated.remove(name).map(Tensor::from_inner))
    }

    pub fn save(&mut self) -> Arrays {
        self.groups.iter_mut().flat_map(Group::state).map(|(name, tensor)| (name, tensor.to_data())).collect()
    }

    pub fn restore(&mut self, arrays: &Arrays) -> Result<(), FileError> {
        for (name, tensor) in self.groups.iter_mut().flat_map(Group::state) {
            let array = arrays.get(&name).filter(|array| array.shape == tensor.shape());
            let array =
                array.ok_or_else(|| FileError::Damaged(format!("the optimiser's `{name}` does not fit")))?;
            *tensor = Tensor::from_data(array.clone(), &tensor.device());
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use burn::backend::Flex;
    use burn::nn::{Linear, LinearConfig};
    use burn::optim::decay::WeightDecayConfig;
    use burn::optim::{AdamWConfig, AdjustLrFn, GradientsParams, MuonConfig, Optimizer as BurnOptimizer};
    use burn::tensor::{Distribution, Tolerance};

    use super::*;
    use crate::training::Gradients;

    type B = Autodiff<Flex>;

    const DECAY: f32 = 0.5;

    #[derive(Module, Debug)]
    struct Stack<B: burn::tensor::backend::Backend> {
        blocks: Vec<Linear<B>>,
    }

    fn assert_follows(kind: Kind, mut burns: impl BurnOptimizer<Stack<B>, B>) {
        let _turn = crate::testing::seeded_backend();
        let device = Default::default();
        let linear = |(rows, columns)| LinearConfig::new(rows, columns).with_bias(false).init(&device);
        let start = Stack::<B> { blocks: [(6, 10), (10, 6), (6, 10)].map(linear).into() };
        let x = Tensor::<B, 2>::random([32, 6], Distribution::Normal(0.0, 1.0), &device);
        let loss =
            |stack: &Stack<B>| stack.blocks.iter().fold(x.clone(), |x, block| block.forward(x).sin()).sum();
        let settings = OptimizerSettings {
            kind,
            rate: 0.0,
            weight_decay: DECAY.into(),
            warmup_steps: 0,
            decay_share: 0.0,
            clip: 1.0,
            plateau: None,
        };
        let mut optimizer = Optimizer::new(&settings, &start);
        let (mut ours, mut theirs) = (start.clone(), start);
        for step in 0..4 {
            let gradients = Gradients::<Flex>::of(&ours, (loss(&ours), 1));
            ours = optimizer.step(ours, &gradients.parameters, step, 0.01);
            // Burn clips each tensor by itself, so the loss is scaled to clip them all together.
            let unclipped = Gradients::<Flex>::of(&theirs, (loss(&theirs), 1)).parameters;
            let squares = unclipped.into_iter().map(|gradient| gradient.values.square().sum().into_scalar());
            let norm = squares.sum::<f32>().sqrt();
            assert!(norm > 2.0);
            let gradients = GradientsParams::from_grads((loss(&theirs) / norm).backward(), &theirs);
            theirs = burns.step(0.01, theirs, gradients);
        }
        for (ours, theirs) in ours.blocks.iter().zip(&theirs.blocks) {
            ours.weight
                .to_data()
                .assert_approx_eq::<f32>(&theirs.weight.to_data(), Tolerance::absolute(2e-4));
        }
    }

    #[test]
    fn muon_takes_the_steps_of_burns() {
        let muon = MuonConfig::new().with_weight_decay(Some(WeightDecayConfig::new(DECAY)));
        assert_follows(Kind::Muon, muon.with_adjust_lr_fn(AdjustLrFn::MatchRmsAdamW).init());
    }

    #[test]
    fn adamw_takes_the_steps_of_burns() {
        assert_follows(Kind::AdamW, AdamWConfig::new().with_weight_decay(DECAY).with_epsilon(1e-8).init());
    }
}
