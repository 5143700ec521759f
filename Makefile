# ARGS goes to waadmin, TESTFLAGS to go test.
ARGS ?=
TESTFLAGS ?=
FUZZTIME ?= 10s
DATA ?=
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:
.PHONY: help build demo run heritrix database test race interop bench fuzz generate screenshots \
	dist vulncheck check check-generated check-go check-js check-shell

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-10s %s\n", $$1, $$2 }' Makefile

demo: database build ## Start a sample archive (flags in ARGS)
	exec bin/waadmin demo $(ARGS)

run: database build ## Start your own archive (flags in ARGS)
	exec bin/waadmin serve $(ARGS)

heritrix: ## Start a Heritrix engine on loopback (a folder and a port in ARGS)
	@scripts/peers.sh heritrix
	exec scripts/heritrix.sh $(ARGS)

build: ## Build bin/waadmin
	go build -o bin/waadmin ./cmd/waadmin

dist: ## Build release archives and Debian packages into dist (systems in TARGETS)
	scripts/dist.sh dist $(TARGETS)

# Whoever has a server of their own needs no PostgreSQL here.
database:
ifeq ($(WAADMIN_DATABASE_URL)$(findstring --database-url,$(ARGS)),)
	@scripts/install.sh postgresql
endif

test race interop bench fuzz: export WAADMIN_REACH := 127.0.0.0/8
test race interop bench fuzz: export WAADMIN_BROWSERTRIX := none

test: ## Run the tests (flags in TESTFLAGS)
	@scripts/install.sh postgresql chromium ps pdftotext
	WAADMIN_CHROMIUM="$$(scripts/find.sh chromium)" go test $(TESTFLAGS) ./...

race: ## Run the tests of the crawler and the stores under the race detector
	go test -race -count=1 ./internal/crawl/native/... ./internal/crawl/wire ./internal/format/cdxj \
		./internal/system/reach ./internal/system/spool ./internal/system/store

interop: build tools/node_modules/.package-lock.json ## Test against pywb, Sickle and other peers (sample files in DATA=folder)
	scripts/interop.sh "$(DATA)" $(TESTFLAGS)

bench: database build ## Measure speed and memory against the goals (names in ARGS)
ifneq ($(filter crawl heritrix mixed,$(or $(ARGS),crawl)),)
	@scripts/install.sh nginx wget python3.11-doc installation-guide-amd64 chromium
	@scripts/peers.sh heritrix
endif
ifneq ($(filter index replay,$(or $(ARGS),index)),)
	@scripts/install.sh python3.11-doc
	@scripts/peers.sh python jwarc
endif
	PATH="$(CURDIR)/.cache/interop/bin:$(CURDIR)/.cache/bin:$$PATH" go run ./bench $(ARGS)

screenshots: build ## Take the manual's pictures anew, from the sample archive
	scripts/screenshots.sh

fuzz: ## Run each fuzz target for FUZZTIME
	scripts/fuzz.sh $(FUZZTIME)

generate: bin/templ bin/sqlc ## Write what templ and sqlc generate, and docs/commands.md
	bin/templ generate
	bin/sqlc generate
	go run ./cmd/waadmin reference >bin/commands.md
	mv bin/commands.md docs/

check: check-generated check-go check-js check-shell ## Lint, and check that generated code is current

vulncheck: ## Run govulncheck, where its database can be reached
	@scripts/vulncheck.sh

check-generated: bin/templ bin/sqlc
	bin/templ generate -check
	bin/sqlc diff

check-go:
	@scripts/peers.sh golangci-lint
	go mod tidy -diff
	go vet -tags interop,screenshots ./...
	.cache/bin/golangci-lint run

check-js: tools/node_modules/.package-lock.json
	tools/node_modules/.bin/eslint --config tools/eslint.config.js --max-warnings 0 .
	tools/node_modules/.bin/tsc --project tools/tsconfig.json

check-shell:
	@scripts/install.sh shellcheck
	shellcheck scripts/*.sh .ci/run deploy/waadminctl deploy/debian/p* \
		cmd/waadmin/usage/scripts/*.bash

bin/templ: PACKAGE := github.com/a-h/templ/cmd/templ
bin/sqlc: PACKAGE := github.com/sqlc-dev/sqlc/cmd/sqlc
bin/templ bin/sqlc: tools/go.mod tools/go.sum
	CGO_ENABLED=0 go -C tools build -o ../$@ $(PACKAGE)
	@touch $@

tools/node_modules/.package-lock.json: tools/package-lock.json
	@scripts/install.sh node
	npm ci --prefix tools --ignore-scripts --no-audit --no-fund
