//! Saved memories, as far as they are read without a GPU.
#![no_main]

#[path = "../../../src/fog/memory/file/layout.rs"]
mod layout;

use fogline::fog::Memory;
use layout::{Header, tile_to_bytes};

const TILE_BYTES: usize = 2 << 20;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut rest = data;
    let Ok(header) = Header::read(&mut rest, Memory::MAX_TILES) else { return };
    assert!(data.starts_with(&header.to_bytes()));
    for (_, texels) in header.read_tiles(rest, TILE_BYTES).map_while(Result::ok) {
        assert_eq!(texels.len(), TILE_BYTES);
    }
    // Few changes get past a checksum, so the bytes also stand for a small tile that is sound.
    let (place, texels) =
        ([header.texel, header.clock].map(|value| value.to_bits() as i64), &rest[..rest.len().min(64)]);
    let bytes = [&tile_to_bytes(place, texels), rest].concat();
    let tiles: Vec<_> = header.read_tiles(&bytes, texels.len()).map_while(Result::ok).collect();
    assert!(header.tiles == 0 || tiles[0] == (place, texels.to_vec()));
});
