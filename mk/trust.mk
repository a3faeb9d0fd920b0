# The long searches for miscompilations; docs/trust.md has their results.

.PHONY: test-random test-costs test-generated test-libraries test-library-calls test-planted

SEED ?= 1000
PROGRAMS ?= 100000
COQ_PROGRAMS ?= 5000
ROUTES ?= plain native

test-random: all
	tests/random/run $(SEED) $(PROGRAMS)

test-generated: all theories driver
	tests/generator/run $(SEED) $(COQ_PROGRAMS)

test-costs: PROGRAMS = 5000
test-costs: all
	tests/random/run costs $(SEED) $(PROGRAMS)

test-libraries: all theories
	tests/libraries/run $(ROUTES)

test-library-calls: all theories driver
	nice tests/libraries/check

test-planted: all theories
	tests/random/plant
