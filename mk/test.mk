# The demo, the tests and the linters. docs/testing.md describes each target.

.PHONY: demo test test-tools test-versions test-conformance test-edits sanitize unit-tests unit \
	lint lint-format lint-tidy lint-warnings lint-shell lint-dialyzer

demo:
	scripts/setup demo
	$(MAKE) all
	scripts/coq2beam -o $(BUILD)/demo examples/demo/Sort.v sort
	erl -noshell -pa $(BUILD)/demo -eval 'io:format("~w~n", [sort:sort([3, -1, 2])]), halt().'

SANITIZED := $(BUILD)/sanitize
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

# Its own build does the work of lint-warnings.
test:
	scripts/setup test
	$(MAKE) -j$$(nproc) test-tools CFLAGS='$(CFLAGS) -Werror'
	MINIML2CORE=$(SANITIZED)/miniml2core tests/run -x '^the recognised library|^lint-warnings'

test-tools: all theories driver sanitize $(MAN_PAGES)

test-versions:
	scripts/setup test
	tests/versions

test-conformance: all theories driver
	tests/run -k . conformance directives

test-edits: all theories driver
	ROUNDS=$${ROUNDS:-40} TIME_LIMIT=3000 tests/run edits

sanitize:
	$(MAKE) BUILD=$(SANITIZED) CFLAGS='-O1 -g $(SANITIZERS)' LDFLAGS='$(SANITIZERS)' \
		$(SANITIZED)/miniml2core unit-tests

UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))

unit-tests: $(UNIT_TESTS)

unit: all unit-tests
	MINIML2CORE=$(BUILD)/miniml2core tests/run -v unit

$(BUILD)/unit/%: tests/unit/%.c $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ $< $(OBJECTS) $(LDLIBS) -lcmocka

# $(call tree,TESTS): the project's own files that pass these tests of find.
tree = $(shell find . \( -name .git -o -name build -o -name _build \) -prune -o ! -type d \( $1 \) -print)

lint: lint-format lint-tidy lint-warnings lint-shell lint-dialyzer

lint-format:
	clang-format --dry-run --Werror $(call tree,-name '*.[ch]')

lint-tidy: all
	clang-tidy --quiet $(call tree,-name '*.c') -- $(CPPFLAGS)

lint-warnings:
	$(MAKE) BUILD=$(BUILD)/warnings CC=gcc CFLAGS='-O2 -Werror' \
		$(BUILD)/warnings/miniml2core

lint-shell:
	grep -lE '^#(!.*[/ ](ba)?sh| shellcheck shell=.*)$$' $(call tree,-name '*.sh' -o -executable) \
		| xargs shellcheck

# Calls into rebar3 and generated modules are unknown to Dialyzer, which fails on that from OTP 26.
DIALYZER = dialyzer $(shell dialyzer --help | grep -ow -m 1 -e -Wno_unknown)

ERLANG_SOURCES = $(call tree,-name '*.erl' ! -path './test*' ! -path './examples/*' ! -name '*_twin.erl')

# The modules of OTP that the sources name. A PLT of their whole applications takes far longer to build.
OTP_MODULES = $(shell grep -ohP '\b[a-z]\w*(?=:[a-z])' $(ERLANG_SOURCES) | sort -u)
OTP_EBIN = $(shell erl -noshell -eval 'io:put_chars(code:lib_dir()), halt().')/{erts,kernel,stdlib,compiler}-*/ebin

lint-dialyzer: SHELL = bash
lint-dialyzer:
	erlc -Werror +warn_missing_spec_all +strong_validation $(ERLANG_SOURCES)
	@mkdir -p $(BUILD)
	beams=$$(ls $(OTP_EBIN)/*.beam | grep -F $(OTP_MODULES:%=-e /%.beam)) && \
	plt=$(BUILD)/otp-$$(cksum <<<"$$beams" | cut -d ' ' -f 1).plt && \
	{ [[ -f $$plt ]] || $(DIALYZER) -q --build_plt --output_plt $$plt $$beams >/dev/null; } && \
	$(DIALYZER) --plt $$plt --no_check_plt --src -Wunmatched_returns -Werror_handling $(ERLANG_SOURCES)
