//! Bodies: the 3D models of characters, debris and decor.
