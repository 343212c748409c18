//! Lines with interval bands, in one panel or in several on the same scales.

use itertools::Itertools;

use super::axis::{Axis, label_across};
use super::canvas::{Canvas, MARGIN, Mark, Shape};
use super::style::{Align, Ink, Style};
use crate::order::Order;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub band: [f64; 2],
}

impl Point {
    pub fn plain(x: f64, y: f64) -> Point {
        Point { x, y, band: [y; 2] }
    }
}

/// About one for each pixel across.
const MOST_POINTS: usize = 1500;

/// Few enough `points` to draw. Of each run of them the lowest and the highest stay, so that no peak is lost.
pub fn thinned(points: Vec<Point>) -> Vec<Point> {
    if points.len() <= MOST_POINTS {
        return points;
    }

    let extremes = |run: &[Point]| {
        let ends = run.iter().copied().minmax_by(|one, other| one.y.total_cmp(&other.y));
        let mut ends: [Point; 2] = ends.into_option().expect("a run has points").into();
        ends.order_by(|one, other| one.x.total_cmp(&other.x));
        ends
    };
    points.chunks(points.len().div_ceil(MOST_POINTS / 2)).flat_map(extremes).collect()
}

pub struct Line {
    pub name: String,
    pub ink: Ink,
    /// 0 is solid.
    pub dash: usize,
    pub points: Vec<Point>,
}

pub struct Panel {
    pub title: String,
    pub lines: Vec<Line>,
}

pub struct Lines {
    pub x_label: String,
    pub y_label: String,
    /// The names of x = 0, 1, 2..., if it is not a number.
    pub categories: Vec<String>,
    /// A value that the y axis reaches whatever the data.
    pub reach: f64,
    pub panels: Vec<Panel>,
}

/// Draws the grid and the y labels of a plot at the foot of the page, and returns its x and y spans.
pub fn frame(canvas: &mut Canvas, [left, right]: [f64; 2], height: f64, y_axis: &Axis) -> [[f64; 2]; 2] {
    let left = left + Style::SMALL.widest(y_axis.ticks.iter().map(|(_, text)| text)) + 8.0;
    let up = [canvas.height + 8.0 + height, canvas.height + 8.0];

    for (number, (y, text)) in y_axis.labels(up).into_iter().enumerate() {
        canvas.stroke((left, y), (right, y), 1.0, if number == 0 { Ink::MUTED } else { Ink::GRID });
        canvas.text((left - 6.0, y), text, Style::SMALL, Align::Right);
    }

    canvas.height = up[0] + 4.0;
    [[left + 12.0, right - 12.0], up]
}

impl Lines {
    pub fn draw(&self, canvas: &mut Canvas) {
        let lines = || self.panels.iter().flat_map(|panel| &panel.lines);
        let mut keys: Vec<(&str, Mark)> = Vec::new();

        for line in lines() {
            if keys.iter().all(|(name, _)| *name != line.name) {
                keys.push((&line.name, Mark::Line(line.ink, line.dash)));
            }
        }

        canvas.legend(&keys);
        canvas.paragraph(&self.y_label, Style::NOTE);

        let across = if self.panels.len() > 1 && canvas.width > 600.0 { 2 } else { 1 };
        let width = (canvas.width - MARGIN) / across as f64 - MARGIN;
        let height = if self.panels.len() > 1 { 160.0 } else { (width * 0.42).max(210.0) };
        let points = || lines().flat_map(|line| &line.points);
        let y_axis =
            Axis::around(points().flat_map(|point| point.band).chain([0.0, self.reach]), height / 34.0, 0.0);
        let x_axis = if self.categories.is_empty() {
            Axis::around(points().map(|point| point.x), width / 60.0, 1.0)
        } else {
            let ticks = (0..).map(f64::from).zip(self.categories.iter().cloned()).collect();
            Axis { ticks, low: -0.5, high: self.categories.len() as f64 - 0.5 }
        };

        for row in self.panels.chunks(across) {
            let spans = (0..row.len())
                .map(|column| MARGIN + column as f64 * (width + MARGIN))
                .map(|left| [left, left + width]);

            side_by_side(canvas, row.iter().zip(spans.clone()), |canvas, (panel, span)| {
                canvas.height += 4.0;
                canvas.paragraph_within(span, &panel.title, Style::HEADING, Align::Left);
            });

            side_by_side(canvas, row.iter().zip(spans), |canvas, (panel, span)| {
                let [along, up] = frame(canvas, span, height, &y_axis);
                let spot = |x, y| (x_axis.place(x, along), y_axis.place(y, up));

                for line in panel
                    .lines
                    .iter()
                    .filter(|line| line.points.iter().any(|point| point.band[0] < point.band[1]))
                {
                    let edge =
                        |side: usize| line.points.iter().map(move |point| spot(point.x, point.band[side]));
                    canvas.shapes.push(Shape::Band(edge(0).chain(edge(1).rev()).collect(), line.ink));
                    if let [alone] = line.points[..] {
                        canvas.stroke(
                            spot(alone.x, alone.band[0]),
                            spot(alone.x, alone.band[1]),
                            1.0,
                            line.ink,
                        );
                    }
                }

                for line in &panel.lines {
                    let spots: Vec<_> = line.points.iter().map(|point| spot(point.x, point.y)).collect();
                    canvas.polyline(&spots, line.ink, line.dash);
                    if spots.len() == 1 || spots.len() <= 35 && self.panels.len() == 1 {
                        canvas.shapes.extend(spots.iter().map(|&spot| Shape::Disc(spot, 3.0, line.ink)));
                    }
                }

                label_across(canvas, &x_axis.labels(along));
            });
        }

        canvas.paragraph_within([MARGIN, canvas.width - MARGIN], &self.x_label, Style::NOTE, Align::Centre);
    }
}

/// Draws each part from the same height, and leaves the page as long as the longest made it.
fn side_by_side<T>(
    canvas: &mut Canvas,
    parts: impl Iterator<Item = T>,
    mut draw: impl FnMut(&mut Canvas, T),
) {
    let top = canvas.height;
    let mut foot = canvas.height;

    for part in parts {
        canvas.height = top;
        draw(canvas, part);
        foot = foot.max(canvas.height);
    }

    canvas.height = foot;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thinned_line_keeps_its_peak_and_its_dip() {
        let height = |x: u32| match x {
            777 => 9.0,
            54_321 => -9.0,
            _ => 0.0,
        };
        let points = thinned((0..100_000).map(|x| Point::plain(x.into(), height(x))).collect());

        let extremes = points.iter().filter(|point| point.y != 0.0).map(|point| point.x).collect_vec();
        assert_eq!(extremes, [777.0, 54_321.0]);
        assert!(points.len() <= MOST_POINTS && points.is_sorted_by_key(|point| point.x));
    }
}
