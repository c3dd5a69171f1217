//! Compares a picture of the page with the one that is expected.

use std::io::Cursor;

use image::{ImageFormat, Rgb, RgbImage};

/// What a mask is painted with: one step from magenta, so that no page has it.
const MASKED: Rgb<u8> = Rgb([255, 0, 254]);
const CHANGED: Rgb<u8> = Rgb([220, 0, 0]);
/// Of 255. Rounding moves the edges of letters and the steps of gradients by this much from run to run.
const TOLERANCE: u8 = 3;

#[derive(PartialEq)]
pub(crate) struct Bitmap(RgbImage);

impl Bitmap {
    pub(crate) fn decode(png: &[u8]) -> Result<Self, String> {
        let decoded = image::load_from_memory_with_format(png, ImageFormat::Png);
        decoded.map(|picture| Self(picture.into_rgb8())).map_err(|error| error.to_string())
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        self.0.write_to(&mut bytes, ImageFormat::Png).map(|()| bytes.into_inner()).unwrap_or_default()
    }

    /// Paints over a rectangle: left, top, width and height.
    pub(crate) fn mask(&mut self, [x, y, width, height]: [f64; 4]) {
        let span =
            |start: f64, length: f64, limit: u32| start.floor() as u32..((start + length).ceil() as u32).min(limit);
        for row in span(y, height, self.0.height()) {
            span(x, width, self.0.width()).for_each(|column| self.0.put_pixel(column, row, MASKED));
        }
    }

    /// `None` if at most that share of the pixels differ. Else what was observed, with a picture of where.
    pub(crate) fn differs_from(&self, expected: &Self, max_diff: f64, masks: bool) -> Option<(String, Option<Self>)> {
        let ((width, height), wanted) = (self.0.dimensions(), expected.0.dimensions());
        if (width, height) != wanted {
            return Some((format!("it measures {width}x{height}, and the file {}x{}", wanted.0, wanted.1), None));
        }
        // What is masked may have had another size when the file was written.
        let differ = |own: &Rgb<u8>, other: &Rgb<u8>| {
            own != other
                && !(masks && [own, other].contains(&&MASKED))
                && (0..3).any(|at| own[at].abs_diff(other[at]) > TOLERANCE)
        };
        let pairs = || self.0.pixels().zip(expected.0.pixels());
        let changed = if self == expected { 0 } else { pairs().filter(|(own, other)| differ(own, other)).count() };
        let share = changed as f64 / (f64::from(width) * f64::from(height));
        if share <= max_diff {
            return None;
        }
        let marked =
            pairs().flat_map(|(own, other)| if differ(own, other) { CHANGED.0 } else { [204 + own[1] / 5; 3] });
        let observed = format!("{changed} pixels differ, a share of {share:.4}, and `max_diff` is {max_diff}");
        Some((observed, RgbImage::from_raw(width, height, marked.collect()).map(Self)))
    }
}
