//! Hands a drawing to `usvg`, with its fonts and images, and has `resvg` paint it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use percent_encoding::percent_decode_str;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{
    self, FontdbResolver, Group, ImageHrefResolver, Node, Options, Paint, Resolvers, Tree, fontdb,
};

use crate::map::Picture;
use crate::map::import::Document;
use crate::map::import::gallery::ImageFile;
use crate::map::limits::{MAX_NESTING, MAX_PIXELS};

/// The picture has about this many pixels, whatever the page's units, and no side above `LONGEST`.
const PIXELS: f32 = 6e6;
const LONGEST: f32 = 8192.0;

/// Read when the first text needs them.
static FONTS: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(system_fonts));

/// The images that a drawing names.
#[derive(Default)]
pub struct Images {
    pub paths: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pixels: u64,
}

impl Images {
    fn admit(&mut self, bytes: &[u8]) -> Result<(), String> {
        let (width, height) = Picture::measure(bytes, MAX_PIXELS - self.pixels)?;
        self.pixels += u64::from(width) * u64::from(height);
        Ok(())
    }
}

/// Text and images are left out unless `is_whole`.
pub fn parse(document: Document, is_whole: bool) -> Result<(Tree, Images), usvg::Error> {
    let images = Mutex::new(Images::default());
    let noted = || images.lock().unwrap_or_else(PoisonError::into_inner);
    let embed = ImageHrefResolver::default_data_resolver();
    let resolve_data = |kind: &str, bytes: Arc<Vec<u8>>, options: &Options, resolvers: &Resolvers| {
        if is_whole && kind != "image/svg+xml" {
            let admitted = noted().admit(&bytes);
            admitted
                .map_err(|cause| noted().warnings.push(format!("an embedded image is left out: {cause}")))
                .ok()?;
        }
        is_whole.then(|| embed(kind, bytes, options, resolvers))?
    };
    let resolve_string = |reference: &str, options: &Options, resolvers: &Resolvers| {
        let file =
            is_whole.then(|| ImageFile::new(document, &percent_decode_str(reference).decode_utf8_lossy()))?;
        noted().paths.extend(file.path().map(PathBuf::from));
        let admitted = file.bytes().and_then(|bytes| noted().admit(&bytes).map(|()| bytes));
        let bytes = admitted.map_err(|cause| noted().warnings.push(file.warning(&cause))).ok()?;
        // This type makes `usvg` go by the content.
        embed("text/plain", Arc::new(bytes), options, resolvers)
    };
    let image_href =
        ImageHrefResolver { resolve_data: Box::new(resolve_data), resolve_string: Box::new(resolve_string) };
    let resolvers =
        Resolvers { image_href, font: if is_whole { &*FONTS } else { Resolvers::default().font } };
    let options = Options { max_depth: MAX_NESTING as u32 + 2, ..Options::default() };
    let tree = Tree::from_str(document.text, &options, &resolvers)?;
    Ok((tree, std::mem::take(&mut noted())))
}

fn system_fonts() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    // Text falls back on the serif family, and vanishes if that is not installed.
    let has = |family| fonts.query(&fontdb::Query { families: &[family], ..Default::default() }).is_some();
    if !has(fontdb::Family::Serif) {
        let names = || fonts.faces().filter_map(|face| Some(&face.families.first()?.0));
        let name = names().filter(|name| name.ends_with("Sans")).min().or(names().min()).cloned();
        fonts.set_serif_family(name.unwrap_or_default());
    }
    fonts
}

/// The page on white paper.
pub fn draw(tree: &Tree) -> Result<Picture, String> {
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (PIXELS / width / height).sqrt().min(LONGEST / width.max(height));
    let [columns, rows] = [width, height].map(|side| (side * scale).round().clamp(1.0, LONGEST));
    let mut paper = Pixmap::new(columns as u32, rows as u32).ok_or("it has no size")?;
    paper.fill(Color::WHITE);
    let transform = Transform::from_scale(columns / width, rows / height);
    if scratch_pixels(tree.root(), transform, columns * rows) > MAX_PIXELS as f32 {
        return Err(format!("its layers and patterns pass the limit of {MAX_PIXELS} pixels"));
    }
    // `resvg` asserts on some degenerate filters, which should cost the art and not the map.
    catch_unwind(AssertUnwindSafe(|| resvg::render(tree, transform, &mut paper.as_mut())))
        .map_err(|_| "the painter failed on it")?;
    Ok(Picture::new(paper.width(), paper.height(), paper.take()))
}

/// About the most pixels that `resvg` holds at once for the layers and the pattern tiles in `group`,
/// when it paints on a `canvas` of so many.
fn scratch_pixels(group: &Group, transform: Transform, canvas: f32) -> f32 {
    let for_tile = |paint: &Paint| {
        let Paint::Pattern(pattern) = paint else { return 0.0 };
        let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
        let tile = (pattern.rect().width() * across).ceil() * (pattern.rect().height() * down).ceil();
        tile + scratch_pixels(pattern.root(), Transform::from_scale(across, down), tile)
    };
    let for_node = |node: &Node| match node {
        Node::Group(inner) => {
            let layer = if inner.should_isolate() { canvas } else { 0.0 };
            layer + scratch_pixels(inner, transform.pre_concat(inner.transform()), canvas)
        }
        Node::Path(path) => {
            let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
            paints.into_iter().flatten().map(for_tile).fold(0.0, f32::max)
        }
        Node::Text(text) => scratch_pixels(text.flattened(), transform, canvas),
        Node::Image(_) => 0.0,
    };
    group.children().iter().map(for_node).fold(0.0, f32::max)
}
