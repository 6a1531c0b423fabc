fn main() -> std::process::ExitCode {
    apsis::run()
}
