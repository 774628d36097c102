//! The parameters of any Burn module, by dotted names such as `members.0.blocks.2.qkv.weight`.

use burn::module::{Module, ModuleMapper, ModuleVisitor, Param};
use burn::tensor::{
    Shape, Tensor, TensorData,
    backend::{Backend, ExecutionError},
};

use crate::{FileError, archive::Arrays};

/// One parameter, whatever its rank.
#[derive(Clone, Debug)]
pub struct Parameter<B: Backend> {
    /// Its path in the module.
    pub name: String,
    /// Its shape.
    pub shape: Shape,
    /// Its elements in row order, or those of a tensor that was derived from it.
    pub values: Tensor<B, 1>,
}

/// A function of a tensor of any rank. A closure cannot be generic.
pub trait Select<B: Backend, Output: Backend> {
    /// A tensor of the same shape as `parameter`.
    fn select<const D: usize>(&self, parameter: Tensor<B, D>) -> Tensor<Output, D>;
}

/// Selects the parameter itself.
pub struct Values;

impl<B: Backend> Select<B, B> for Values {
    fn select<const D: usize>(&self, parameter: Tensor<B, D>) -> Tensor<B, D> {
        parameter
    }
}

/// Walks a module and keeps track of the path.
struct Walk<T> {
    path: Vec<String>,
    action: T,
}

struct Listing<'a, S, Output: Backend>(&'a S, Vec<Parameter<Output>>);

impl<B: Backend, Output: Backend, S: Select<B, Output>> ModuleVisitor<B> for Walk<Listing<'_, S, Output>> {
    fn enter_module(&mut self, name: &str, _: &str) {
        self.path.push(name.into());
    }

    fn exit_module(&mut self, _: &str, _: &str) {
        self.path.pop();
    }

    fn visit_float<const D: usize>(&mut self, parameter: &Param<Tensor<B, D>>) {
        let tensor = self.action.0.select(parameter.val());
        let shape = tensor.shape();
        let values = tensor.reshape([shape.num_elements()]);
        self.action.1.push(Parameter { name: self.path.join("."), shape, values });
    }
}

/// What `select` makes of each parameter of `module`, in the module's order.
pub fn list<B: Backend, Output: Backend>(
    module: &impl Module<B>,
    select: &impl Select<B, Output>,
) -> Vec<Parameter<Output>> {
    let mut walk = Walk { path: Vec::new(), action: Listing(select, Vec::new()) };
    module.visit(&mut walk);
    walk.action.1
}

impl<B: Backend, F: FnMut(&str, &Shape) -> Option<Tensor<B, 1>>> ModuleMapper<B> for Walk<F> {
    fn enter_module(&mut self, name: &str, _: &str) {
        self.path.push(name.into());
    }

    fn exit_module(&mut self, _: &str, _: &str) {
        self.path.pop();
    }

    fn map_float<const D: usize>(&mut self, parameter: Param<Tensor<B, D>>) -> Param<Tensor<B, D>> {
        let shape = parameter.lazy_shape();
        match (self.action)(&self.path.join("."), &shape) {
            Some(values) => Param::initialized(parameter.id, values.reshape(shape).detach().require_grad()),
            None => parameter,
        }
    }
}

/// Replaces each parameter for which `values` gives elements. One that is not yet initialised
/// never is, so a module's size costs nothing until its weights are found.
pub fn replace<B: Backend, M: Module<B>>(
    module: M,
    values: impl FnMut(&str, &Shape) -> Option<Tensor<B, 1>>,
) -> M {
    module.map(&mut Walk { path: Vec::new(), action: values })
}

/// Copies the parameters of `module` to the host.
pub async fn save<B: Backend>(module: &impl Module<B>) -> Result<Arrays, ExecutionError> {
    let mut arrays = Arrays::new();
    for Parameter { name, shape, values } in list(module, &Values) {
        arrays.insert(name, TensorData { shape, ..values.into_data_async().await? });
    }
    Ok(arrays)
}

/// Fills `module` from `arrays`, which must hold its parameters and nothing else.
pub fn load<B: Backend, M: Module<B>>(
    module: M,
    arrays: &Arrays,
    device: &B::Device,
) -> Result<M, FileError> {
    let (mut used, mut fault) = (0, None);
    let module = replace(module, |name, shape| {
        used += 1;
        let values = checked(arrays.get(name), shape);
        let values = values.map_err(|cause| fault.get_or_insert(format!("tensor `{name}` {cause}"))).ok()?;
        Some(Tensor::from_data(values, device))
    });
    match fault {
        Some(fault) => Err(FileError::Damaged(fault)),
        None if used < arrays.len() => {
            Err(FileError::Damaged("it has tensors that its network lacks".into()))
        }
        None => Ok(module),
    }
}

fn checked(array: Option<&TensorData>, shape: &Shape) -> Result<TensorData, String> {
    let array = array.ok_or("is missing")?;
    if array.shape != *shape {
        return Err(format!("has shape {:?}, where {:?} is needed", array.shape.to_vec(), shape.to_vec()));
    }
    let values: Vec<f32> = array.iter().collect();
    if !values.iter().all(|value| value.is_finite()) {
        return Err("holds a number that is not finite".into());
    }
    Ok(TensorData::new(values, [shape.num_elements()]))
}
