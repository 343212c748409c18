//! No text is clipped or overlaps other text, whatever the names and the values.

use super::canvas::Shape;
use super::scatter::{Area, overlap};
use super::style::Align;
use super::*;

fn plots(names: &[String], value: impl Fn(usize) -> f64) -> [Plot; 5] {
    let name = || names[0].clone();
    let all = || names.iter().enumerate();
    let bar = |n| Bar {
        value: value(n),
        interval: [value(n) - 1.0, value(n) + 1.0],
        text: "100.00%".into(),
        ink: Ink::GOOD,
    };

    let line = |(n, name): (usize, &String)| Line {
        name: name.clone(),
        ink: Ink::series(n),
        dash: n,
        points: all().map(|(x, _)| Point::plain(x as f64, value(x))).collect(),
    };

    let panel = || Panel { title: name(), lines: all().take(6).map(line).collect() };
    let lines = |categories, panels| {
        Plot::Lines(Lines { x_label: name(), y_label: name(), categories, reach: 0.0, panels })
    };

    let tiles =
        vec![
            all().map(|(n, _)| Tile { lean: Some(value(n) / 100.0), text: "-100.0".into() }).collect();
            names.len()
        ];
    let scale = ["0%", "50%", "100%"].map(String::from);
    let dots = all()
        .map(|(n, name)| Dot { name: name.clone(), x: (n * n) as f64, y: value(n), marked: n % 3 == 0 })
        .collect();

    [
        Plot::Bars(Bars {
            axis: name(),
            reach: 0.0,
            legend: all().take(4).map(|(n, name)| (name.clone(), Ink::series(n))).collect(),
            groups: all().map(|(n, name)| (name.clone(), vec![bar(n); 1 + n % 3])).collect(),
        }),
        lines(names.to_vec(), vec![panel()]),
        lines(Vec::new(), vec![panel(), panel(), panel()]),
        Plot::Heat(Heat {
            x_label: name(),
            y_label: name(),
            columns: names.to_vec(),
            rows: names.to_vec(),
            tiles,
            scale,
        }),
        Plot::Scatter(Scatter {
            x_label: name(),
            y_label: name(),
            legend: [name(), name(), name()],
            dots,
            curve: Vec::new(),
        }),
    ]
}

fn text_areas(canvas: &Canvas) -> Vec<(&String, Area)> {
    let areas = canvas.shapes.iter().filter_map(|shape| {
        let Shape::Text((x, y), text, style, align) = shape else { return None };
        let width = style.width(text);
        let half = style.size / 2.0;
        let left = x - width * [0.0, 0.5, 1.0, 0.0][*align as usize];
        Some((
            text,
            if *align == Align::Upward {
                [x - half, *y, x + half, y + width]
            } else {
                [left, y - half, left + width, y + half]
            },
        ))
    });

    areas.collect()
}

#[test]
fn text_is_never_clipped_and_never_overlaps() {
    let namings: [fn(usize) -> String; 3] = [
        |n| n.to_string(),
        |n| format!("{n:W<40}"),
        |n| format!("The Honourable Eneri Shugilii, number {n:02}"),
    ];

    let values: [fn(usize) -> f64; 4] =
        [|_| 0.0, |_| 100.0, |n| n as f64 * 7.0 % 100.0 - 50.0, |n| n as f64 * 1e-7];
    for (naming, value, count) in namings
        .iter()
        .flat_map(|n| values.iter().flat_map(move |v| [1, 2, 30, 60].map(|count| (n, v, count))))
    {
        let names: Vec<_> = (0..count).map(naming).collect();
        for (kind, plot) in plots(&names, value).into_iter().enumerate() {
            let chart = Chart::new("test", &names[0], &names[0], plot);
            for canvas in [WIDE, NARROW].map(|width| chart.layout(width)) {
                let areas = text_areas(&canvas);
                for (at, (text, area)) in areas.iter().enumerate() {
                    let inside = area[0] >= 0.0
                        && area[1] >= 0.0
                        && area[2] <= canvas.width + 1e-9
                        && area[3] <= canvas.height;
                    assert!(inside, "plot {kind} of {count} at {}: `{text}` is clipped", canvas.width);
                    let hit = areas[..at].iter().find(|(_, other)| overlap(*area, *other));
                    assert!(
                        hit.is_none(),
                        "plot {kind} of {count} at {}: `{text}` overlaps {hit:?}",
                        canvas.width
                    );
                }
            }
        }
    }
}

#[test]
fn flat_and_single_values_draw_and_names_stay_text() {
    for plot in plots(&["<b>&\"".to_string()], |_| 0.0) {
        let [png, svg] = Chart::new("test", "<script>", "", plot).files().unwrap().map(|file| file.bytes);
        let svg = String::from_utf8(svg).unwrap();
        assert!(png.starts_with(b"\x89PNG"));
        assert!(svg.contains("&lt;script&gt;") && !svg.contains("<b>") && !svg.contains("NaN"));
    }
}

#[test]
fn a_title_has_the_scripts_that_the_bold_face_lacks() {
    let title = style::Style::TITLE;

    assert!(title.bold);
    assert_eq!(lettering::missing_letters("Nguyễn ნინო Արամ 武", title), ['武']);
}
