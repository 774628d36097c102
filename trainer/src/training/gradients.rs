//! The gradients of one step, from a whole batch or from its parts.

use burn::backend::Autodiff;
use burn::module::Module;
use burn::tensor::{Tensor, backend::AutodiffBackend};
use rayon::prelude::*;
use relator_kernels::Kernels;
use relator_models::parameters::{self, Parameter, Select};

/// A mean loss, and the number of tokens that it is the mean of.
pub type Loss<B> = (Tensor<Autodiff<B>, 1>, usize);

/// Selects each parameter's gradient.
struct Slope<B: Kernels>(<Autodiff<B> as AutodiffBackend>::Gradients);

impl<B: Kernels> Select<Autodiff<B>, B> for Slope<B> {
    fn select<const D: usize>(&self, parameter: Tensor<Autodiff<B>, D>) -> Tensor<B, D> {
        parameter.grad(&self.0).unwrap_or_else(|| parameter.inner().zeros_like())
    }
}

/// Selects each parameter's values, without their history.
pub struct Detached;

impl<B: Kernels> Select<Autodiff<B>, B> for Detached {
    fn select<const D: usize>(&self, parameter: Tensor<Autodiff<B>, D>) -> Tensor<B, D> {
        parameter.inner()
    }
}

/// A mean loss and its gradient.
pub struct Gradients<B: Kernels> {
    pub loss: Tensor<B, 1>,
    pub tokens: usize,
    /// The gradient at each parameter, in the network's order.
    pub parameters: Vec<Parameter<B>>,
}

impl<B: Kernels> Gradients<B> {
    pub fn of(network: &impl Module<Autodiff<B>>, (loss, tokens): Loss<B>) -> Self {
        let parameters = parameters::list(network, &Slope::<B>(loss.backward()));
        Gradients { loss: loss.inner(), tokens, parameters }
    }

    /// The gradients of a batch that is cut into `parts`, each with its number of tokens. A thread takes a
    /// part through the whole network, so its rows stay in the processor's cache and memory stays small.
    /// The parts are added in order, so the result does not depend on the number of threads.
    pub fn in_parts<M: Module<Autodiff<B>>, Part: Sync>(
        network: &M,
        parts: &[(Part, usize)],
        loss: impl Fn(&M, &Part) -> Tensor<Autodiff<B>, 1> + Sync,
    ) -> Self {
        let all_tokens: usize = parts.iter().map(|(_, tokens)| tokens).sum();
        let values = parameters::list(network, &Detached);
        let measure = |(network, (part, tokens)): (M, &(Part, usize))| {
            // Burn locks the whole graph that a tensor belongs to, so each part has parameters of its own.
            let mut values = values.iter().map(|parameter| Tensor::from_inner(parameter.values.clone()));
            let network = parameters::replace(network, |_, _| values.next());
            Gradients::of(&network, (loss(&network, part) * (*tokens as f64 / all_tokens as f64), *tokens))
        };
        let waves = parts.chunks(4 * rayon::current_num_threads()).flat_map(|wave| {
            vec![network.clone(); wave.len()].into_par_iter().zip(wave).map(measure).collect::<Vec<_>>()
        });
        waves.reduce(Gradients::plus).expect("a batch has a part")
    }

    fn plus(self, other: Self) -> Self {
        let add = |(ours, theirs): (Parameter<B>, Parameter<B>)| Parameter {
            values: ours.values + theirs.values,
            ..ours
        };
        let parameters = self.parameters.into_iter().zip(other.parameters).map(add).collect();
        Gradients { loss: self.loss + other.loss, tokens: self.tokens + other.tokens, parameters }
    }
}

#[cfg(test)]
mod tests {
    use burn::backend::Flex;
    use burn::nn::{Linear, LinearConfig};
    use burn::tensor::{Distribution, Tolerance};

    use super::*;

    #[test]
    fn parts_give_the_gradient_of_the_whole_on_any_number_of_threads() {
        let _turn = crate::testing::seeded_backend();
        let device = Default::default();
        let network: Linear<Autodiff<Flex>> = LinearConfig::new(6, 4).init(&device);
        let x = Tensor::<Flex, 2>::random([210, 6], Distribution::Normal(0.0, 1.0), &device);
        let loss = |network: &Linear<_>, x: &Tensor<Flex, 2>| {
            network.forward(Tensor::from_inner(x.clone())).sin().mean()
        };
        let flat = |Gradients { loss, parameters, .. }: Gradients<Flex>| {
            Tensor::cat(parameters.into_iter().map(|parameter| parameter.values).chain([loss]).collect(), 0)
                .into_data()
        };
        let whole = flat(Gradients::of(&network, (loss(&network, &x), 210)));
        let parts: Vec<_> =
            (1..=20).map(|rows| (x.clone().narrow(0, rows * (rows - 1) / 2, rows), rows)).collect();
        let [alone, shared] = [1, 3].map(|threads| {
            let (pool, network, parts) =
                (rayon::ThreadPoolBuilder::new().num_threads(threads).build(), network.clone(), &parts);
            pool.unwrap().install(move || flat(Gradients::in_parts(&network, parts, loss)))
        });
        assert_eq!(alone, shared);
        alone.assert_approx_eq::<f32>(&whole, Tolerance::absolute(1e-5));
    }
}
