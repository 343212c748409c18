//! Horizontal bars from zero, in groups, each with its interval and its figure.

use super::axis::{Axis, label_across};
use super::canvas::{Canvas, MARGIN, Mark, Shape};
use super::style::{Align, Ink, Style};

#[derive(Clone)]
pub struct Bar {
    pub value: f64,
    pub interval: [f64; 2],
    pub text: String,
    pub ink: Ink,
}

pub struct Bars {
    pub axis: String,
    /// A value that the axis reaches whatever the data, such as 100 for percentages.
    pub reach: f64,
    pub legend: Vec<(String, Ink)>,
    pub groups: Vec<(String, Vec<Bar>)>,
}

const BAR: f64 = 17.0;

impl Bars {
    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.legend(
            &self.legend.iter().map(|(name, ink)| (name.as_str(), Mark::Swatch(*ink))).collect::<Vec<_>>(),
        );

        let bars = || self.groups.iter().flat_map(|(_, bars)| bars);
        let names = Style::LABEL.widest(self.groups.iter().map(|(name, _)| name)).min(canvas.width * 0.3);
        let span = [
            MARGIN + names + 12.0,
            canvas.width - MARGIN - Style::SMALL.widest(bars().map(|bar| &bar.text)) - 8.0,
        ];

        let values =
            bars().flat_map(|bar| [bar.value, bar.interval[0], bar.interval[1]]).chain([0.0, self.reach]);
        let axis = Axis::around(values, (span[1] - span[0]) / 80.0, 0.0);
        let top = canvas.height;
        let first_shape = canvas.shapes.len();
        let zero = axis.place(0.0, span);

        for (name, bars) in &self.groups {
            let lines = Style::LABEL.wrap(name, names);
            let height = (bars.len() as f64 * BAR).max(lines.len() as f64 * Style::LABEL.line_height());
            let middle = canvas.height + 5.0 + height / 2.0;
            canvas.block((span[0] - 10.0, middle), &lines, Style::LABEL, Align::Right);

            for (number, bar) in bars.iter().enumerate() {
                let y = middle + (number as f64 - (bars.len() - 1) as f64 / 2.0) * BAR;
                let [end, low, high] =
                    [bar.value, bar.interval[0], bar.interval[1]].map(|value| axis.place(value, span));
                canvas.shapes.push(Shape::Box((zero.min(end), y - 7.0), (zero.max(end), y + 7.0), bar.ink));
                if bar.interval[1] > bar.interval[0] {
                    canvas.stroke((low, y), (high, y), 1.0, Ink::TEXT);
                    [low, high]
                        .into_iter()
                        .for_each(|x| canvas.stroke((x, y - 4.0), (x, y + 4.0), 1.0, Ink::TEXT));
                }

                let x = zero.max(end).max(high) + 6.0;
                canvas.shapes.push(Shape::Box(
                    (x - 1.0, y - 7.0),
                    (x + Style::SMALL.width(&bar.text), y + 7.0),
                    Ink::PAPER,
                ));

                canvas.text((x, y), &bar.text, Style::SMALL, Align::Left);
            }

            canvas.height += height + if bars.len() > 1 { 14.0 } else { 7.0 };
        }

        canvas.height += 3.0;
        let labels = axis.labels(span);
        let foot = canvas.height;
        canvas.shapes.splice(
            first_shape..first_shape,
            labels.iter().map(|&(x, _)| Shape::Stroke((x, top), (x, foot), 1.0, Ink::GRID)),
        );

        canvas.stroke((zero, top), (zero, foot), 1.0, Ink::MUTED);
        label_across(canvas, &labels);
        canvas.paragraph_within([span[0], canvas.width - MARGIN], &self.axis, Style::NOTE, Align::Centre);
    }
}
