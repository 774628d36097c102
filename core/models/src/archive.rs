//! The container of models and checkpoints: safetensors, with one JSON object as metadata.

use std::collections::{BTreeMap, HashMap};

use burn::tensor::{DType, TensorData};
use safetensors::{Dtype, SafeTensorError, SafeTensors, tensor::TensorView};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::FileError;

/// The version of the format that this release writes.
pub(crate) const FORMAT: u32 = 1;

const METADATA_KEY: &str = "relator";
const TYPES: [(DType, Dtype); 3] =
    [(DType::F16, Dtype::F16), (DType::F32, Dtype::F32), (DType::U64, Dtype::U64)];

/// Named arrays on the host.
pub type Arrays = BTreeMap<String, TensorData>;

/// What a file says about itself, beside its arrays.
pub trait Header: Serialize + DeserializeOwned {
    /// `model` or `checkpoint`.
    const KIND: &'static str;
}

#[derive(Serialize, Deserialize)]
struct Envelope<H> {
    format: u32,
    kind: String,
    /// CRC-32 of the arrays' bytes, in the order of their names.
    checksum: u32,
    #[serde(flatten)]
    header: H,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
    #[serde(default)]
    kind: String,
}

fn checksum(arrays: &Arrays) -> u32 {
    // Sixteen tables are several times as fast as one, and would add 16 KB to the page's download.
    type Crc = crc::Crc<u32, crc::Table<{ if cfg!(target_family = "wasm") { 1 } else { 16 } }>>;
    static CRC_32: Crc = Crc::new(&crc::CRC_32_ISO_HDLC);
    let mut digest = CRC_32.digest();
    arrays.values().for_each(|array| digest.update(array.as_bytes()));
    digest.finalize()
}

/// The bytes of a file. The arrays must be f16, f32 or u64.
pub fn pack<H: Header>(header: &H, arrays: &Arrays) -> Vec<u8> {
    let envelope = Envelope { format: FORMAT, kind: H::KIND.into(), checksum: checksum(arrays), header };
    let json = serde_json::to_string(&envelope).expect("a header is plain data");
    let views = arrays.iter().map(|(name, array)| {
        let (_, dtype) = TYPES.iter().find(|(ours, _)| *ours == array.dtype).expect("a stored type");
        (name, TensorView::new(*dtype, array.shape.to_vec(), array.as_bytes()).expect("a whole array"))
    });
    safetensors::serialize(views, Some(HashMap::from([(METADATA_KEY.into(), json)]))).expect("valid arrays")
}

/// Reads a file. Memory is taken only for bytes that are really there.
pub fn unpack<H: Header>(bytes: &[u8]) -> Result<(H, Arrays), FileError> {
    let refuse = |error| match error {
        SafeTensorError::InvalidHeaderLength | SafeTensorError::MetadataIncompleteBuffer => FileError::CutOff,
        other => FileError::NotSafetensors(other.to_string()),
    };
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(refuse)?;
    let json =
        metadata.metadata().as_ref().and_then(|map| map.get(METADATA_KEY)).ok_or(FileError::Foreign)?;
    let unreadable = |error| FileError::Damaged(format!("its metadata cannot be read ({error})"));

    // The version comes first: a later format may have changed everything else.
    let Version { format, kind } = serde_json::from_str(json).map_err(unreadable)?;
    if format != FORMAT {
        return Err(FileError::Version(format));
    }
    if kind != H::KIND {
        return Err(FileError::Kind { found: kind, expected: H::KIND });
    }
    let envelope: Envelope<H> = serde_json::from_str(json).map_err(unreadable)?;

    let mut arrays = Arrays::new();
    for (name, view) in SafeTensors::deserialize(bytes).map_err(refuse)?.iter() {
        let Some(&(dtype, _)) = TYPES.iter().find(|(_, theirs)| *theirs == view.dtype()) else {
            return Err(FileError::Damaged(format!("tensor `{name}` has type {}", view.dtype())));
        };
        arrays.insert(
            name.into(),
            TensorData::from_bytes_vec(view.data().to_vec(), view.shape().to_vec(), dtype),
        );
    }
    if checksum(&arrays) != envelope.checksum {
        return Err(FileError::Damaged("its tensors do not match their checksum".into()));
    }
    Ok((envelope.header, arrays))
}
