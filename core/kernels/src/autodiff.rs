//! Joins the fused forward and backward passes to Burn's automatic differentiation.

use std::{fmt, sync::Arc};

use burn::backend::autodiff::{
    Autodiff,
    checkpoint::{base::Checkpointer, strategy::NoCheckpointing},
    grads::Gradients,
    ops::{Backward, Ops, OpsKind, unary},
};
use burn::tensor::{Tensor, TensorData, TensorPrimitive};

use crate::{Kernels, Layers, Rows, Spans};

/// Takes the gradient at an operation's output to the gradient at its input.
#[derive(Clone)]
struct Pullback<B: Kernels>(Arc<dyn Fn(Rows<B>) -> Rows<B> + Send + Sync>);

impl<B: Kernels> fmt::Debug for Pullback<B> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Pullback")
    }
}

#[derive(Debug)]
struct Fused;

impl<B: Kernels> Backward<B, 1> for Fused {
    type State = Pullback<B>;

    fn backward(self, ops: Ops<Pullback<B>, 1>, grads: &mut Gradients, _: &mut Checkpointer) {
        unary::<B, _>(ops.parents, ops.node, grads, |grad| {
            (ops.state.0)(Tensor::from_primitive(TensorPrimitive::Float(grad))).into_primitive().tensor()
        });
    }
}

/// Records that `output` was computed from `input`.
fn record<B: Kernels>(
    input: Rows<Autodiff<B>>,
    output: Rows<B>,
    pullback: impl Fn(Rows<B>) -> Rows<B> + Send + Sync + 'static,
) -> Rows<Autodiff<B>> {
    let (input, output) = (input.into_primitive().tensor(), output.into_primitive().tensor());
    let prepared = Backward::<B, 1>::prepare::<NoCheckpointing>(Fused, [input.node.clone()]);
    Tensor::from_primitive(TensorPrimitive::Float(match prepared.compute_bound().stateful() {
        OpsKind::Tracked(step) => step.finish(Pullback(Arc::new(pullback)), output),
        OpsKind::UnTracked(step) => step.finish(output),
    }))
}

fn inner<B: Kernels>(spans: &Spans<Autodiff<B>>) -> Spans<B> {
    Spans { indices: spans.indices.clone().inner(), bound: spans.bound }
}

impl<B: Kernels> Layers for Autodiff<B> {
    fn normalize(x: Rows<Self>) -> Rows<Self> {
        let input = x.clone().inner();
        record(x, B::normalize_forward(input.clone()), move |grad| B::normalize_backward(input.clone(), grad))
    }

    fn square_relu(x: Rows<Self>) -> Rows<Self> {
        let input = x.clone().inner();
        let output = B::square_relu_forward(input.clone());
        record(x, output, move |grad| B::square_relu_backward(input.clone(), grad))
    }

    fn rotate(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Rows<Self> {
        let spans = inner(spans);
        let output = B::turn(qkv.clone().inner(), &spans, heads, 1.0);
        record(qkv, output, move |grad| B::turn(grad, &spans, heads, -1.0))
    }

    fn attend(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Rows<Self> {
        let (input, spans) = (qkv.clone().inner(), inner(spans));
        let attended = B::attend_forward(input.clone(), &spans, heads);
        record(qkv, attended.output.clone(), move |grad| {
            B::attend_backward(input.clone(), &spans, attended.clone(), grad)
        })
    }

    fn computed_from(
        input: Rows<Self>,
        output: TensorData,
        pullback: impl Fn(&[f32]) -> Vec<f32> + Send + Sync + 'static,
    ) -> Rows<Self> {
        let (shape, device) = (input.dims(), input.device());
        record(input, Tensor::from_data(output, &device), move |grad| {
            let at_output: Vec<f32> = grad.into_data().iter().collect();
            Tensor::from_data(TensorData::new(pullback(&at_output), shape), &device)
        })
    }
}
