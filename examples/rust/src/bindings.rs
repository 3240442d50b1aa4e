//! What build.rs generates. It keeps C's names.
#![allow(warnings, clippy::all)]

pub mod ffl {
    include!(concat!(env!("OUT_DIR"), "/fireflame.rs"));
}

pub mod egl {
    include!(concat!(env!("OUT_DIR"), "/egl.rs"));
}

pub mod gl {
    include!(concat!(env!("OUT_DIR"), "/gl.rs"));
}
