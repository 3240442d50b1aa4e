//! Runs bindgen on the installed fireflame.h and on EGL's and OpenGL's headers, and links their libraries.
use std::{env, error::Error, fs, process::Command};

fn output_of(program: &str, arguments: &[&str]) -> Result<String, Box<dyn Error>> {
    let output = Command::new(program).args(arguments).output();
    let output = output.map_err(|error| format!("cannot run {program}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{program}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

/// A folder of a package's. pkg-config puts a backslash before each space.
fn folder(package: &str, variable: &str) -> Result<String, Box<dyn Error>> {
    Ok(output_of("pkg-config", &[package, "--variable", variable])?.replace("\\ ", " "))
}

fn bindgen(header: &str, names: &str) -> Result<String, Box<dyn Error>> {
    println!("cargo:rerun-if-changed={header}");
    let mut arguments = vec![header, "--with-derive-default", "--no-prepend-enum-name"];
    for kind in ["--allowlist-function", "--allowlist-type", "--allowlist-var"] {
        arguments.extend([kind, names]);
    }
    output_of("bindgen", &arguments)
}

/// The name and size of each struct, as Rust, for ffl_check_struct.
fn struct_sizes(header: &str) -> String {
    let rows: Vec<String> = header
        .lines()
        .take_while(|line| *line != "#endif /* FIREFLAME_H */")
        .filter_map(|line| line.strip_prefix("typedef struct ")?.strip_suffix(" {"))
        .map(|name| format!("(\"{name}\", std::mem::size_of::<{name}>())"))
        .collect();
    format!("\npub const STRUCT_SIZES: &[(&str, usize)] = &[{}];", rows.join(",\n"))
}

fn main() -> Result<(), Box<dyn Error>> {
    let out = env::var("OUT_DIR")?;
    let header = folder("fireflame-shared", "includedir")? + "/fireflame.h";
    let bindings = bindgen(&header, "(ffl|FFL)_[^_].*")? + &struct_sizes(&fs::read_to_string(&header)?);
    fs::write(format!("{out}/fireflame.rs"), bindings)?;
    let egl = folder("egl", "includedir")? + "/EGL/egl.h";
    fs::write(format!("{out}/egl.rs"), bindgen(&egl, "(egl|EGL).*")?)?;
    let gl = folder("gl", "includedir")? + "/GL/gl.h";
    fs::write(format!("{out}/gl.rs"), bindgen(&gl, "glClear.*|glReadPixels|GL_.*")?)?;

    let libraries = folder("fireflame-shared", "libdir")?;
    println!("cargo:rerun-if-env-changed=PKG_CONFIG_PATH");
    println!("cargo:rustc-link-search={libraries}");
    println!("cargo:rustc-link-arg=-Wl,-rpath,{libraries}");
    for library in ["fireflame", "EGL", "GL"] {
        println!("cargo:rustc-link-lib={library}");
    }
    Ok(())
}
