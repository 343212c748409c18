//! Named dots over a logarithmic x axis.

use super::axis::{Axis, label_across};
use super::canvas::{Canvas, MARGIN, Mark, Shape, Spot};
use super::lines::frame;
use super::style::{Align, Ink, Style};
use crate::order::Order;

/// Pale, so that names can be read across it.
const CURVE: Ink = Ink(160, 208, 238);

pub struct Dot {
    pub name: String,
    pub x: f64,
    pub y: f64,
    pub marked: bool,
}

pub struct Scatter {
    pub x_label: String,
    pub y_label: String,
    /// What the marked dots are, what the others are, and what the curve is.
    pub legend: [String; 3],
    pub dots: Vec<Dot>,
    /// The x and y of each of its corners. It lies among the dots.
    pub curve: Vec<[f64; 2]>,
}

/// Left, top, right and bottom.
pub type Area = [f64; 4];

pub fn overlap(one: Area, other: Area) -> bool {
    one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3]
}

/// The free area for a name of `width` that is nearest to its dot.
fn place_name((x, y): Spot, width: f64, within: Area, taken: &[Area]) -> Option<Area> {
    let rises = (0..80).map(|n| f64::from((n + 1) / 2) * if n % 2 == 0 { 5.0 } else { -5.0 });
    let lefts = |rise: f64| [x + 8.0 + rise.abs().min(12.0), x - 8.0 - rise.abs().min(12.0) - width];
    let mut areas =
        rises.flat_map(|rise| lefts(rise).map(|left| [left, y + rise - 7.5, left + width, y + rise + 7.5]));
    areas.find(|&area| {
        let inside =
            area[0] >= within[0] && area[1] >= within[1] && area[2] <= within[2] && area[3] <= within[3];
        inside && !taken.iter().any(|&other| overlap(area, other))
    })
}

impl Scatter {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.legend(&[
            (&self.legend[0], Mark::Swatch(Ink::GOOD)),
            (&self.legend[1], Mark::Swatch(Ink::NEITHER)),
            (if self.curve.is_empty() { "" } else { &self.legend[2] }, Mark::Line(CURVE, 0)),
        ]);

        canvas.paragraph(&self.y_label, Style::NOTE);
        // Something free stands one step left of the cheapest power of ten.
        let powers = || self.dots.iter().filter(|dot| dot.x > 0.0).map(|dot| libm::log10(dot.x));
        let free = powers().fold(f64::MAX, f64::min).min(9.0).floor() - 1.0;
        let power = |x: f64| if x > 0.0 { libm::log10(x) } else { free };
        let mut x_axis = Axis::around(self.dots.iter().map(|dot| power(dot.x)), 12.0, 1.0);
        x_axis.ticks.iter_mut().for_each(|(at, text)| {
            *text = format!("{:.0}", if *at == free { 0.0 } else { libm::exp10(*at) })
        });

        let y_axis = Axis::around(self.dots.iter().map(|dot| dot.y), 8.0, 0.0);
        let [along, up] = frame(canvas, [MARGIN, canvas.width - MARGIN], 420.0, &y_axis);

        let spot = |[x, y]: [f64; 2]| (x_axis.place(power(x), along), y_axis.place(y, up));
        let spots: Vec<_> = self.dots.iter().map(|dot| spot([dot.x, dot.y])).collect();
        let corners: Vec<_> = self.curve.iter().copied().map(spot).collect();
        canvas.polyline(&corners, CURVE, 0);

        let mut taken: Vec<Area> = spots.iter().map(|&(x, y)| [x - 5.0, y - 5.0, x + 5.0, y + 5.0]).collect();
        let mut order: Vec<_> = self.dots.iter().zip(spots).collect();
        order.order_by_key(|(dot, _)| !dot.marked);

        for &(dot, (x, y)) in order.iter().take(80) {
            let style = Style { bold: dot.marked, ..Style::SMALL };
            let within = [along[0] - 10.0, up[1] - 8.0, canvas.width - 2.0, up[0] + 4.0];
            let Some(area) = place_name((x, y), style.width(&dot.name), within, &taken) else { continue };
            let middle = (area[1] + area[3]) / 2.0;
            if (middle - y).abs() > 4.0 {
                canvas.stroke(
                    (x, y),
                    (if area[0] > x { area[0] - 2.0 } else { area[2] + 2.0 }, middle),
                    0.5,
                    Ink::MUTED,
                );
            }

            canvas.text((area[0], middle), &dot.name, style, Align::Left);
            taken.push(area);
        }

        let disc = |&(dot, spot): &(&Dot, Spot)| {
            if dot.marked { Shape::Disc(spot, 5.0, Ink::GOOD) } else { Shape::Disc(spot, 3.5, Ink::NEITHER) }
        };

        canvas.shapes.extend(order.iter().rev().map(disc));
        label_across(canvas, &x_axis.labels(along));
        canvas.paragraph_within([MARGIN, canvas.width - MARGIN], &self.x_label, Style::NOTE, Align::Centre);
    }
}
