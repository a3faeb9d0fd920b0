From Installed Require Export Rates.
Load "extra/loaded".
Definition base := 1.
