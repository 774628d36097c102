//! Scalars in TensorBoard's event format: `Event` messages of TensorFlow's `event.proto`, framed as TFRecords.

use crc::{CRC_32_ISCSI, Crc};

use super::Record;

/// TensorBoard reads the files whose names hold `tfevents`.
pub const FILE: &str = "events.out.tfevents.relator";

// The keys of Protocol Buffers: a field's number times eight, plus its wire type.
const EVENT_WALL_TIME: u8 = 1 << 3 | 1;
const EVENT_STEP: u8 = 2 << 3;
const EVENT_FILE_VERSION: u8 = 3 << 3 | 2;
const EVENT_SUMMARY: u8 = 5 << 3 | 2;
const SUMMARY_VALUE: u8 = 1 << 3 | 2;
const VALUE_TAG: u8 = 1 << 3 | 2;
const VALUE_SIMPLE: u8 = 2 << 3 | 5;

fn varint(mut number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

fn field(key: u8, value: &[u8]) -> Vec<u8> {
    [&[key], value].concat()
}

fn sized_field(key: u8, value: &[u8]) -> Vec<u8> {
    [&[key], &varint(value.len() as u64)[..], value].concat()
}

fn framed(event: &[u8]) -> Vec<u8> {
    static CRC_32C: Crc<u32> = Crc::<u32>::new(&CRC_32_ISCSI);
    let masked = |bytes| CRC_32C.checksum(bytes).rotate_right(15).wrapping_add(0xa282_ead8).to_le_bytes();
    let length = (event.len() as u64).to_le_bytes();
    [&length[..], &masked(&length), event, &masked(event)].concat()
}

/// What a file begins with.
pub fn opening() -> Vec<u8> {
    framed(&sized_field(EVENT_FILE_VERSION, b"brain.Event:2"))
}

/// A round's scalars. Its time is the run's own clock, so a wait in a queue leaves no gap.
pub fn event(record: &Record) -> Vec<u8> {
    let scalars = [
        (format!("loss/{}", record.stage), record.loss),
        ("validation/score".into(), record.score.as_ref().map(|score| score.value)),
        ("tokens".into(), Some(record.tokens as f64)),
    ];
    let values = scalars.into_iter().filter_map(|(tag, value)| {
        let value =
            [sized_field(VALUE_TAG, tag.as_bytes()), field(VALUE_SIMPLE, &(value? as f32).to_le_bytes())];
        Some(sized_field(SUMMARY_VALUE, &value.concat()))
    });
    let summary = sized_field(EVENT_SUMMARY, &values.flatten().collect::<Vec<u8>>());
    let (time, step) = (record.seconds.to_le_bytes(), varint(record.step));
    framed(&[field(EVENT_WALL_TIME, &time), field(EVENT_STEP, &step), summary].concat())
}
