//! Shapes on a page that grows downward.

use super::style::{Align, Ink, Style};
use crate::prose::printable;

pub const MARGIN: f64 = 14.0;

pub type Spot = (f64, f64);

#[derive(Debug)]
pub enum Shape {
    Box(Spot, Spot, Ink),
    Stroke(Spot, Spot, f64, Ink),
    /// A see-through area.
    Band(Vec<Spot>, Ink),
    Disc(Spot, f64, Ink),
    /// Its spot is halfway up the line of text.
    Text(Spot, String, Style, Align),
}

/// How a key in a legend is marked.
#[derive(Clone, Copy)]
pub enum Mark {
    Swatch(Ink),
    Line(Ink, usize),
}

/// The lengths of dashes and gaps, for lines that must differ without colour.
const DASHES: [[f64; 2]; 4] = [[f64::INFINITY, 0.0], [8.0, 4.0], [2.5, 3.5], [15.0, 4.0]];

pub struct Canvas {
    pub width: f64,
    /// How far down the page is filled.
    pub height: f64,
    pub shapes: Vec<Shape>,
}

impl Canvas {
    pub fn new(width: f64) -> Canvas {
        Canvas { width, height: MARGIN, shapes: Vec::new() }
    }

    pub fn text(&mut self, at: Spot, text: &str, style: Style, align: Align) {
        if !text.is_empty() {
            self.shapes.push(Shape::Text(at, printable(text).into_owned(), style, align));
        }
    }

    /// Lines of text, with `at` halfway down them.
    pub fn block(&mut self, (x, y): Spot, lines: &[String], style: Style, align: Align) {
        for (number, line) in lines.iter().enumerate() {
            let offset = (number as f64 - (lines.len() - 1) as f64 / 2.0) * style.line_height();
            self.text(
                if align == Align::Upward { (x + offset, y) } else { (x, y + offset) },
                line,
                style,
                align,
            );
        }
    }

    pub fn stroke(&mut self, from: Spot, to: Spot, width: f64, ink: Ink) {
        self.shapes.push(Shape::Stroke(from, to, width, ink));
    }

    /// Adds text at the foot of the page, between `left` and `right`.
    pub fn paragraph_within(&mut self, [left, right]: [f64; 2], text: &str, style: Style, align: Align) {
        for line in style.wrap(text, right - left) {
            let x = if align == Align::Centre { (left + right) / 2.0 } else { left };
            self.text((x, self.height + style.line_height() / 2.0), &line, style, align);
            self.height += style.line_height() + 1.0;
        }
    }

    pub fn paragraph(&mut self, text: &str, style: Style) {
        self.paragraph_within([MARGIN, self.width - MARGIN], text, style, Align::Left);
    }

    /// A line through `spots`, drawn piece by piece: a sharp corner in a thick path can hang plotters.
    pub fn polyline(&mut self, spots: &[Spot], ink: Ink, dash: usize) {
        let pattern = DASHES[dash % DASHES.len()];
        let mut gap = false;
        let mut left = pattern[0];

        for pair in spots.windows(2) {
            let dx = pair[1].0 - pair[0].0;
            let dy = pair[1].1 - pair[0].1;
            let length = (dx * dx + dy * dy).sqrt();
            let along =
                |distance: f64| (pair[0].0 + dx * distance / length, pair[0].1 + dy * distance / length);
            let mut done = 0.0;
            while done < length {
                let step = left.min(length - done);
                if !gap {
                    self.stroke(along(done), along(done + step), 2.0, ink);
                }

                (done, left) = (done + step.max(1e-6), left - step);
                if left <= 0.0 {
                    gap = !gap;
                    left = pattern[usize::from(gap)];
                }
            }
        }
    }

    /// Adds keys at the foot of the page, as many to a line as fit.
    pub fn legend(&mut self, keys: &[(&str, Mark)]) {
        let style = Style::LABEL;
        let mut x = MARGIN;
        let mut row_height = 0.0;

        for &(name, mark) in keys.iter().filter(|(name, _)| !name.is_empty()) {
            let mark_width = if matches!(mark, Mark::Swatch(_)) { 18.0 } else { 34.0 };
            let lines = style.wrap(name, self.width - 2.0 * MARGIN - mark_width);
            let width = mark_width + style.widest(&lines);
            if x + width > self.width - MARGIN {
                (self.height, x, row_height) = (self.height + row_height, MARGIN, 0.0);
            }

            let y = self.height + style.line_height() / 2.0;
            let height = lines.len() as f64 * style.line_height();
            match mark {
                Mark::Swatch(ink) => self.shapes.push(Shape::Box((x, y - 6.0), (x + 12.0, y + 6.0), ink)),
                Mark::Line(ink, dash) => self.polyline(&[(x, y), (x + 28.0, y)], ink, dash),
            }

            self.block((x + mark_width, self.height + height / 2.0), &lines, style, Align::Left);
            (x, row_height) = (x + width + 18.0, f64::max(row_height, height + 3.0));
        }

        self.height += row_height + 6.0;
    }
}
