# `make bench`, or `make bench BENCH='msort queens'`; see `bench/run --help`.

.PHONY: bench

bench:
	scripts/setup test
	$(MAKE) all theories
	bench/run $(BENCH)
