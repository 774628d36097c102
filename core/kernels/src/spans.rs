//! Which rows may attend to which.

use burn::tensor::{Int, Tensor, TensorData, backend::Backend};

/// For each row, three indices into the memory of keys and values: `first`, `own` and `last`.
///
/// The row attends to `first..=own`, is attended to by `own..=last`, and has position `own - first`.
#[derive(Clone, Debug)]
pub struct Spans<B: Backend> {
    /// Three per row.
    pub(crate) indices: Tensor<B, 1, Int>,
    /// Every index is below this.
    pub(crate) bound: usize,
}

impl<B: Backend> Spans<B> {
    /// Sequences of these lengths, end to end. The rows are their own memory.
    pub fn packed(lengths: &[usize], device: &B::Device) -> Spans<B> {
        let mut indices = Vec::new();
        let mut first = 0;
        for &length in lengths {
            indices.extend((first..first + length).map(|own| [first, own, first + length - 1]));
            first += length;
        }
        Spans::new(&indices, device)
    }

    /// One new row for each (slot, position) of a cache whose slots hold `capacity` rows.
    pub fn cached(places: &[(usize, usize)], capacity: usize, device: &B::Device) -> Spans<B> {
        let span = |&(slot, position): &(usize, usize)| {
            assert!(position < capacity, "position {position} is outside a slot of {capacity} rows");
            let first = slot * capacity;
            [first, first + position, first + position]
        };
        Spans::new(&places.iter().map(span).collect::<Vec<_>>(), device)
    }

    /// The device that holds the spans.
    pub fn device(&self) -> B::Device {
        self.indices.device()
    }

    fn new(spans: &[[usize; 3]], device: &B::Device) -> Spans<B> {
        Spans {
            indices: upload(spans, device),
            bound: spans.iter().map(|&[.., last]| last + 1).max().unwrap_or(0),
        }
    }

    /// Checks what the kernels rely on, and returns the rows, the width and the size of a head.
    pub(crate) fn measure(&self, qkv: &Tensor<B, 2>, heads: usize, memory_rows: usize) -> [usize; 3] {
        let [rows, columns] = qkv.dims();
        assert_eq!(3 * rows, self.indices.dims()[0], "there must be one span per row");
        assert!(self.bound <= memory_rows, "a span leaves the memory");
        assert!(columns.is_multiple_of(6 * heads), "each head must have an even size");
        [rows, columns / 3, columns / 3 / heads]
    }
}

/// Flat, because a GPU would pad each row of a matrix.
pub(crate) fn upload<B: Backend>(triples: &[[usize; 3]], device: &B::Device) -> Tensor<B, 1, Int> {
    let indices: Vec<i32> = triples.iter().flatten().map(|&index| index as i32).collect();
    Tensor::from_data(TensorData::new(indices, [3 * triples.len()]), device)
}
