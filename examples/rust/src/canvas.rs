//! Stands in for your window: an OpenGL 3.3 context, with colour and depth to draw to.
use crate::bindings::{egl::*, gl::*};
use std::ptr::{null, null_mut};

pub const WIDTH: u32 = 640;
pub const HEIGHT: u32 = 480;
const EGL_PLATFORM_SURFACELESS_MESA: u32 = 0x31DD;

/// Makes the context current, and clears it to the night sky.
pub fn open() -> Result<(), String> {
    #[rustfmt::skip]
    let wanted = [
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_NONE,
    ];
    let size = [EGL_WIDTH, WIDTH, EGL_HEIGHT, HEIGHT, EGL_NONE];
    let version = [EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE];
    // SAFETY: each list ends in EGL_NONE, and EGL refuses the null handle that a failed call leaves.
    unsafe {
        let display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, null_mut(), null());
        eglInitialize(display, null_mut(), null_mut());
        eglBindAPI(EGL_OPENGL_API);
        let (mut config, mut count) = (null_mut(), 0);
        eglChooseConfig(display, wanted.as_ptr().cast(), &mut config, 1, &mut count);
        let surface = eglCreatePbufferSurface(display, config, size.as_ptr().cast());
        let context = eglCreateContext(display, config, null_mut(), version.as_ptr().cast());
        if context.is_null() || eglMakeCurrent(display, surface, surface, context) != EGL_TRUE {
            return Err("EGL gives no OpenGL 3.3 context without a window; Mesa does".into());
        }
        glClearColor(0.05, 0.06, 0.1, 1.0);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
    Ok(())
}

/// What has been drawn, as the bytes of a PPM file.
pub fn picture() -> Vec<u8> {
    let row = 3 * WIDTH as usize;
    let mut pixels = vec![0u8; row * HEIGHT as usize];
    // SAFETY: the rows fit, since their length is a multiple of OpenGL's alignment of 4.
    unsafe {
        glReadPixels(0, 0, WIDTH as i32, HEIGHT as i32, GL_RGB, GL_UNSIGNED_BYTE, pixels.as_mut_ptr().cast());
    }
    let mut file = format!("P6 {WIDTH} {HEIGHT} 255\n").into_bytes();
    file.extend(pixels.chunks(row).rev().flatten());
    file
}
