From mathcomp Require ssrnat choice.
Ltac instance A ::=
  first [ constr_eq A eqtype.Equality.type; exact ssrnat.nat_eqType
        | constr_eq A choice.Choice.type; exact choice.nat_choiceType
        | constr_eq A choice.Countable.type; exact choice.nat_countType ].
