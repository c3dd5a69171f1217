fn main() -> std::process::ExitCode {
    jev_run::main()
}
