fn main() -> std::process::ExitCode {
    motive::cli::main()
}
