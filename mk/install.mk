# Installing and packaging; see docs/builds.md. The installed copy has the checkout's layout, so the
# scripts find what they need in the same way from both.

.PHONY: install uninstall dist deb

PREFIX ?= /usr/local
COMMANDS := miniml2core coq2beam core2beam
MAN_PAGES := $(COMMANDS:%=$(BUILD)/man/%.1)

# Where the link to the Coq library goes. Coq searches its own user-contrib and ~/.local/share/coq.
COQ_LIBRARIES ?= $(if $(filter /usr /usr/local,$(PREFIX)),$(shell coqc -where)/user-contrib,$(PREFIX)/share/coq)

installed = $(DESTDIR)$(PREFIX)/lib/miniml2core
bindir = $(DESTDIR)$(PREFIX)/bin
mandir = $(DESTDIR)$(PREFIX)/share/man/man1
docdir = $(DESTDIR)$(PREFIX)/share/doc/miniml2core
coqdir = $(DESTDIR)$(COQ_LIBRARIES)

install: all theories driver $(MAN_PAGES)
	rm -rf "$(installed)" "$(docdir)"
	install -d "$(installed)/build/drivers" "$(installed)/scripts" "$(bindir)" "$(docdir)" "$(coqdir)"
	cp -R $(addprefix $(BUILD)/,miniml2core theories coq-version) "$(installed)/build"
	cp -R $(DRIVER) "$(installed)/build/drivers/latest"
	cp $(addprefix scripts/,coq2beam core2beam) "$(installed)/scripts"
	cp -R driver "$(installed)"
	cp -R integrations/coq_build "$(installed)"
	cp -R LICENSE $(wildcard README.md) docs "$(docdir)"
	chmod -R u=rwX,go=rX "$(installed)" "$(docdir)"
	install -D -m 644 -t "$(mandir)" $(MAN_PAGES)
	ln -sfr "$(installed)/build/miniml2core" "$(installed)"/scripts/*2beam "$(bindir)"
	ln -sfrT "$(installed)/build/theories" "$(coqdir)/Erlang"

uninstall:
	rm -rf "$(installed)" "$(docdir)"
	rm -f $(COMMANDS:%="$(bindir)/%") $(COMMANDS:%="$(mandir)/%.1") "$(coqdir)/Erlang"

summary_miniml2core := translate Coq extraction dumps to Core Erlang
summary_coq2beam := compile a Coq file to an Erlang module
summary_core2beam := compile Core Erlang files

$(BUILD)/man/%.1: packaging/man.awk $(BUILD)/miniml2core $(DRIVER)/complete
	@mkdir -p $(@D)
	PATH="$(abspath $(BUILD)):$(CURDIR)/scripts:$$PATH" \
		MINIML2CORE="$(abspath $(BUILD))/miniml2core" $* --help >$@.help
	awk -v name=$* -v summary='$(summary_$*)' -v version=$(VERSION) -f $< $@.help >$@

TARBALL := $(BUILD)/miniml2core-$(VERSION).tar.gz

dist:
	@mkdir -p $(BUILD)
	@tar -czf $(TARBALL).$$$$ --owner=0 --group=0 --transform 's,^\.,miniml2core-$(VERSION),S' \
		$(sort $(call tree,-true)) && mv $(TARBALL).$$$$ $(TARBALL)
	@echo $(TARBALL)

# Only the Coq that compiled a library can load it, so the package depends on that very version.
deb:
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR="$(abspath $(BUILD))/deb" PREFIX=/usr
	install -d $(BUILD)/deb/DEBIAN
	sed -e 's/@VERSION@/$(VERSION)/' -e "s/@ARCH@/$$(dpkg --print-architecture)/" \
		-e "s/@COQ@/$$(dpkg-query -W -f '$${Version}' coq)/" \
		-e "s/@ERLANG@/$$(dpkg-query -W -f '$${source:Version}' erlang-base)/" \
		packaging/control >$(BUILD)/deb/DEBIAN/control
	dpkg-deb --root-owner-group --build $(BUILD)/deb $(BUILD)
