//! Joins the fused forward and backward passes to Burn's automatic differentiation.

use std::fmt;
use std::sync::{Arc, Mutex};

use burn::backend::autodiff::{
    Autodiff,
    checkpoint::{base::Checkpointer, strategy::NoCheckpointing},
    grads::Gradients,
    ops::{Backward, Ops, OpsKind},
};
use burn::tensor::{Tensor, TensorData, TensorPrimitive, ops::FloatTensor};

use crate::{Activation, Columns, Kernels, Layers, Norm, OneHot, Rows, Spans, Targets};

/// Takes the gradient at an operation's output, and the number of an input, to the gradient there.
#[derive(Clone)]
struct Pullback<B: Kernels>(Arc<dyn Fn(FloatTensor<B>, usize) -> FloatTensor<B> + Send + Sync>);

impl<B: Kernels> fmt::Debug for Pullback<B> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Pullback")
    }
}

#[derive(Debug)]
struct Fused;

impl<B: Kernels, const N: usize> Backward<B, N> for Fused {
    type State = Pullback<B>;

    fn backward(self, ops: Ops<Pullback<B>, N>, grads: &mut Gradients, _: &mut Checkpointer) {
        // The first input comes last and gets the gradient itself, which it may then change in place.
        let copies = std::iter::repeat_n(grads.consume::<B>(&ops.node), N);
        for ((input, parent), grad) in ops.parents.into_iter().enumerate().rev().zip(copies) {
            if let Some(parent) = parent {
                grads.register::<B>(parent.id, (ops.state.0)(grad, input));
            }
        }
    }
}

fn primitive<B: Layers, const D: usize>(tensor: Tensor<B, D>) -> FloatTensor<B> {
    tensor.into_primitive().tensor()
}

fn tensor<B: Layers, const D: usize>(primitive: FloatTensor<B>) -> Tensor<B, D> {
    Tensor::from_primitive(TensorPrimitive::Float(primitive))
}

/// Records an operation. `forward` takes the inputs' values to the output and its [`Pullback`].
fn record<B: Kernels, const N: usize, const D: usize, P>(
    inputs: [FloatTensor<Autodiff<B>>; N],
    forward: impl FnOnce([FloatTensor<B>; N]) -> (Tensor<B, D>, P),
) -> Tensor<Autodiff<B>, D>
where
    P: Fn(Tensor<B, D>, usize) -> FloatTensor<B> + Send + Sync + 'static,
{
    let nodes = inputs.each_ref().map(|input| input.node.clone());
    // Burn may drop the history of a tensor that nobody holds, so the inputs are held until the end.
    let (values, _held): (Vec<_>, Vec<_>) =
        inputs.into_iter().map(|input| (input.primitive, input.rc)).unzip();
    let (output, pullback) = forward(values.try_into().expect("there are N inputs"));
    tensor(match Backward::<B, N>::prepare::<NoCheckpointing>(Fused, nodes).compute_bound().stateful() {
        OpsKind::Tracked(step) => step
            .finish(Pullback(Arc::new(move |grad, input| pullback(tensor(grad), input))), primitive(output)),
        OpsKind::UnTracked(step) => step.finish(primitive(output)),
    })
}

/// [`record`] for an operation from rows to rows.
fn unary<B: Kernels, P>(
    input: Rows<Autodiff<B>>,
    forward: impl FnOnce(Rows<B>) -> (Rows<B>, P),
) -> Rows<Autodiff<B>>
where
    P: Fn(Rows<B>) -> Rows<B> + Send + Sync + 'static,
{
    record([primitive(input)], |[input]| {
        let (output, pullback) = forward(tensor(input));
        (output, move |grad, _| primitive(pullback(grad)))
    })
}

fn inner<B: Kernels>(spans: &Spans<Autodiff<B>>) -> Spans<B> {
    Spans { indices: spans.indices.clone().inner(), bound: spans.bound }
}

impl<B: Kernels> Layers for Autodiff<B> {
    fn look_up(ones: &OneHot<Self>, table: Rows<Self>) -> Rows<Self> {
        let &OneHot { per_row, features, precision, .. } = ones;
        let ones = OneHot { indices: ones.indices.clone().inner(), per_row, features, precision };
        unary(table, |table| (B::look_up_forward(&ones, table), move |grad| B::look_up_backward(&ones, grad)))
    }

    fn multiply(x: Rows<Self>, weight: Rows<Self>) -> Rows<Self> {
        record([x, weight].map(primitive), |inputs| {
            let [x, weight]: [Rows<B>; 2] = inputs.map(tensor);
            let weight = weight.cast(x.dtype());
            (B::product(x.clone(), weight.clone()), move |grad, input| {
                primitive(match input {
                    0 => B::product(grad, weight.clone().transpose()),
                    _ => B::weight_gradient(x.clone(), grad),
                })
            })
        })
    }

    fn affine(x: Rows<Self>, gain: Option<Columns<Self>>, bias: Columns<Self>) -> Rows<Self> {
        let Some(gain) = gain else {
            return record([primitive(x), primitive(bias)], |[x, bias]| {
                (B::scale_and_shift(tensor(x), None, Some(tensor(bias))), |grad, input| match input {
                    0 => primitive(grad),
                    _ => primitive(B::column_sums(grad, None)),
                })
            });
        };
        record([primitive(x), primitive(gain), primitive(bias)], |[x, gain, bias]| {
            let (x, gain): (Rows<B>, _) = (tensor(x), Some(tensor(gain)));
            (
                B::scale_and_shift(x.clone(), gain.clone(), Some(tensor(bias))),
                move |grad, input| match input {
                    0 => primitive(B::scale_and_shift(grad, gain.clone(), None)),
                    1 => primitive(B::column_sums(grad, Some(x.clone()))),
                    _ => primitive(B::column_sums(grad, None)),
                },
            )
        })
    }

    fn norm(x: Rows<Self>, norm: Norm) -> Rows<Self> {
        unary(x, |x| (B::norm_forward(x.clone(), norm), move |grad| B::norm_backward(x.clone(), grad, norm)))
    }

    fn activate(x: Rows<Self>, activation: Activation) -> Rows<Self> {
        unary(x, |x| {
            let output = B::activate_forward(x.clone(), activation);
            (output, move |grad| B::activate_backward(x.clone(), grad, activation))
        })
    }

    fn cross_entropy(logits: Rows<Self>, targets: Targets<Self>) -> Tensor<Self, 1> {
        record([primitive(logits)], |[logits]| {
            let (surprises, slopes) = B::surprises(tensor(logits), targets.inner());
            (B::column_sums(surprises, None), move |grad: Tensor<B, 1>, _| {
                primitive(B::scale_and_shift(slopes.clone(), Some(grad.expand([slopes.dims()[1]])), None))
            })
        })
    }

    fn rotate(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Rows<Self> {
        let spans = inner(spans);
        unary(qkv, |qkv| (B::turn(qkv, &spans, heads, 1.0), move |grad| B::turn(grad, &spans, heads, -1.0)))
    }

    fn attend(qkv: Rows<Self>, spans: &Spans<Self>, heads: usize) -> Rows<Self> {
        let spans = inner(spans);
        unary(qkv, |qkv| {
            let attended = B::attend_forward(qkv.clone(), &spans, heads);
            (attended.output.clone(), move |grad| {
                B::attend_backward(qkv.clone(), &spans, attended.clone(), grad)
            })
        })
    }

    fn fused(layer: impl crate::Fused, inputs: [Rows<Self>; 2]) -> Rows<Self> {
        if B::ON_HOST {
            record(inputs.map(primitive), |inputs| {
                let (output, both) = crate::fused::on_host(layer, inputs.map(tensor::<B, 2>));
                // Both gradients come from one pass, and the second that is asked for has waited here.
                let waiting = Mutex::new([None, None]);
                (output, move |grad, input| {
                    let mut waiting = waiting.lock().expect("no pass has panicked");
                    if waiting[input].is_none() {
                        *waiting = both(grad).map(Some);
                    }
                    primitive(waiting[input].take().expect("it has just been computed"))
                })
            })
        } else {
            layer.plain(inputs)
        }
    }

    fn computed_from(
        input: Rows<Self>,
        output: TensorData,
        pullback: impl Fn(&[f32]) -> Vec<f32> + Send + Sync + 'static,
    ) -> Rows<Self> {
        let (shape, device) = (input.dims(), input.device());
        unary(input, |_| {
            (Tensor::from_data(output, &device), move |grad: Rows<B>| {
                let at_output: Vec<f32> = grad.into_data().iter().collect();
                Tensor::from_data(TensorData::new(pullback(&at_output), shape), &device)
            })
        })
    }
}
