# Coq's `map`: the tree of its JSON dump, in YAML's block style, with anchors for what repeats.
what: module
name: Main
need_magic: false
need_dummy: false
used_modules: []
declarations:
  - what: decl:ind
    name: list
    argnames: [a]
    constructors:
      - name: Nil
        argtypes: []
      - name: Cons
        argtypes:
          - &element {what: "type:var", name: a}
          - {what: "type:glob", name: list, args: [*element]}
  - what: decl:fixgroup
    fixlist:
      - what: fixgroup:item
        name: map
        type:
          what: type:arrow
          left:
            what: type:arrow
            left: &from {what: "type:varidx", name: 1}
            right: &to {what: "type:varidx", name: 2}
          right:
            what: type:arrow
            left: {what: "type:glob", name: list, args: [*from]}
            right: {what: "type:glob", name: list, args: [*to]}
        value:
          what: expr:lambda
          argnames: [f, l]
          body:
            what: expr:case
            expr: {what: "expr:rel", name: l}
            cases:
              - what: case
                pat: {what: "pat:constructor", name: Nil, argnames: []}
                body: {what: "expr:constructor", name: Nil, args: []}
              - what: case
                pat: {what: "pat:constructor", name: Cons, argnames: [a, t]}
                body:
                  what: expr:constructor
                  name: Cons
                  args:
                    - what: expr:apply
                      func: &f {what: "expr:rel", name: f}
                      args:
                        - {what: "expr:rel", name: a}
                    - what: expr:apply
                      func: {what: "expr:global", name: map}
                      args:
                        - *f
                        - {what: "expr:rel", name: t}
