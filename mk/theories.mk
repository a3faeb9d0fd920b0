# `make theories` compiles the Coq library to $(BUILD)/theories; use it with `-Q build/theories Erlang`.
# A file in theories/since-VERSION/ is compiled as an empty library by an older Coq, so that it can
# be Required everywhere.

BUILD ?= build
COQC ?= coqc
COQDEP ?= coqdep

.PHONY: theories ask-coq-version
theories: $(BUILD)/theories/complete

$(BUILD)/coq-version: ask-coq-version
	@mkdir -p $(@D)
	@version=$$($(COQC) -print-version) && { echo "$$version" | cmp -s - $@ || echo "$$version" > $@; }

$(BUILD)/theories/complete: $(wildcard theories/*.v theories/*/*.v) $(BUILD)/coq-version
	@rm -rf $(@D) && mkdir $(@D) && cp -R theories/*.v $(@D)
	@for file in theories/since-*/*.v; do \
	  since=$${file#theories/since-}; \
	  if echo "$${since%/*}" | cat - $(BUILD)/coq-version | sort -VC; then cat "$$file"; fi > "$(@D)/$${file##*/}"; \
	done
	@cd $(@D) && order=$$($(COQDEP) -Q . Erlang -sort *.v 2>/dev/null) && for file in $$order; do \
	  echo "$(COQC) $$file" && $(COQC) -q -noglob -w -deprecated -Q . Erlang "$$file" || exit; \
	done
	@touch $@
