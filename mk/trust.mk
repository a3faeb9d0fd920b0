# The long searches for miscompilations; docs/trust.md has their results.

.PHONY: test-random test-libraries test-planted

SEED ?= 1000
PROGRAMS ?= 100000
ROUTES ?= plain native

test-random: all
	tests/random/run $(SEED) $(PROGRAMS)

test-libraries: all theories
	tests/libraries/run $(ROUTES)

test-planted: all theories
	tests/random/plant
