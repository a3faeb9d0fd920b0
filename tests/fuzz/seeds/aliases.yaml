what: module
name: Main
declarations:
  - what: decl:term
    name: doubled
    type: {what: "type:unknown"}
    value:
      what: expr:apply
      func: &a {what: "expr:dummy"}
      args:
        - &b {what: "expr:apply", func: *a, args: [*a, *a]}
        - &c {what: "expr:apply", func: *b, args: [*b, *b]}
        - &d {what: "expr:apply", func: *c, args: [*c, *c]}
        - {what: "expr:string", string: "a\0b"}
