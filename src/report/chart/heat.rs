//! A heat map, from side b's colour through white to side a's, with the figure in each cell.

use super::axis::label_across;
use super::canvas::{Canvas, MARGIN, Shape};
use super::style::{Align, Ink, Style};

#[derive(Clone, Default)]
pub struct Tile {
    /// From -1, best for b, to 1, best for a. A tile without it is left plain.
    pub lean: Option<f64>,
    pub text: String,
}

pub struct Heat {
    pub x_label: String,
    pub y_label: String,
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// By row.
    pub tiles: Vec<Vec<Tile>>,
    /// What a lean of -1, 0 and 1 stands for.
    pub scale: [String; 3],
}

/// With more rows or columns than this, tiles are too small for figures.
const MOST_WITH_FIGURES: usize = 48;
const ROW: f64 = 24.0;

/// Stops short of the full colour, so that dark figures stay readable on every tile.
fn ink(lean: f64) -> Ink {
    Ink::SIDES[usize::from(lean < 0.0)].tint(lean.abs().min(1.0) * 0.68)
}

impl Heat {
    /// Spreads the colours of a map of shares around the lean `centre`, as far as its tiles go.
    pub fn centre_on(&mut self, centre: f64) {
        let leans = self.tiles.iter_mut().flatten().filter_map(|tile| tile.lean.as_mut()).collect::<Vec<_>>();
        let reach = leans.iter().map(|lean| (**lean - centre).abs()).fold(0.02, f64::max);
        leans.into_iter().for_each(|lean| *lean = (*lean - centre) / reach);
        self.scale = [
            format!("-{:.0}", 50.0 * reach),
            format!("{:.1}%", 50.0 * (centre + 1.0)),
            format!("+{:.0}", 50.0 * reach),
        ];
    }

    fn has_figures(&self) -> bool {
        self.columns.len() <= MOST_WITH_FIGURES && self.rows.len() <= 3 * MOST_WITH_FIGURES
    }

    fn names_width(&self, page: f64) -> f64 {
        Style::LABEL.widest(&self.rows).min(page * 0.3).min(240.0)
    }

    /// The width that it needs, if `wanted` is not enough.
    pub fn width(&self, wanted: f64) -> f64 {
        if !self.has_figures() {
            return wanted;
        }

        let tile = Style::SMALL.widest(self.tiles.iter().flatten().map(|tile| &tile.text)).max(14.0) + 8.0;
        let needed = |page| 2.0 * MARGIN + self.names_width(page) + 8.0 + tile * self.columns.len() as f64;
        if needed(wanted) <= wanted { wanted } else { needed(f64::MAX).ceil() }
    }

    fn draw_scale(&self, canvas: &mut Canvas) {
        let width = (canvas.width - 2.0 * MARGIN).min(340.0);
        let top = canvas.height;

        for step in 0..41 {
            let x = |step| MARGIN + width * f64::from(step) / 41.0;
            canvas.shapes.push(Shape::Box(
                (x(step), top),
                (x(step + 1), top + 9.0),
                ink(f64::from(step - 20) / 20.0),
            ));
        }

        for ((text, share), align) in
            self.scale.iter().zip([0.0, 0.5, 1.0]).zip([Align::Left, Align::Centre, Align::Right])
        {
            canvas.text((MARGIN + width * share, top + 19.0), text, Style::SMALL, align);
        }

        canvas.height += 36.0;
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_scale(canvas);
        canvas.paragraph(&self.y_label, Style::NOTE);
        let figures = self.has_figures();
        let names = self.names_width(canvas.width);
        let left = MARGIN + names + 8.0;
        let width = ((canvas.width - MARGIN - left) / self.columns.len() as f64).min(150.0);
        let gap = if figures { 1.0 } else { 0.0 };
        let thin = (600.0 / self.rows.len() as f64).min(ROW);
        let mut free_from = canvas.height;

        for (name, tiles) in self.rows.iter().zip(&self.tiles) {
            let lines = Style::LABEL.wrap(name, names);
            let tall = lines.len() as f64 * Style::LABEL.line_height();
            let top = canvas.height;
            let height = if figures { ROW.max(tall + 4.0) } else { thin };
            let middle = top + height / 2.0;
            if middle - tall / 2.0 >= free_from {
                canvas.block((left - 8.0, middle), &lines, Style::LABEL, Align::Right);
                free_from = middle + tall / 2.0;
            }

            for (column, tile) in tiles.iter().enumerate() {
                let x = left + column as f64 * width;
                let fill = tile.lean.map_or(Ink::GRID.tint(0.35), ink);
                canvas.shapes.push(Shape::Box(
                    (x + gap, top + gap),
                    (x + width - gap, top + height - gap),
                    fill,
                ));

                if figures {
                    let style = Style {
                        ink: if tile.lean.is_some() { Ink::TEXT } else { Ink::MUTED },
                        ..Style::SMALL
                    };

                    canvas.text((x + width / 2.0, middle), &tile.text, style, Align::Centre);
                }
            }

            canvas.height += height;
        }

        canvas.height = canvas.height.max(free_from);
        let labels: Vec<_> = self
            .columns
            .iter()
            .enumerate()
            .map(|(column, name)| (left + (column as f64 + 0.5) * width, name.as_str()))
            .collect();

        label_across(canvas, &labels);
        canvas.paragraph_within(
            [left, left + width * self.columns.len() as f64],
            &self.x_label,
            Style::NOTE,
            Align::Centre,
        );
    }
}
