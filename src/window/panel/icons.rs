//! The one icon that egui's widgets use and its text fonts lack.

use egui::epaint::text::{GlyphBitmap, GlyphRasterizer, GlyphRasterizerRequest, RasterizedGlyph};
use egui::{Color32, ColorImage, vec2};

/// On the colour picker's button that copies the colour.
const COPY: &str = "📋";

pub fn install(context: &egui::Context) {
    context.add_glyph_rasterizer(GlyphRasterizer::new("fogline::icons", two_pages));
}

/// A page, and the corner of another behind it.
fn two_pages(request: &GlyphRasterizerRequest) -> Option<RasterizedGlyph> {
    let side = (request.cluster == COPY).then_some((0.85 * request.font_size_px) as usize)?;
    let (pen, shift) = (side.div_ceil(12), side / 3);
    let mut image = ColorImage::filled([side; 2], Color32::TRANSPARENT);
    for start in [0, shift] {
        let page = start..start + side - shift;
        let is_edge = |at: usize| at < page.start + pen || at + pen >= page.end;
        for (x, y) in page.clone().flat_map(|y| page.clone().map(move |x| (x, y))) {
            image[(x, y)] = if is_edge(x) || is_edge(y) { Color32::WHITE } else { Color32::TRANSPARENT };
        }
    }
    let bitmap = GlyphBitmap { image, offset_px: vec2(0.0, 1.0 - side as f32), is_color: false };
    Some(RasterizedGlyph { bitmap, advance_px: side as f32 })
}
