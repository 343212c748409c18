//! Shapes to PNG and SVG, by plotters.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::canvas::{Canvas, Shape, Spot};
use super::lettering::Lettering;
use super::style::{Ink, SCALE};
use crate::error::{Error, Result};

fn colour(Ink(red, green, blue): Ink) -> RGBColor {
    RGBColor(red, green, blue)
}

fn pixel((x, y): Spot) -> (i32, i32) {
    ((x * SCALE).round() as i32, (y * SCALE).round() as i32)
}

fn failed(error: impl std::fmt::Display) -> Error {
    Error::io(
        format!("cannot draw a chart: {error}"),
        "--no-files with --format csv gives the figures without charts",
    )
}

impl Canvas {
    fn size(&self) -> (u32, u32) {
        let (width, height) = pixel((self.width, self.height));
        (width as u32, height as u32)
    }

    fn draw<B: DrawingBackend>(&self, area: DrawingArea<B, Shift>) -> Result<()> {
        area.fill(&WHITE).map_err(failed)?;
        for shape in &self.shapes {
            match shape {
                Shape::Box(from, to, ink) => {
                    area.draw(&Rectangle::new([pixel(*from), pixel(*to)], colour(*ink).filled()))
                }
                Shape::Stroke(from, to, ..) if pixel(*from) == pixel(*to) => Ok(()),
                Shape::Stroke(from, to, width, ink) => area.draw(&PathElement::new(
                    [pixel(*from), pixel(*to)],
                    colour(*ink).stroke_width((width * SCALE) as u32),
                )),
                Shape::Band(spots, ink) => area.draw(&Polygon::new(
                    spots.iter().copied().map(pixel).collect::<Vec<_>>(),
                    colour(*ink).mix(0.2),
                )),
                Shape::Disc(centre, radius, ink) => {
                    area.draw(&Circle::new(pixel(*centre), (radius * SCALE) as i32, colour(*ink).filled()))
                }
                Shape::Text(at, text, style, align) => {
                    area.draw(&Lettering { at: pixel(*at), text, style: *style, align: *align })
                }
            }
            .map_err(failed)?;
        }

        area.present().map_err(failed)
    }

    pub fn svg(&self) -> Result<String> {
        let mut svg = String::new();
        let (width, height) = self.size();
        self.draw(SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area())?;
        let shown_size =
            format!("width=\"{}\" height=\"{}\"", f64::from(width) / SCALE, f64::from(height) / SCALE);
        Ok(svg.replacen(&format!("width=\"{width}\" height=\"{height}\""), &shown_size, 1))
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        let (width, height) = self.size();
        let mut pixels = vec![0; width as usize * height as usize * 3];
        let mut file = Vec::new();
        self.draw(BitMapBackend::with_buffer(&mut pixels, (width, height)).into_drawing_area())?;
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels)).map_err(failed)?;
        Ok(file)
    }
}
