.PHONY: run test lint lint-corpus lint-benches corpus-score corpus-fit corpus-why corpus-record chromium

run: chromium
	cargo run --locked --release -- tasks/*.yaml

test: chromium
	@.ci/install npm curl git
	cargo test --locked
	npm run test:mcp

lint: lint-corpus lint-benches
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	npm ci --no-audit --no-fund
	npm run lint
	npm run types
	npm run types:packaging
	target/linters/bin/shellcheck packaging/*.sh
	npm run types:conformance
	npm run types:benches

# mypy takes one folder at a time, because the recipes' modules share names.
lint-corpus: target/linters/installed
	target/linters/bin/shellcheck benches/corpus/recipe.sh benches/corpus/apps/*/serve.sh
	target/linters/bin/ruff check --no-cache benches/corpus
	for folder in $(sort $(dir $(wildcard benches/corpus/*.py benches/corpus/apps/*/*.py))); do \
	  target/linters/bin/mypy --config-file benches/corpus/mypy.ini --cache-dir target/linters/cache $$folder*.py || exit; \
	done

lint-benches: target/linters/installed
	target/linters/bin/ruff check --no-cache --config benches/corpus/ruff.toml benches/apps
	target/linters/bin/mypy --config-file benches/corpus/mypy.ini --cache-dir target/linters/cache benches/apps/django-admin
	npm ci --prefix benches --include=dev --ignore-scripts --no-audit --no-fund

# See benches/corpus/README.md.
corpus-score corpus-fit corpus-why corpus-record:
	cargo test --locked --release --lib -- --ignored --nocapture --exact \
	  decide::local::corpus::$(if $(findstring record,$@),record,score)::$(@:corpus-%=%)

target/linters/installed: benches/corpus/linters.txt
	@.ci/install python
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --requirement $<
	touch $@

chromium:
	@.ci/install chromium
