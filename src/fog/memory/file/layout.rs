//! The bytes of a saved memory, with no GPU. docs/library.md describes them.

use std::collections::HashSet;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

const MAGIC: &[u8] = b"fogline memory\n\0";
const VERSION: u32 = 1;
const CUT_SHORT: &str = "it is cut short";

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Header {
    pub tiles: u32,
    pub texel: f64,
    pub clock: f64,
}

impl Header {
    pub fn to_bytes(self) -> Vec<u8> {
        let [version, tiles] = [VERSION, self.tiles].map(u32::to_le_bytes);
        [MAGIC, &version, &tiles, &self.texel.to_le_bytes(), &self.clock.to_le_bytes()].concat()
    }

    /// Takes it off the front of `rest`.
    pub fn read(rest: &mut &[u8], most_tiles: u32) -> Result<Self, String> {
        *rest = rest.strip_prefix(MAGIC).ok_or("it is not a fogline memory")?;
        let version = u32::from_le_bytes(take(rest)?);
        if version != VERSION {
            return Err(format!("it has version {version}, and this release reads version {VERSION}"));
        }
        let tiles = u32::from_le_bytes(take(rest)?);
        if tiles > most_tiles {
            return Err(format!("it has {tiles} tiles, and the limit is {most_tiles}"));
        }
        let (texel, clock) = (f64::from_le_bytes(take(rest)?), f64::from_le_bytes(take(rest)?));
        if !(1.0..1e30).contains(&clock) {
            return Err("its clock is damaged".to_owned());
        }
        Ok(Self { tiles, texel, clock })
    }

    /// The place and the `tile_bytes` of texels of each tile in `rest`, unpacked one at a time.
    pub fn read_tiles(
        self,
        mut rest: &[u8],
        tile_bytes: usize,
    ) -> impl Iterator<Item = Result<([i64; 2], Vec<u8>), String>> {
        let mut places = HashSet::new();
        (1..=self.tiles).map(move |number| {
            let place = [i64::from_le_bytes(take(&mut rest)?), i64::from_le_bytes(take(&mut rest)?)];
            let length = u32::from_le_bytes(take(&mut rest)?) as usize;
            let packed = rest.split_off(..length).ok_or(CUT_SHORT)?;
            let texels = decompress_to_vec_zlib_with_limit(packed, tile_bytes).unwrap_or_default();
            if !places.insert(place) || texels.len() != tile_bytes {
                return Err(format!("tile {number} of {} is damaged", self.tiles));
            }
            Ok((place, texels))
        })
    }
}

pub fn tile_to_bytes(place: [i64; 2], texels: &[u8]) -> Vec<u8> {
    let packed = compress_to_vec_zlib(texels, 3);
    let length = (packed.len() as u32).to_le_bytes();
    [&place[0].to_le_bytes()[..], &place[1].to_le_bytes(), &length, &packed].concat()
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], &'static str> {
    let (first, rest) = bytes.split_first_chunk().ok_or(CUT_SHORT)?;
    *bytes = rest;
    Ok(*first)
}
