//! The tile numbers of a layer or a chunk, in any of Tiled's encodings.

use std::io::Read;

use flate2::read::{GzDecoder, ZlibDecoder};
use roxmltree::Node;
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::children;
use crate::map::import::{from_base64, quoted};

/// The `count` numbers inside `holder`, which is `data` itself or one of its chunks.
pub fn numbers(data: Node, holder: Node, count: usize) -> Result<Vec<u32>, String> {
    let text = holder.text().unwrap_or("");
    let number = |word: &str| word.parse().map_err(|_| format!("{} is no tile number", quoted(word)));
    let numbers: Vec<u32> = match data.attribute("encoding") {
        None => {
            let tiles = children(holder, "tile");
            tiles.map(|tile| tile.attribute("gid").map_or(Ok(0), number)).collect::<Result<_, _>>()?
        }
        Some("csv") => {
            let words = text.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty());
            words.take(count + 1).map(number).collect::<Result<_, _>>()?
        }
        Some("base64") => {
            let bytes = unpacked(&from_base64(text)?, data.attribute("compression"), 4 * count as u64)?;
            bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
        }
        Some(other) => return Err(format!("the encoding {} is unknown", quoted(other))),
    };
    match numbers.len() {
        found if found < count => Err(format!("it holds {found} of its {count} cells")),
        found if found > count => Err(too_many(count)),
        _ => Ok(numbers),
    }
}

fn too_many(count: usize) -> String {
    format!("it holds more than its {count} cells")
}

/// Unpacks little more than the `expected` bytes, however much `packed` would give.
fn unpacked(packed: &[u8], compression: Option<&str>, expected: u64) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::error::Error| format!("its compressed data is damaged: {error}");
    let reader: Box<dyn Read> = match compression {
        None | Some("") => Box::new(packed),
        Some("zlib") => Box::new(ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(GzDecoder::new(packed)),
        Some("zstd") => {
            // A streaming decoder would first fill its window, which the data may say is terabytes.
            let (mut decoder, mut rest) = (FrameDecoder::new(), packed);
            decoder.init(&mut rest).map_err(|error| damaged(&error))?;
            let enough = BlockDecodingStrategy::UptoBytes(expected as usize + 4);
            if !decoder.decode_blocks(rest, enough).map_err(|error| damaged(&error))? {
                return Err(too_many(expected as usize / 4));
            }
            Box::new(decoder)
        }
        Some(other) => return Err(format!("the compression {} is unknown", quoted(other))),
    };
    let mut bytes = Vec::new();
    reader.take(expected + 4).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}
