[
  (identifier) @name
  (call target: (_) @name)
  (binary_operator left: [(identifier) @name (call target: (_) @name) (binary_operator operator: _ @name)] operator: "when")
  (binary_operator operator: _ @name)
  (unary_operator operator: _ @name)
]
