fn main() -> std::process::ExitCode {
    arbiter::main()
}
