//! Charts. Each kind lays itself out as shapes, with every text measured, and plotters draws the shapes.

mod axis;
mod bars;
mod canvas;
mod heat;
mod lettering;
mod lines;
mod render;
mod scatter;

use super::File;
use crate::error::Result;
pub use bars::{Bar, Bars};
use canvas::{Canvas, Shape, Style};
pub use heat::{Heat, Tile};
pub use lines::{Line, Lines, Panel, Point, thinned};
pub use scatter::{Dot, Scatter};

/// The widths that charts are laid out for, in points. A PNG has two pixels to the point.
pub const WIDE: f64 = 840.0;
pub const NARROW: f64 = 380.0;

/// A colour. Those for data are Okabe and Ito's, which colour-blind readers can tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink(u8, u8, u8);

impl Ink {
    pub const SIDES: [Ink; 2] = [Ink(0, 114, 178), Ink(213, 94, 0)];
    pub const BOTH: Ink = Ink(204, 121, 167);
    pub const NEITHER: Ink = Ink(160, 166, 173);
    pub const GOOD: Ink = Ink(0, 158, 115);
    const TEXT: Ink = Ink(28, 33, 40);
    const MUTED: Ink = Ink(87, 96, 106);
    const GRID: Ink = Ink(226, 230, 235);
    const PAPER: Ink = Ink(255, 255, 255);

    /// For series that are not sides.
    pub fn series(number: usize) -> Ink {
        [Ink::TEXT, Ink::GOOD, Ink(230, 159, 0), Ink::BOTH, Ink(86, 180, 233)][number % 5]
    }

    /// This colour at `strength` from 0, the paper, to 1.
    fn tint(self, strength: f64) -> Ink {
        let mix = |part: u8| (255.0 - (255.0 - f64::from(part)) * strength.clamp(0.0, 1.0)).round() as u8;
        Ink(mix(self.0), mix(self.1), mix(self.2))
    }
}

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
