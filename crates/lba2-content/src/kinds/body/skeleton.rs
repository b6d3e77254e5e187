//! The bones of a glTF file, in the order that the engine needs.

use std::collections::HashSet;

use gltf::Node;

use super::pose::{Place, units};
use super::sketch::Notes;
use crate::Cause;
use crate::forms::gltf::read::Gltf;

/// Blender adds this bone for vertices that have no weights.
const SPARE_BONE: &str = "neutral_bone";

pub(super) struct Skeleton {
    /// Each bone's parent and pivot.
    pub(super) joints: Vec<Place>,
    /// By node: the bone that it is or hangs from, and otherwise the first.
    pub(super) bone_of: Vec<usize>,
}

impl Skeleton {
    /// `nodes` are the scene's, parents first.
    pub(super) fn read(
        gltf: &Gltf,
        nodes: &[Node<'_>],
        posed: bool,
        notes: &mut Notes,
    ) -> Result<Self, Cause> {
        let skins = gltf.document.skins();
        let skinned: HashSet<_> = skins.flat_map(|s| s.joints()).map(|n| n.index()).collect();
        let is_bone = |node: &&Node<'_>| {
            (skinned.contains(&node.index()) || number(node).is_some())
                && node.name() != Some(SPARE_BONE)
        };
        let found: Vec<_> = nodes.iter().filter(|_| posed).filter(is_bone).collect();
        let mut numbered = found.clone();
        numbered.sort_by_key(|node| number(node).unwrap_or(usize::MAX));
        let (skeleton, bones) = match Self::ordered(gltf, nodes, &numbered)? {
            skeleton if skeleton.has_parents_first() => (skeleton, numbered),
            _ => (Self::ordered(gltf, nodes, &found)?, found),
        };
        let renumbered = bones.iter().enumerate().filter(|&(n, node)| number(node) != Some(n));
        let renumbered: Vec<_> = renumbered
            .map(|(n, node)| format!("`{}` is bone_{n:02}", node.name().unwrap_or_default()))
            .collect();
        if !renumbered.is_empty() {
            notes.insert(format!("animations know bones by number: {}", renumbered.join(", ")));
        }
        Ok(skeleton)
    }

    fn ordered(gltf: &Gltf, nodes: &[Node<'_>], bones: &[&Node<'_>]) -> Result<Self, Cause> {
        let mut bone_of = vec![None; gltf.document.nodes().len()];
        bones.iter().enumerate().for_each(|(bone, node)| bone_of[node.index()] = Some(bone));
        for node in nodes {
            bone_of[node.index()] = bone_of[node.index()].or_else(|| bone_of[gltf.parent(node)?]);
        }
        let joint = |node: &&Node<'_>| -> Result<_, Cause> {
            let parent = gltf.parent(node).and_then(|parent| bone_of[parent]).unwrap_or(0);
            Ok(Place {
                bone: parent,
                at: units(gltf.place(node).w_axis.truncate())?.round().as_ivec3(),
            })
        };
        let mut joints = bones.iter().map(joint).collect::<Result<Vec<_>, _>>()?;
        if let Some(first) = joints.first_mut() {
            // The engine turns the first bone about the origin.
            first.at = glam::IVec3::ZERO;
        }
        Ok(Self { joints, bone_of: bone_of.into_iter().map(|bone| bone.unwrap_or(0)).collect() })
    }

    fn has_parents_first(&self) -> bool {
        self.joints.iter().enumerate().all(|(index, joint)| joint.bone < index.max(1))
    }
}

fn number(node: &Node<'_>) -> Option<usize> {
    let name = node.name()?.to_lowercase();
    name.strip_prefix("bone_")?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
