//! Reading glTF. The `gltf` crate's own readers trust the file, so its numbers are read here.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use bytes::Bytes;
use glam::Mat4;
use gltf::accessor::DataType;
use gltf::buffer::{Source, View};
use gltf::json::Root;
use gltf::json::validation::Checked;
use gltf::{Accessor, Document, Glb, Node};

use crate::project::is_bystander;
use crate::{Cause, File, Files, Finding};

const GLB_HEADER_SIZE: usize = 12;
/// A body has some thousands of vertices, and an animation some hundreds of keys.
const MOST_ELEMENTS: usize = 1 << 20;

/// An open `.glb` or `.gltf` file. Its indexes are in range, and its nodes form trees.
pub(crate) struct Gltf {
    pub(crate) document: Document,
    buffers: Vec<Bytes>,
    parents: Vec<Option<usize>>,
    places: Vec<Mat4>,
}

impl Gltf {
    /// Opens `file`. Buffers that it names are looked for among the project's `files`.
    pub(crate) fn open(file: &File, files: &dyn Files) -> Result<Self, Vec<Finding>> {
        Self::parse(file, files)
            .map_err(|cause| file.error(format!("this is not a readable glTF file: {cause}")))
    }

    fn parse(file: &File, files: &dyn Files) -> Result<Self, Cause> {
        let (root, blob) = split(&file.content)?;
        check_indexes(&root)?;
        let document = Document::from_json(root)?;
        let buffers = document.buffers().map(|buffer| match buffer.source() {
            Source::Bin if buffer.index() == 0 => Ok(blob.clone()),
            Source::Bin => Err(format!("buffer {} has no `uri`", buffer.index()).into()),
            Source::Uri(uri) => fetch(uri, &file.path, files),
        });
        let buffers = buffers.collect::<Result<_, Cause>>()?;
        let parents = parents(&document)?;
        let places = places(&document, &parents)?;
        Ok(Self { document, buffers, parents, places })
    }

    /// The index of the node that has this one as a child.
    pub(crate) fn parent(&self, node: &Node<'_>) -> Option<usize> {
        self.parents[node.index()]
    }

    /// From a node's own axes to the scene's.
    pub(crate) fn place(&self, node: &Node<'_>) -> Mat4 {
        self.places[node.index()]
    }

    /// The elements of an accessor of any component type, each of `N` finite numbers.
    pub(crate) fn floats<const N: usize>(
        &self,
        accessor: &Accessor<'_>,
    ) -> Result<Vec<[f32; N]>, Cause> {
        self.elements(accessor)
            .map_err(|cause| format!("accessor {} {cause}", accessor.index()).into())
    }

    fn elements<const N: usize>(&self, accessor: &Accessor<'_>) -> Result<Vec<[f32; N]>, String> {
        let (count, width) = (accessor.count(), accessor.dimensions().multiplicity());
        if width != N {
            return Err(format!("has {width} numbers to an element, and needs {N}"));
        }
        if count > MOST_ELEMENTS {
            return Err(format!("has {count} elements, past the limit of {MOST_ELEMENTS}"));
        }
        let number = (accessor.data_type(), accessor.normalized());
        let mut elements = match accessor.view() {
            Some(view) => self.run(&view, accessor.offset(), count, number)?,
            None => vec![[0.0; N]; count],
        };
        if let Some(sparse) = accessor.sparse() {
            let (at, values, count) = (sparse.indices(), sparse.values(), sparse.count());
            let index = match at.index_type().size() {
                1 => DataType::U8,
                2 => DataType::U16,
                _ => DataType::U32,
            };
            let at = self.run(&at.view(), at.offset(), count, (index, false))?;
            let values = self.run(&values.view(), values.offset(), count, number)?;
            for ([at], value) in at.into_iter().zip(values) {
                *elements.get_mut(at as usize).ok_or("replaces an element that it lacks")? = value;
            }
        }
        match elements.as_flattened().iter().find(|number| !number.is_finite()) {
            Some(number) => Err(format!("holds {number}")),
            None => Ok(elements),
        }
    }

    fn run<const N: usize>(
        &self,
        view: &View<'_>,
        offset: usize,
        count: usize,
        (kind, normalised): (DataType, bool),
    ) -> Result<Vec<[f32; N]>, String> {
        let data = self.buffers[view.buffer().index()].get(view.offset()..);
        let data = data.and_then(|data| data.get(..view.length())?.get(offset..));
        let size = kind.size();
        let element = |bytes: &[u8]| {
            let bytes = bytes.get(..N * size)?;
            Some(std::array::from_fn(|n| number(&bytes[n * size..], kind, normalised)))
        };
        let elements = data.unwrap_or_default().chunks(view.stride().unwrap_or(N * size).max(1));
        let elements: Vec<_> = elements.take(count).map_while(element).collect();
        if elements.len() < count {
            return Err("runs past the end of its buffer".into());
        }
        Ok(elements)
    }
}

fn number(bytes: &[u8], kind: DataType, normalised: bool) -> f32 {
    let (value, most) = match (kind, bytes) {
        (DataType::I8, &[a, ..]) => (f32::from(a as i8), i8::MAX.into()),
        (DataType::U8, &[a, ..]) => (a.into(), u8::MAX.into()),
        (DataType::I16, &[a, b, ..]) => (i16::from_le_bytes([a, b]).into(), i16::MAX.into()),
        (DataType::U16, &[a, b, ..]) => (u16::from_le_bytes([a, b]).into(), u16::MAX.into()),
        (DataType::U32, &[a, b, c, d, ..]) => return u32::from_le_bytes([a, b, c, d]) as f32,
        (DataType::F32, &[a, b, c, d, ..]) => return f32::from_le_bytes([a, b, c, d]),
        _ => (0.0, 1.0),
    };
    if normalised { (value / most).max(-1.0) } else { value }
}

/// A file's JSON, and the buffer that is packed with it.
fn split(content: &[u8]) -> Result<(Root, Bytes), Cause> {
    let Some(header) = content.strip_prefix(b"glTF") else {
        let text = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
        return Ok((serde_json::from_slice(text)?, Bytes::new()));
    };
    let length = header.get(4..).and_then(<[u8]>::first_chunk).copied().map(u32::from_le_bytes);
    if !length.is_some_and(|length| (GLB_HEADER_SIZE..=content.len()).contains(&(length as usize)))
    {
        return Err("it is cut short, or its header has the wrong length".into());
    }
    let Glb { json, bin, .. } = Glb::from_slice(content)?;
    Ok((serde_json::from_slice(&json)?, bin.unwrap_or_default().into_owned().into()))
}

/// What the `gltf` crate follows without checking it first.
fn check_indexes(root: &Root) -> Result<(), Cause> {
    if let Some(name) = root.extensions_required.first() {
        return Err(format!("it needs the extension {name}; export it without that").into());
    }
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut attributes = primitives.flat_map(|primitive| primitive.attributes.values());
    if let Some(index) = attributes.find(|index| index.value() >= root.accessors.len()) {
        return Err(format!("a mesh uses accessor {index}, which is missing").into());
    }
    let mut targets = root.animations.iter().flat_map(|clip| &clip.channels).map(|c| &c.target);
    if targets.any(|to| to.node.value() >= root.nodes.len() || to.path == Checked::Invalid) {
        return Err("an animation moves a node or a property that is missing".into());
    }
    Ok(())
}

fn parents(document: &Document) -> Result<Vec<Option<usize>>, Cause> {
    let mut parents = vec![None; document.nodes().len()];
    for node in document.nodes() {
        for child in node.children() {
            if parents[child.index()].replace(node.index()).is_some() {
                return Err(format!("node {} has two parents", child.index()).into());
            }
        }
    }
    Ok(parents)
}

fn places(document: &Document, parents: &[Option<usize>]) -> Result<Vec<Mat4>, Cause> {
    let mut places = vec![None; parents.len()];
    let roots = document.nodes().filter(|node| parents[node.index()].is_none());
    let mut waiting: Vec<_> = roots.map(|node| (node, Mat4::IDENTITY)).collect();
    while let Some((node, outer)) = waiting.pop() {
        let place = outer * Mat4::from_cols_array_2d(&node.transform().matrix());
        places[node.index()] = Some(place);
        waiting.extend(node.children().map(|child| (child, place)));
    }
    Ok(places.into_iter().collect::<Option<_>>().ok_or("a node is its own ancestor")?)
}

/// The buffer that the file at `from` calls `uri`.
fn fetch(uri: &str, from: &str, files: &dyn Files) -> Result<Bytes, Cause> {
    if let Some(data) = uri.strip_prefix("data:") {
        let (_, data) = data.split_once(";base64,").ok_or("an embedded buffer is not base64")?;
        return Ok(BASE64_STANDARD.decode(data)?.into());
    }
    let outside = || format!("its buffer `{uri}` is not in the project");
    let relative = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    let mut steps: Vec<_> = from.split('/').collect();
    steps.pop();
    for step in relative.split(['/', '\\']).filter(|&step| step != ".") {
        match step {
            ".." => drop(steps.pop().ok_or_else(outside)?),
            _ => steps.push(step),
        }
    }
    let path = steps.join("/");
    let listed = files.list().into_iter().filter(|listed| listed.eq_ignore_ascii_case(&path));
    let listed = listed.min_by_key(|listed| *listed != path).ok_or_else(outside)?;
    // A change to such a file recompiles nothing.
    if is_bystander(&listed) {
        return Err(format!("its buffer `{uri}` is named as a backup or a note; use .bin").into());
    }
    files.read(&listed).map_err(|cause| format!("{listed}: {cause}").into())
}
