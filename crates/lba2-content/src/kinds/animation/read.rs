//! The curves of a glTF clip. They are taken relative to the file's own rest pose, so it does not
//! matter how an editor has turned the bones' axes.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DMat4, DQuat, DVec3, DVec4, Quat, Vec3};
use gltf::animation::{Channel, Interpolation, Property};
use gltf::{Animation, Node};

use super::curve::{Curve, EXACT, Value};
use super::motion::{Bone, LONGEST, Motion};
use super::rig::bone_name;
use crate::Cause;
use crate::forms::gltf::UNITS_PER_METRE;
use crate::forms::gltf::read::Gltf;

/// The time that a jump takes, and the time between samples of a spline.
const TICK: f64 = 20.0;
const MOST_KEYS: usize = 10_000;

/// The clip of this name, or the only one. A file with none gives its rest pose.
pub(super) fn motion(
    gltf: &Gltf,
    clip: Option<&str>,
    losses: &mut Vec<String>,
) -> Result<Motion, Cause> {
    let numbers = bone_numbers(gltf)?;
    let count = numbers.values().max().ok_or("no node is named bone_00, bone_01 and so on")? + 1;
    let edited = gltf.document.as_json().asset.generator.as_deref() != Some("lba2kit");
    let mut motion = Motion { bones: vec![Bone::default(); count], edited };
    let Some(clip) = choose(gltf, clip)? else {
        losses.push("the file has no animation, so this is its rest pose".into());
        return Ok(motion);
    };
    let (mut seen, mut lost) = (BTreeSet::new(), BTreeSet::new());
    for channel in clip.channels() {
        let (node, property) = (channel.target().node(), channel.target().property());
        let name = node.name().map_or_else(|| format!("node {}", node.index()), String::from);
        if !seen.insert((node.index(), property as u8)) {
            return Err(format!("two channels move the same property of {name}").into());
        }
        let mut unused = Bone::default();
        let bone = numbers.get(&node.index()).map_or(&mut unused, |&n| &mut motion.bones[n]);
        let scales = read(gltf, &channel, bone).map_err(|cause| format!("{name}: {cause}"))?;
        if scales {
            lost.insert(format!("{name} changes size, which the game cannot show"));
        } else if !(unused.turn.is_constant() && unused.shift.is_constant()) {
            lost.insert(format!("{name} moves, but is not a bone; bone_00 moves the actor"));
        }
    }
    losses.extend(lost);
    let start = motion.times().first().copied().unwrap_or_default();
    for Bone { turn, shift } in &mut motion.bones {
        turn.0.iter_mut().for_each(|key| key.0 -= start);
        shift.0.iter_mut().for_each(|key| key.0 -= start);
    }
    Ok(motion)
}

/// The bone of each node that is one. Blender may have added to a name, as in `bone_03.001`.
fn bone_numbers(gltf: &Gltf) -> Result<BTreeMap<usize, usize>, Cause> {
    let number = |node: &Node<'_>| {
        let name = node.name()?.to_lowercase();
        name.strip_prefix("bone_")?.split('.').next()?.parse::<u8>().ok().map(usize::from)
    };
    let mut nodes = BTreeMap::new();
    for node in gltf.document.nodes() {
        if let Some(bone) = number(&node)
            && nodes.insert(bone, node.index()).is_some()
        {
            return Err(format!("two nodes are named {}", bone_name(bone)).into());
        }
    }
    Ok(nodes.into_iter().map(|(bone, node)| (node, bone)).collect())
}

fn choose<'a>(gltf: &'a Gltf, name: Option<&str>) -> Result<Option<Animation<'a>>, Cause> {
    let mut clips = gltf.document.animations();
    let names = clips.clone().filter_map(|clip| clip.name()).collect::<Vec<_>>().join(", ");
    match name {
        Some(name) => match clips.find(|clip| clip.name() == Some(name)) {
            None => Err(format!("no animation is named `{name}`; the file has: {names}").into()),
            found => Ok(found),
        },
        None if clips.len() > 1 => Err(format!(
            "it has several animations ({names}); choose one with `clip` in the TOML file beside it"
        )
        .into()),
        None => Ok(clips.next()),
    }
}

/// Puts a channel into `bone`, and says whether it scales the node.
fn read(gltf: &Gltf, channel: &Channel<'_>, bone: &mut Bone) -> Result<bool, Cause> {
    let node = channel.target().node();
    let parent = gltf.parent(&node).and_then(|parent| gltf.document.nodes().nth(parent));
    let outer = parent.map_or(DMat4::IDENTITY, |parent| gltf.place(&parent).as_dmat4());
    let (place, turn, size) = node.transform().decomposed();
    let axes = outer.to_scale_rotation_translation().1.normalize();
    let undo = (axes * Quat::from_array(turn).as_dquat().normalize()).inverse();
    if !undo.is_finite() {
        return Err("its rest pose has no size or no rotation".into());
    }
    match channel.target().property() {
        Property::Rotation => {
            let local = |value: DVec4| DQuat::from_vec4(value.normalize_or(DVec4::W));
            bone.turn = curve::<4, _>(gltf, channel, |value| axes * local(value) * undo)?;
        }
        Property::Translation => {
            let moved = |value: DVec4| value.truncate() - Vec3::from(place).as_dvec3();
            let units = |value| outer.transform_vector3(moved(value)) * f64::from(UNITS_PER_METRE);
            bone.shift = curve::<3, _>(gltf, channel, units)?;
        }
        Property::Scale => {
            let percent = |value: DVec4| (value.truncate() - Vec3::from(size).as_dvec3()) * 100.0;
            return Ok(!curve::<3, _>(gltf, channel, percent)?.stays_at(DVec3::ZERO));
        }
        Property::MorphTargetWeights => {}
    }
    Ok(false)
}

/// A channel of `N` numbers to a key, with steps and splines made of straight lines.
fn curve<const N: usize, V: Value>(
    gltf: &Gltf,
    channel: &Channel<'_>,
    convert: impl Fn(DVec4) -> V,
) -> Result<Curve<V>, Cause> {
    let sampler = channel.sampler();
    let times = gltf.floats::<1>(&sampler.input())?;
    let times: Vec<_> = times.into_iter().map(|[seconds]| f64::from(seconds) * 1000.0).collect();
    if !times.is_sorted_by(|a, b| a < b) {
        return Err("its keys are not in order of time".into());
    }
    if times.len() > MOST_KEYS || times.iter().any(|time| time.abs() > LONGEST) {
        return Err(format!("it has more than {MOST_KEYS} keys, or lasts over an hour").into());
    }
    let widen = |value: [f32; N]| std::array::from_fn(|n| value.get(n).map_or(0.0, |&x| x.into()));
    let values = gltf.floats::<N>(&sampler.output())?;
    let values: Vec<_> = values.into_iter().map(widen).map(DVec4::from_array).collect();
    // A spline's key is between two tangents.
    let width = if sampler.interpolation() == Interpolation::CubicSpline { 3 } else { 1 };
    if values.len() != width * times.len() {
        return Err(format!("it has {} times and {} values", times.len(), values.len()).into());
    }
    let keys: Vec<_> = times.into_iter().zip(values.chunks(width)).collect();
    let plain = |(time, value): (f64, &[DVec4])| (time, convert(value[width / 2]));
    let mut curve = Vec::from_iter(keys.first().copied().map(plain));
    for (&from, &to) in keys.iter().zip(keys.iter().skip(1)) {
        let (start, end, length) = (plain(from), plain(to), to.0 - from.0);
        match sampler.interpolation() {
            Interpolation::Step if length > 2.0 * TICK && start.1.gap(end.1) >= EXACT => {
                curve.extend([(end.0 - TICK, start.1), end]);
            }
            Interpolation::CubicSpline => {
                let count = (length / (2.0 * TICK)).clamp(1.0, 64.0) as u32;
                let third = length / 3000.0;
                let handles = [from.1[1] + from.1[2] * third, to.1[1] - to.1[0] * third];
                let sample = |n: u32| {
                    let (t, u) =
                        (f64::from(n) / f64::from(count), f64::from(count - n) / f64::from(count));
                    let inner = 3.0 * t * u * (handles[0] * u + handles[1] * t);
                    (
                        from.0 + t * length,
                        convert(from.1[1] * u.powi(3) + inner + to.1[1] * t.powi(3)),
                    )
                };
                curve.extend(&Curve((0..=count).map(sample).collect()).simplified().0[1..]);
            }
            _ => curve.push(end),
        }
    }
    Ok(Curve(curve))
}
