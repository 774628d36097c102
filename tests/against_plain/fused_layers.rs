//! Each layer that the CPU runs whole, against its definition.

use relator_kernels::{AttentionPooling, Fused, GatedBlock, LstmPass, Packing};

use super::*;

/// Compares the outputs, and the gradients at both inputs, which have so many `rows` and `columns`.
fn assert_fuses(layer: impl Fused + Clone, rows: [usize; 2], columns: usize) {
    let [fused, plain] = [true, false].map(|fused| {
        let inputs = [0, 1].map(|input| {
            let data = (on::<Flex>(&noise(input as u64, [rows[input], columns])) * 0.25).into_data();
            on::<Plain>(&data).require_grad()
        });
        let output =
            if fused { Plain::fused(layer.clone(), inputs.clone()) } else { layer.plain(inputs.clone()) };
        let grads = (output.clone() * on(&noise(2, output.dims()))).sum().backward();
        let [first, second] = inputs.map(|input| input.grad(&grads).unwrap());
        [output.inner(), first, second]
    });
    fused.into_iter().zip(plain).for_each(|(fused, plain)| assert_close(fused, &plain.into_data()));
}

#[test]
fn blocks_and_pooling_across_tiles() {
    for (lengths, width) in [(&[1][..], 2), (&LENGTHS, 18), (&[3100, 2], 4)] {
        let packing = Packing::new(lengths, GatedBlock::REACH);
        let rows = packing.places.len();
        assert_fuses(GatedBlock(packing.clone()), [rows, 4 * width + 7], width);
        assert_fuses(AttentionPooling(packing), [rows, 2 * width + 3], width);
    }
}

fn sequences(count: usize, reads: usize) -> Vec<Vec<u32>> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    (0..count).map(|index| (0..index % 7 * reads).map(|_| random.random_range(0..5)).collect()).collect()
}

#[test]
fn an_lstm_across_tiles() {
    for (reads, backwards, size) in [(1, false, 1), (3, true, 9)] {
        let sequences = sequences(400, reads);
        let wanted = (0..400).flat_map(|index| [(index, index % 7), (index, index % 7 / 2)]);
        let lstm =
            LstmPass::new(&sequences.iter().map(Vec::as_slice).collect::<Vec<_>>(), reads, backwards, wanted);
        assert_fuses(lstm, [5, size], 4 * size);
    }
}

#[test]
fn sequences_that_share_a_beginning_are_read_as_if_alone() {
    let sequences = sequences(40, 1);
    let outputs = |sequences: &[&[u32]], backwards| {
        let lstm = LstmPass::new(sequences, 1, backwards, sequences.iter().map(|own| own.len()).enumerate());
        Flex::fused(lstm, [on(&noise(0, [5, 12])), on(&noise(1, [3, 12]))])
    };
    let reversed = |own: &Vec<u32>| outputs(&[&own.iter().rev().copied().collect::<Vec<_>>()], false);
    let alone = Tensor::cat(sequences.iter().map(reversed).collect(), 0);
    assert_close(outputs(&sequences.iter().map(Vec::as_slice).collect::<Vec<_>>(), true), &alone.into_data());
}
