# A translator that dies of a signal has not refused the program.
echo 'Definition one := 1.' >One.v
echo '#!/bin/sh' >dying
cat >>dying <<SH
case "\$*" in *--emit=core*) kill -s KILL \$\$ ;; esac
exec "$(command -v miniml2core)" "\$@"
SH
chmod +x dying
if MINIML2CORE=$PWD/dying coq2beam One.v one 2>log; then exit 1; fi
grep -q 'stopped by signal 9' log
