//! A body as rows, for `diff`.

use lba2_formats::body::{Body, Mapping, Vertex};

use super::paint::{Fill, Paint};
use super::pose::{Rest, vector};
use crate::diff::{Outline, Row};

pub(super) fn of(body: &Body) -> Outline {
    let rest = Rest::of(body);
    let normal = |normal: Option<&Vertex>| normal.map(vector).unwrap_or_default().to_string();
    let [min, max] = [body.bounds.min, body.bounds.max].map(|corner| corner.to_array());
    let header = [("flags", format!("{:#x}", body.flags)), ("box", format!("{min:?} to {max:?}"))];
    let mut rows = vec![(String::new(), Row::new("body", header))];
    let mut add = |noun: &str, index: usize, fields: &[(&str, String)]| {
        rows.push((format!("{noun} {index}"), Row::new("", fields.iter().cloned())));
    };
    for (index, joint) in rest.joints.iter().enumerate() {
        add("bone", index, &[("parent", joint.bone.to_string()), ("pivot", joint.at.to_string())]);
    }
    for (index, point) in rest.points.iter().enumerate() {
        let (at, bone) = (("position", point.at.to_string()), ("bone", point.bone.to_string()));
        add("point", index, &[at, bone, ("normal", normal(body.point_normals.get(index)))]);
    }
    let material = |paint: Paint| ("material", paint.to_string());
    let points = |points: &[u16]| ("points", format!("{points:?}"));
    for (index, polygon) in body.polygons.iter().enumerate() {
        let mut fields = vec![material(Paint::of(polygon, body)), points(polygon.corners())];
        if let Some(lit_by) = super::original::face_normal(polygon, body) {
            fields.push(("normal", normal(body.face_normals.get(lit_by))));
        }
        if let Mapping::Corners { uv, .. } = polygon.mapping {
            fields.push(("uv", format!("{:?}", &uv[..polygon.corners().len()])));
        }
        add("polygon", index, &fields);
    }
    for (index, line) in body.lines.iter().enumerate() {
        let paint = Paint::plain(Fill::Line(line.kind), line.colour);
        add("line", index, &[material(paint), points(&[line.from, line.to])]);
    }
    for (index, sphere) in body.spheres.iter().enumerate() {
        let paint = material(Paint::plain(Fill::Sphere(sphere.kind), sphere.colour));
        let radius = ("radius", sphere.radius.to_string());
        add("sphere", index, &[paint, ("centre", sphere.centre.to_string()), radius]);
    }
    rows
}
