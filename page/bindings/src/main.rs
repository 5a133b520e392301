//! `wasm-bindgen --target web`, so that nobody has to install a matching version of that program.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [module, folder] = &env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        bail!("expected a WebAssembly module and a folder to write to");
    };
    Bindgen::new()
        .input_path(module)
        .out_name("engine")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
