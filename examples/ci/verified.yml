# A GitHub Actions workflow; copy it to .github/workflows/. It expects miniml2core as a submodule
# in vendor/, and the project's Sort.v at the top.
name: verified
on: [push, pull_request]

jobs:
  build:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          submodules: true
      - name: Install Coq, Erlang and miniml2core
        run: vendor/miniml2core/scripts/setup demo && make -C vendor/miniml2core install PREFIX="$HOME/.local"
      - name: Check the proofs, translate, and compare the module with Coq
        run: ~/.local/bin/coq2beam --proofs Sort.v --check -o ebin Sort.v sort
      - uses: actions/upload-artifact@v4
        with:
          name: ebin
          path: ebin
