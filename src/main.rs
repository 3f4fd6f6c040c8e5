//! The `lifescript` program.

#[global_allocator]
static ALLOCATOR: lifescript::Allocator = lifescript::Allocator;

fn main() -> std::process::ExitCode {
    lifescript::main()
}
