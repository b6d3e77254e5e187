//! Writing glTF: lists of JSON objects over one binary buffer.

pub(crate) mod read;

use serde_json::{Map, Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDEXES: u32 = 34963;
const NEAREST: u32 = 9728;

/// The game's units to a metre. The hero is about 1.3 m tall, and every `i16` is exact in an `f32`.
pub(crate) const UNITS_PER_METRE: f32 = 1024.0;

#[derive(Default)]
pub(crate) struct Document {
    lists: Map<String, Value>,
    buffer: Vec<u8>,
}

impl Document {
    /// Adds an object to a list such as `nodes` or `meshes`, and gives its index.
    pub(crate) fn push(&mut self, list: &str, object: Value) -> usize {
        let list = self.lists.entry(list).or_insert(json!([])).as_array_mut();
        let list = list.expect("only lists are put here");
        list.push(object);
        list.len() - 1
    }

    /// An object that was added before.
    pub(crate) fn get_mut(&mut self, list: &str, index: usize) -> &mut Value {
        &mut self.lists[list][index]
    }

    /// An accessor for a vertex attribute.
    pub(crate) fn attribute<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        self.floats(values, Some(VERTICES))
    }

    /// An accessor for key frames or matrices.
    pub(crate) fn series<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        self.floats(values, None)
    }

    /// An accessor for `JOINTS_0`.
    pub(crate) fn joints(&mut self, joints: &[[u16; 4]]) -> usize {
        let bytes = joints.as_flattened().iter().flat_map(|joint| joint.to_le_bytes());
        let view = self.view(bytes, Some(VERTICES));
        self.accessor(view, UNSIGNED_SHORT, 4, joints.len())
    }

    /// An accessor for a primitive's `indices`.
    pub(crate) fn indexes(&mut self, indexes: &[u32]) -> usize {
        let view = self.view(indexes.iter().flat_map(|index| index.to_le_bytes()), Some(INDEXES));
        self.accessor(view, UNSIGNED_INT, 1, indexes.len())
    }

    /// A texture that shows a PNG without smoothing.
    pub(crate) fn texture(&mut self, name: &str, png: Vec<u8>) -> usize {
        let view = self.view(png, None);
        let image = json!({"name": name, "bufferView": view, "mimeType": "image/png"});
        let image = self.push("images", image);
        let sampler = self.push("samplers", json!({"magFilter": NEAREST, "minFilter": NEAREST}));
        self.push("textures", json!({"source": image, "sampler": sampler}))
    }

    fn floats<const N: usize>(&mut self, values: &[[f32; N]], target: Option<u32>) -> usize {
        let view = self.view(values.as_flattened().iter().flat_map(|x| x.to_le_bytes()), target);
        let index = self.accessor(view, FLOAT, N, values.len());
        // Positions and times have to state their bounds.
        for (key, pick) in [("min", f32::min as fn(_, _) -> _), ("max", f32::max)] {
            let bound = |axis: usize| values.iter().map(|value| value[axis]).reduce(pick);
            if matches!(N, 1 | 3) {
                self.get_mut("accessors", index)[key] = (0..N).filter_map(bound).collect();
            }
        }
        index
    }

    fn accessor(&mut self, view: usize, component: u32, width: usize, count: usize) -> usize {
        let shape = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}"),
        };
        let accessor =
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count});
        self.push("accessors", accessor)
    }

    fn view(&mut self, bytes: impl IntoIterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(bytes);
        let mut view =
            json!({"buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start});
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.push("bufferViews", view)
    }

    /// The `.glb` file whose one scene holds the nodes `roots`.
    pub(crate) fn into_glb(mut self, roots: &[usize]) -> Vec<u8> {
        self.push("scenes", if roots.is_empty() { json!({}) } else { json!({"nodes": roots}) });
        if !self.buffer.is_empty() {
            self.push("buffers", json!({"byteLength": self.buffer.len()}));
        }
        self.lists.insert("asset".into(), json!({"version": "2.0", "generator": "lba2kit"}));
        self.lists.insert("scene".into(), 0.into());
        let mut json = Value::from(self.lists).to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');

        let word = |size: usize| (size as u32).to_le_bytes();
        let chunk = |tag: &[u8], data: &[u8]| match data {
            [] => Vec::new(),
            _ => [&word(data.len()), tag, data].concat(),
        };
        let chunks = [chunk(b"JSON", &json), chunk(b"BIN\0", &self.buffer)].concat();
        [b"glTF", &word(2), &word(12 + chunks.len()), &chunks[..]].concat()
    }
}
