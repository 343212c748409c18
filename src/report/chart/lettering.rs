//! Text in the font that is built in. In a browser plotters would ask the page to measure it, and cannot draw it.

use std::convert::Infallible;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, PxScaleFont, ScaleFont};
use plotters::element::{Drawable, PointCollection};
use plotters_backend::text_anchor::{HPos, Pos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontFamily, FontStyle,
    FontTransform,
};

use super::style::{Align, Ink, SCALE, Style};

/// An SVG names this family. DejaVu is wide, so text still fits where a reader's system lacks it.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

/// What plotters divides a size by for an SVG, which gives sizes in ems.
const SIZE_PER_EM: f64 = 1.24;

const MISSING: GlyphId = GlyphId(0);

type Face = PxScaleFont<&'static FontRef<'static>>;

/// The bold face has few scripts, and the regular one stands in for it. `.ci/fonts.py` makes both.
fn face(letter: char, style: Style) -> Face {
    static FACES: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
        [&include_bytes!("fonts/regular.ttf")[..], include_bytes!("fonts/bold.ttf")]
            .map(|bytes| FontRef::try_from_slice(bytes).expect("the built-in font is sound"))
    });
    let [regular, bold] = &*FACES;

    let font = if style.bold && bold.glyph_id(letter) != MISSING { bold } else { regular };
    font.as_scaled((style.size * SCALE) as f32)
}

/// A letter, and the pixels from the start of its line to each of its ends.
#[derive(Clone, Copy)]
struct Letter {
    face: Face,
    glyph: GlyphId,
    start: f32,
    end: f32,
}

fn letters(text: &str, style: Style) -> impl Iterator<Item = Letter> {
    let mut last: Option<Letter> = None;

    text.chars().map(move |letter| {
        let face = face(letter, style);
        let glyph = face.glyph_id(letter);

        let start = match last {
            Some(last) if std::ptr::eq(last.face.font, face.font) => last.end + face.kern(last.glyph, glyph),
            Some(last) => last.end,
            None => 0.0,
        };
        *last.insert(Letter { face, glyph, start, end: start + face.h_advance(glyph) })
    })
}

fn pixels_across(text: &str, style: Style) -> i32 {
    letters(text, style).last().map_or(0, |last| last.end as i32)
}

impl Style {
    pub fn width(self, text: &str) -> f64 {
        f64::from(pixels_across(text, self)) / SCALE + 1.0
    }

    pub fn widest<S: AsRef<str>>(self, texts: impl IntoIterator<Item = S>) -> f64 {
        texts.into_iter().map(|text| self.width(text.as_ref())).fold(0.0, f64::max)
    }

    /// `text` in lines of at most `width`. A word is broken only if it would not fit a line by itself.
    pub fn wrap(self, text: &str, width: f64) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}")) <= width => *line += &format!(" {word}"),
                _ if self.width(word) <= width => lines.push(word.to_string()),
                _ => {
                    let mut piece = String::new();
                    for c in word.chars() {
                        if !piece.is_empty() && self.width(&format!("{piece}{c}")) > width {
                            lines.push(std::mem::take(&mut piece));
                        }

                        piece.push(c);
                    }

                    lines.push(piece);
                }
            }
        }

        lines
    }
}

/// The characters of `text` that the built-in font cannot draw.
pub fn missing_letters(text: &str, style: Style) -> Vec<char> {
    let is_missing = |letter: char| face(letter, style).glyph_id(letter) == MISSING;
    text.chars().filter(|&letter| !letter.is_whitespace() && is_missing(letter)).collect()
}

/// A line of text, for plotters to draw.
pub struct Lettering<'a> {
    pub at: BackendCoord,
    pub text: &'a str,
    pub style: Style,
    pub align: Align,
}

impl<'a> PointCollection<'a, BackendCoord> for &'a Lettering<'_> {
    type Point = &'a BackendCoord;
    type IntoIter = [Self::Point; 1];

    fn point_iter(self) -> Self::IntoIter {
        [&self.at]
    }
}

impl<B: DrawingBackend> Drawable<B> for Lettering<'_> {
    fn draw<I>(&self, _: I, backend: &mut B, _: (u32, u32)) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        backend.draw_text(self.text, self, self.at)
    }
}

impl BackendTextStyle for Lettering<'_> {
    type FontError = Infallible;

    fn color(&self) -> BackendColor {
        let Ink(red, green, blue) = self.style.ink;
        BackendColor { alpha: 1.0, rgb: (red, green, blue) }
    }

    fn size(&self) -> f64 {
        self.style.size * SCALE
    }

    fn transform(&self) -> FontTransform {
        if self.align == Align::Upward { FontTransform::Rotate270 } else { FontTransform::None }
    }

    fn style(&self) -> FontStyle {
        if self.style.bold { FontStyle::Bold } else { FontStyle::Normal }
    }

    fn anchor(&self) -> Pos {
        let across = match self.align {
            Align::Left => HPos::Left,
            Align::Centre => HPos::Center,
            Align::Right | Align::Upward => HPos::Right,
        };
        Pos::new(across, VPos::Center)
    }

    fn family(&self) -> FontFamily<'_> {
        FontFamily::Name(FAMILY)
    }

    fn layout_box(&self, text: &str) -> Result<(BackendCoord, BackendCoord), Infallible> {
        Ok(((0, 0), (pixels_across(text, self.style), (self.size() / SIZE_PER_EM) as i32)))
    }

    fn draw<E, Paint: FnMut(i32, i32, BackendColor) -> Result<(), E>>(
        &self,
        text: &str,
        (left, top): BackendCoord,
        mut paint: Paint,
    ) -> Result<Result<(), E>, Infallible> {
        let mut painted = Ok(());

        for Letter { face, glyph, start, .. } in letters(text, self.style) {
            let Some(outline) = face.outline_glyph(glyph.with_scale(face.scale)) else { continue };
            let corner = outline.px_bounds().min;
            let left = left + (start + corner.x) as i32;
            let top = top + (face.scale.y / 2.0 + corner.y) as i32;

            outline.draw(|across, down, cover| {
                let ink = BackendColor { alpha: cover.into(), ..self.color() };
                if painted.is_ok() {
                    painted = paint(left + across as i32, top + down as i32, ink);
                }
            });
        }
        Ok(painted)
    }
}
