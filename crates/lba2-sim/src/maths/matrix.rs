use lba2_formats::{Angle, Vec3};

use super::{Rounding, cos, sin};

/// A rotation in single precision, with the rounding mode that its products use.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Matrix {
    rows: [[f32; 3]; 3],
    rounding: Rounding,
}

impl Matrix {
    /// A turn of `beta` about the y axis, then a tilt of `alpha` about the x axis.
    #[inline]
    pub fn rotation(alpha: Angle, beta: Angle, rounding: Rounding) -> Self {
        let (sin_a, cos_a, sin_b, cos_b) = (sin(alpha), cos(alpha), sin(beta), cos(beta));
        let product = |a, b| rounding.product(a, b);
        let rows = [
            [cos_b, 0.0, sin_b],
            [product(sin_b, sin_a), cos_a, -product(cos_b, sin_a)],
            [-product(cos_a, sin_b), sin_a, product(cos_a, cos_b)],
        ];
        Self { rows, rounding }
    }

    /// A turn about the y axis, then the z axis, then the x axis, by `[x, y, z]`.
    #[inline]
    pub fn orientation([alpha, beta, gamma]: [Angle; 3], rounding: Rounding) -> Self {
        if gamma.steps() == 0 {
            return Self::rotation(alpha, beta, rounding);
        }
        let (sin_a, sin_b, sin_g) = (sin(alpha), sin(beta), sin(gamma));
        let (cos_a, cos_b, cos_g) = (cos(alpha), cos(beta), cos(gamma));
        let product = |a, b| rounding.product(a, b);
        // Single precision is not associative, so the order of these factors matters.
        let mixed = |[a, b, c]: [f32; 3], [d, e]: [f32; 2]| {
            rounding.sum(product(product(a, b), c), product(d, e))
        };
        let rows = [
            [product(cos_g, cos_b), -sin_g, product(cos_g, sin_b)],
            [
                mixed([sin_g, cos_a, cos_b], [sin_b, sin_a]),
                product(cos_a, cos_g),
                mixed([sin_b, sin_g, cos_a], [-cos_b, sin_a]),
            ],
            [
                mixed([sin_a, sin_g, cos_b], [-cos_a, sin_b]),
                product(sin_a, cos_g),
                mixed([sin_a, sin_g, sin_b], [cos_a, cos_b]),
            ],
        ];
        Self { rows, rounding }
    }

    /// This matrix times [`Self::rotation`] of the two angles.
    pub fn turned(&self, alpha: Angle, beta: Angle) -> Self {
        if (alpha.steps(), beta.steps()) == (0, 0) {
            return *self;
        }
        self.times(&Self::rotation(alpha, beta, self.rounding))
    }

    /// The rotation by `other`, then by this matrix.
    pub fn times(&self, other: &Self) -> Self {
        let (columns, rounding) = (other.inverse().rows, self.rounding);
        let element = |row: [f32; 3], column: [f32; 3]| {
            let term = |index: usize| rounding.product(row[index], column[index]);
            rounding.sum(rounding.sum(term(0), term(1)), term(2))
        };
        let mut rows = [[0.0; 3]; 3];
        for (product, row) in rows.iter_mut().zip(self.rows) {
            for (product, column) in product.iter_mut().zip(columns) {
                *product = element(row, column);
            }
        }
        Self { rows, rounding }
    }

    /// The same elements, with another rounding for their products from now on.
    pub(crate) fn used_in(self, rounding: Rounding) -> Self {
        Self { rounding, ..self }
    }

    /// The opposite rotation.
    #[inline]
    pub fn inverse(&self) -> Self {
        let [a, b, c] = self.rows;
        Self { rows: std::array::from_fn(|axis| [a[axis], b[axis], c[axis]]), ..*self }
    }

    /// `point` rotated, and rounded to whole units.
    #[inline(always)]
    pub fn apply(&self, point: Vec3) -> Vec3 {
        let (point, [x, y, z], rounding) = (point.to_array(), self.rows, self.rounding);
        Vec3::new(rounding.dot(point, x), rounding.dot(point, y), rounding.dot(point, z))
    }

    /// `point` rotated and added to `origin`, and only then rounded.
    #[inline(always)]
    pub(crate) fn apply_from(&self, origin: Vec3, Vec3 { x, y, z }: Vec3) -> Vec3 {
        let along =
            |[a, b, c]: [f32; 3], start| self.rounding.dot([x, y, z, start], [a, b, c, 1.0]);
        let [across, up, forward] = self.rows;
        Vec3::new(along(across, origin.x), along(up, origin.y), along(forward, origin.z))
    }
}
