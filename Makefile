.PHONY: run test check bench soak interop docs screenshots

# Builds and opens the editor.
run:
	@sh .ci/libraries run
	cargo run --release --locked

test:
	@sh .ci/libraries test
	cargo test --locked

check:
	@sh .ci/libraries build
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --all-features -- -D warnings

# Prints each speed as a ratio to its peer, and writes target/bench.json.
bench:
	@sh .ci/libraries run
	cargo bench --locked -p apsis-bench --features ratios --bench ratios

# Audits 200 generated systems, and has bots play whole games. It prints how they did.
soak:
	@sh .ci/libraries build
	cargo bench --locked -p apsis-bench --features soak --bench soak

# Runs the exports in the tools that they are meant for.
interop:
	@sh .ci/libraries interop
	cargo build --locked
	bash .ci/interop/run target/debug/apsis

# Writes the parameter reference from the code.
docs:
	cargo run --release --locked -- parameters > docs/parameters.md

# Takes the manual's pictures afresh, in a real window.
screenshots:
	@sh .ci/libraries screenshots
	cargo build --release --locked
	bash docs/screenshots.sh target/release/apsis
