# `make driver` compiles the Erlang modules behind scripts/coq2beam. $(BUILD)/drivers/latest leads to them.
#
# An older OTP cannot load what a newer one has compiled, so each erlc has a folder of its own. No
# build for one then takes the modules away from a running coq2beam that uses another.
DRIVER := $(BUILD)/drivers/$(firstword $(shell erlc=$$(command -v erlc) && cksum <"$$erlc"))

.PHONY: driver driver-folder
driver: $(DRIVER)/complete
	@[ $(BUILD)/drivers/latest -ef $(DRIVER) ] || ln -sfn $(notdir $(DRIVER)) $(BUILD)/drivers/latest

driver-folder: driver
	@echo $(DRIVER)

$(DRIVER)/complete: $(wildcard driver/src/*.erl) integrations/coq_build/src/coq_build_stamp.erl
	@mkdir -p $(@D)
	ERL_COMPILER_OPTIONS='[]' erlc -o $(@D) $(filter %.erl,$^) >&2
	@touch $@
