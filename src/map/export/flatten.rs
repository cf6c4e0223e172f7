//! Paints a map's art into one picture.

use glam::{DAffine2, Vec2};
use resvg::tiny_skia::{
    ColorU8, FillRule, FilterQuality, Paint, PathBuilder, Pattern, Pixmap, SpreadMode, Transform,
};

use crate::geometry::Point;
use crate::map::{Art, Picture};

/// `to_pixels` takes the world onto a picture of this size. None if it is too large to make.
pub fn flatten(art: &Art, to_pixels: DAffine2, width: u32, height: u32) -> Option<Picture> {
    let mut canvas = Pixmap::new(width, height)?;
    let sheets = art.pictures.iter().map(|picture| premultiplied(picture)).collect::<Option<Vec<_>>>()?;
    let quality = if art.smooth { FilterQuality::Bilinear } else { FilterQuality::Nearest };
    for quad in &art.quads {
        let corners = quad.corners.map(|corner| to_pixels.transform_point2(corner));
        let source = quad.source.map(|corner| Vec2::from(corner).as_dvec2());
        let placing = (frame(corners) * frame(source).inverse()).to_cols_array().map(|value| value as f32);
        let [sx, ky, kx, sy, tx, ty] = placing;
        let transform = Transform { sx, ky, kx, sy, tx, ty };
        let shader =
            Pattern::new(sheets[quad.picture].as_ref(), SpreadMode::Pad, quality, quad.opacity, transform);
        let [first, rest @ ..] = corners.map(|corner| corner.as_vec2());
        let mut outline = PathBuilder::new();
        outline.move_to(first.x, first.y);
        rest.iter().for_each(|corner| outline.line_to(corner.x, corner.y));
        if let Some(outline) = outline.finish().filter(|_| transform.is_finite()) {
            // Soft edges would show the seams between tiles.
            let paint = Paint { shader, anti_alias: false, ..Paint::default() };
            canvas.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }
    Some(Picture::new(width, height, canvas.take_demultiplied()))
}

/// From the unit square onto a parallelogram.
fn frame([origin, right, _, down]: [Point; 4]) -> DAffine2 {
    DAffine2::from_cols(right - origin, down - origin, origin)
}

fn premultiplied(picture: &Picture) -> Option<Pixmap> {
    let mut sheet = Pixmap::new(picture.width, picture.height)?;
    for (pixel, &[red, green, blue, alpha]) in sheet.pixels_mut().iter_mut().zip(picture.pixels.as_chunks().0)
    {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(sheet)
}
