.PHONY: run test check bench soak kills dist interop docs models runs contact-sheet screenshots

PYTHON = engine/bench/fastscape .ci/interop/godot
GDSCRIPT = engine/files/godot .ci/interop/godot .ci/interop/jump docs/godot_view.gd
COURSES = $(filter-out tutorial,$(basename $(notdir $(shell grep -l '^\[goal\]' presets/scenarios/*.toml))))

# Builds and opens the editor.
run:
	@sh .ci/libraries run
	cargo run --release --locked

test:
	@sh .ci/libraries test
	cargo test --locked

check:
	@sh .ci/libraries check
	@sh .ci/venv target/venv/checks .ci/python-checks.txt
	target/venv/checks/bin/ruff check $(PYTHON)
	target/venv/checks/bin/ruff format --check $(PYTHON)
	target/venv/checks/bin/mypy
	target/venv/checks/bin/gdlint $(GDSCRIPT)
	target/venv/checks/bin/gdformat --check $(GDSCRIPT)
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --features apsis-bench/ratios,apsis-bench/soak -- -D warnings
	cargo clippy --locked -p apsis-bench --features peer --bench peers -- -D warnings

# Prints each speed as a ratio to its peer, and writes target/bench.json.
bench:
	@sh .ci/libraries bench
	@sh .ci/venv target/venv/fastscape engine/bench/fastscape/requirements.txt
	cargo bench --locked -p apsis-bench --features ratios --bench ratios

# Audits 200 generated systems, checks Reach on 500 random levels, and has bots play whole games. It prints how they did.
soak:
	@sh .ci/libraries build
	cargo bench --locked -p apsis-bench --features soak --bench soak

# Kills the editor a hundred times in the middle of edits and saves.
kills:
	@sh .ci/libraries test
	cargo build --release --locked
	bash .ci/display bash .ci/kills target/release/apsis

# Writes target/apsis-SYSTEM-CPU.tar.gz, laid out to be unpacked into ~/.local.
dist:
	@sh .ci/libraries build
	cargo build --release --locked
	rm -rf target/dist
	mkdir -p target/dist/bin target/dist/share/applications target/dist/share/icons/hicolor/256x256/apps target/dist/share/doc/apsis
	cp target/release/apsis target/dist/bin
	cp assets/icon/apsis.desktop target/dist/share/applications
	cp assets/icon/apsis.png target/dist/share/icons/hicolor/256x256/apps
	cp -R README.md docs target/dist/share/doc/apsis
	tar -czf target/apsis-$$(uname -s)-$$(uname -m).tar.gz -C target/dist bin share

# Runs the exports in the tools that they are meant for.
interop:
	@sh .ci/libraries interop
	cargo build --locked
	bash .ci/interop/run target/debug/apsis

# Writes the parameter reference from the code.
docs:
	cargo run --release --locked -- parameters > docs/parameters.md

# Writes assets/models from their generators.
models:
	cargo run --locked -p apsis-modelgen

# Records the author's run of each built-in course, from Reach's quickest route. COURSES="a b" records only those.
runs:
	cargo build --locked
	for course in $(COURSES); do \
		target/debug/apsis reach presets/scenarios/$$course.toml --quickest --record target/author.apsis > /dev/null && \
		target/debug/apsis export presets/scenarios/$$course.toml --run target/author.apsis -o assets/runs/$$course.run || exit 1; \
	done

# Draws 24 frames from autopilot runs of every game, to judge the look by.
contact-sheet:
	@sh .ci/libraries screenshots
	cargo build --release --locked
	bash docs/contact_sheet.sh target/release/apsis docs/images/contact-sheet.jpg

# Takes the manual's pictures afresh, in a real window.
screenshots:
	@sh .ci/libraries screenshots
	cargo build --release --locked
	bash .ci/display bash docs/screenshots.sh target/release/apsis
	bash .ci/display bash docs/godot_picture.sh target/release/apsis
