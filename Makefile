.PHONY: run test lint chromium

run: chromium
	cargo run --locked --release -- tasks/*.yaml

test: chromium
	cargo test --locked

lint:
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	npm ci --no-audit --no-fund
	npm run lint
	npm run types
	npm run types:conformance

chromium:
	@.ci/install chromium
