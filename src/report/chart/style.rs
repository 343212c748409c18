//! Colours, and the styles of text.

/// Pixels to the point. Both formats use it, since plotters draws on whole numbers.
pub const SCALE: f64 = 2.0;

/// A colour. Those for data are Okabe and Ito's, which colour-blind readers can tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink(pub(super) u8, pub(super) u8, pub(super) u8);

impl Ink {
    pub const SIDES: [Ink; 2] = [Ink(0, 114, 178), Ink(213, 94, 0)];
    pub const BOTH: Ink = Ink(204, 121, 167);
    pub const NEITHER: Ink = Ink(160, 166, 173);
    pub const GOOD: Ink = Ink(0, 158, 115);
    pub(super) const TEXT: Ink = Ink(28, 33, 40);
    pub(super) const MUTED: Ink = Ink(87, 96, 106);
    pub(super) const GRID: Ink = Ink(226, 230, 235);
    pub(super) const PAPER: Ink = Ink(255, 255, 255);

    /// For series that are not sides.
    pub fn series(number: usize) -> Ink {
        [Ink::TEXT, Ink::GOOD, Ink(230, 159, 0), Ink::BOTH, Ink(86, 180, 233)][number % 5]
    }

    /// This colour at `strength` from 0, the paper, to 1.
    pub(super) fn tint(self, strength: f64) -> Ink {
        let mix = |part: u8| (255.0 - (255.0 - f64::from(part)) * strength.clamp(0.0, 1.0)).round() as u8;
        Ink(mix(self.0), mix(self.1), mix(self.2))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
    /// Turned to read upward, ending at its spot.
    Upward,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub size: f64,
    pub bold: bool,
    pub ink: Ink,
}

impl Style {
    pub const TITLE: Style = Style { size: 20.0, bold: true, ink: Ink::TEXT };
    pub const HEADING: Style = Style { size: 14.0, bold: true, ink: Ink::TEXT };
    pub const LABEL: Style = Style { size: 14.0, bold: false, ink: Ink::TEXT };
    pub const NOTE: Style = Style { size: 14.0, bold: false, ink: Ink::MUTED };
    pub const SMALL: Style = Style { size: 13.0, bold: false, ink: Ink::TEXT };

    pub fn line_height(self) -> f64 {
        self.size + 3.0
    }
}
