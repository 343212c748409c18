//! Charts. Each kind lays itself out as shapes, with every text measured, and plotters draws the shapes.

mod axis;
mod bars;
mod canvas;
mod heat;
mod lettering;
mod lines;
mod render;
mod scatter;
mod style;

use super::File;
use crate::error::Result;
pub use bars::{Bar, Bars};
use canvas::{Canvas, Shape};
pub use heat::{Heat, Tile};
pub use lines::{Line, Lines, Panel, Point, thinned};
pub use scatter::{Dot, Scatter};
pub use style::Ink;
use style::Style;

/// The widths that charts are laid out for, in points. A PNG has two pixels to the point.
pub const WIDE: f64 = 840.0;
pub const NARROW: f64 = 380.0;

pub enum Plot {
    Bars(Bars),
    Lines(Lines),
    Heat(Heat),
    Scatter(Scatter),
}

pub struct Chart {
    /// The name of its files, without an ending.
    pub name: String,
    pub title: String,
    pub note: String,
    pub plot: Plot,
}

impl Chart {
    pub fn new(
        name: impl AsRef<str>,
        title: impl Into<String>,
        note: impl Into<String>,
        plot: Plot,
    ) -> Chart {
        let safe: String =
            name.as_ref().chars().take(80).map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        Chart { name: crate::rules::plain_name(&safe), title: title.into(), note: note.into(), plot }
    }

    pub fn layout(&self, width: f64) -> Canvas {
        let mut canvas =
            Canvas::new(if let Plot::Heat(heat) = &self.plot { heat.width(width) } else { width });
        canvas.paragraph(&self.title, Style::TITLE);
        canvas.paragraph(&self.note, Style::NOTE);
        canvas.height += 8.0;
        match &self.plot {
            Plot::Bars(bars) => bars.draw(&mut canvas),
            Plot::Lines(lines) => lines.draw(&mut canvas),
            Plot::Heat(heat) => heat.draw(&mut canvas),
            Plot::Scatter(scatter) => scatter.draw(&mut canvas),
        }

        canvas.height += canvas::MARGIN;
        canvas
    }

    /// All the words on it, with those of its title and its note unbroken.
    pub fn texts(&self) -> Vec<String> {
        let text = |shape| if let Shape::Text(_, text, ..) = shape { Some(text) } else { None };
        let drawn = self.layout(WIDE).shapes.into_iter().filter_map(text);
        [self.title.clone(), self.note.clone()].into_iter().chain(drawn).collect()
    }

    /// The characters that its PNG shows as boxes.
    pub fn missing_letters(&self) -> Vec<char> {
        let missing = |shape| match shape {
            Shape::Text(_, text, style, _) => lettering::missing_letters(&text, style),
            _ => Vec::new(),
        };
        self.layout(WIDE).shapes.into_iter().flat_map(missing).collect()
    }

    pub fn files(&self) -> Result<[File; 2]> {
        let canvas = self.layout(WIDE);
        Ok([
            File::new(format!("{}.png", self.name), canvas.png()?),
            File::new(format!("{}.svg", self.name), canvas.svg()?),
        ])
    }
}

#[cfg(test)]
mod tests;
