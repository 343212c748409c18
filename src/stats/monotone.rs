//! The curve that never falls and lies nearest to some points, by least squares.

/// A corner of the curve: the mean of neighbouring points that would otherwise fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub x: f64,
    pub y: f64,
}

/// Straight between its knots, and level beyond them.
pub struct Monotone(pub Vec<Knot>);

impl Monotone {
    /// Pools adjacent violators. The points come in the order of their x.
    pub fn fit(points: impl IntoIterator<Item = Knot>) -> Monotone {
        let mut pools: Vec<(Knot, f64)> = Vec::new();

        for mut knot in points {
            let mut count = 1.0;
            while let Some((last, more)) = pools.pop_if(|(last, _)| last.y > knot.y || last.x >= knot.x) {
                let mean = |own: f64, other: f64| (own * count + other * more) / (count + more);
                knot = Knot { x: mean(knot.x, last.x), y: mean(knot.y, last.y) };
                count += more;
            }
            pools.push((knot, count));
        }

        Monotone(pools.into_iter().map(|(knot, _)| knot).collect())
    }

    /// None for a curve through no points.
    pub fn at(&self, x: f64) -> Option<f64> {
        let (before, after) = self.0.split_at(self.0.partition_point(|knot| knot.x < x));

        match (before.last(), after.first()) {
            (Some(low), Some(high)) => Some(low.y + (high.y - low.y) * (x - low.x) / (high.x - low.x)),
            (low, high) => low.or(high).map(|end| end.y),
        }
    }
}

#[test]
fn points_that_fall_are_pooled() {
    let points = [[1.0, 1.0], [2.0, 4.0], [3.0, 2.0], [4.0, 6.0], [4.0, 8.0]].map(|[x, y]| Knot { x, y });
    let curve = Monotone::fit(points);

    assert_eq!(curve.0, [[1.0, 1.0], [2.5, 3.0], [4.0, 7.0]].map(|[x, y]| Knot { x, y }));
    assert_eq!([0.0, 1.75, 3.25, 9.0].map(|x| curve.at(x).unwrap()), [1.0, 2.0, 5.0, 7.0]);
}
