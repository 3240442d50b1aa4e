//! Draws a campfire with no window, and saves the picture.
mod bindings;
mod canvas;

use bindings::{egl::eglGetProcAddress, ffl::*};
use std::ffi::{c_void, CStr, CString};
use std::os::raw::c_char;
use std::{env, error::Error, fs, process::ExitCode, ptr::null_mut};

/// Fails if the library that was loaded is not the release that the bindings were made from.
fn check_bindings() -> Result<(), Box<dyn Error>> {
    let mut causes = Vec::new();
    for &(name, size) in STRUCT_SIZES {
        let (version, name) = (FFL_VERSION_STRING.as_ptr().cast(), CString::new(name)?);
        let mut message = [0; 256];
        // SAFETY: both strings end in a zero, and so does the message.
        unsafe {
            if ffl_check_struct(version, name.as_ptr(), size as _, message.as_mut_ptr(), 256) != FFL_OK {
                causes.push(CStr::from_ptr(message.as_ptr()).to_string_lossy().into_owned());
            }
        }
    }
    causes.sort();
    causes.dedup();
    if causes.is_empty() {
        return Ok(());
    }
    Err(causes.join("\n").into())
}

unsafe extern "C" fn log(_user: *mut c_void, _result: ffl_result, message: *const c_char) {
    eprintln!("fireflame: {}", CStr::from_ptr(message).to_string_lossy());
}

fn check(result: ffl_result) -> Result<(), String> {
    match result {
        FFL_OK => Ok(()),
        // SAFETY: every result has a name, which lasts for ever.
        _ => Err(unsafe { CStr::from_ptr(ffl_result_name(result)) }.to_string_lossy().into_owned()),
    }
}

/// Looks along -z from a point. Each line of a matrix is a column.
#[rustfmt::skip]
fn camera(x: f32, y: f32, z: f32) -> ffl_view {
    let (near, far, zoom) = (0.1, 100.0, 2.4);
    ffl_view {
        view: [
            1.0, 0.0, 0.0, 0.0,
            0.0, 1.0, 0.0, 0.0,
            0.0, 0.0, 1.0, 0.0,
            -x, -y, -z, 1.0,
        ],
        projection: [
            zoom * canvas::HEIGHT as f32 / canvas::WIDTH as f32, 0.0, 0.0, 0.0,
            0.0, zoom, 0.0, 0.0,
            0.0, 0.0, (near + far) / (near - far), -1.0,
            0.0, 0.0, 2.0 * near * far / (near - far), 0.0,
        ],
        ..Default::default()
    }
}

/// The game must be alive, and the context current.
unsafe fn draw_campfire(game: *mut ffl_game, campfire: u32) -> Result<(), String> {
    let air = ffl_chunk_desc { box_: ffl_spread_box { min: [0; 3], size: [16; 3] }, ..Default::default() };
    check(ffl_game_load_chunk(game, &air))?;
    check(ffl_game_set_block(game, [8, 1, 8].as_ptr(), campfire, 0))?;
    let mut news = ffl_game_news::default();
    for tick in 0..60 {
        check(ffl_game_update(game, f64::from(tick) / 20.0, &mut news))?;
    }
    check(ffl_game_draw(game, &camera(8.0, 1.3, 11.0)))
}

fn run() -> Result<(), Box<dyn Error>> {
    let path = env::args_os().nth(1).ok_or("give the file to write, such as fire.ppm")?;
    check_bindings()?;
    canvas::open()?;

    let types =
        [ffl_block_type::default(), ffl_block_type { flame: FFL_FLAME_CAMPFIRE, ..Default::default() }];
    let desc = ffl_game_desc {
        types: types.as_ptr(),
        type_count: types.len().try_into()?,
        get_proc_address: Some(eglGetProcAddress),
        hooks: ffl_hooks { log: Some(log), ..Default::default() },
        ..Default::default()
    };
    let mut game = null_mut();
    // SAFETY: the library keeps no pointer into desc, and the game is not used after it is destroyed.
    unsafe {
        check(ffl_game_create(&desc, &mut game))?;
        let drawn = draw_campfire(game, 1);
        ffl_game_destroy(game);
        drawn?;
    }
    fs::write(&path, canvas::picture()).map_err(|error| format!("cannot write {path:?}: {error}").into())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
